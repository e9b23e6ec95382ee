"""Passing a round's card windows in advance, which spares a slow table a wait for each."""

import game
from handlers.table.model import Table


def is_offered(table: Table, seat: int) -> bool:
    """Whether the seat holds a card that a window could ask about."""
    if not table.settings.slow or table.room.private:
        return False
    held = game.view(table.begun(), seat).cards
    if table.settings.pace == "strict":
        return bool(held)
    # A Hunt card of any phase but the first could answer a Vortex.
    return any(card.phase is not game.Phase.EXPLORATION for card in held)


def is_chosen(table: Table, seat: int) -> bool:
    return table.seats[seat].passes_in == table.begun().round


def due(table: Table) -> game.Action | None:
    """A pass that its player has asked for. A card that was drawn just now is news, and is still offered."""
    for seat in range(len(table.players)):
        prompt = game.prompt(table.begun(), seat) if is_chosen(table, seat) else None
        if prompt and prompt.window and prompt.kind is not game.Ask.DRAWN_REACTION:
            return next(option for option in prompt.options if option.verb is game.Verb.PASS)
    return None
