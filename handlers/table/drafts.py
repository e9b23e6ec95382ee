"""Choosing ahead in Reckoning. The rules stay sequential: a draft waits here for its seat's turn."""

from msgspec.structs import replace

import game
from handlers.table.model import Choice, Table
from handlers.table.scene import subject


def draft_of(table: Table, seat: int) -> tuple[game.Action, ...]:
    return tuple(choice.action for choice in table.drafts if choice.action.seat == seat)


def question_for(table: Table, seat: int) -> tuple[game.Prompt | None, bool]:
    """What the seat can answer now, and whether that is ahead of its turn."""
    state = table.begun()
    if prompt := game.prompt(state, seat):
        return prompt, False
    preview = game.ahead(state, seat, draft_of(table, seat))
    return preview, preview is not None


def note(table: Table, preview: game.Prompt, action: game.Action) -> Table:
    choice = Choice(action, subject(preview), tuple(option.code for option in preview.options))
    return replace(table, drafts=(*table.drafts, choice))


def discard(table: Table, seat: int) -> Table:
    return replace(table, drafts=tuple(choice for choice in table.drafts if choice.action.seat != seat))


def take_due(table: Table) -> tuple[Table, game.Action | None]:
    """Take out a choice whose turn has come, and drop the drafts that events have overtaken."""
    state = table.begun()
    if table.drafts and state.phase is not game.Phase.RECKONING:
        return replace(table, drafts=()), None
    for seat in sorted({choice.action.seat for choice in table.drafts}):
        prompt = game.prompt(state, seat)
        index = next(n for n, choice in enumerate(table.drafts) if choice.action.seat == seat)
        choice = table.drafts[index]
        # A window that opens in between is asked as usual, and the draft waits behind it.
        if prompt is None or (prompt.window and choice.subject != subject(prompt)):
            continue
        nothing_new = all(option.code in choice.offered for option in prompt.options)
        if choice.subject == subject(prompt) and choice.action in prompt.options and nothing_new:
            return replace(table, drafts=table.drafts[:index] + table.drafts[index + 1 :]), choice.action
        table = discard(table, seat)
    return table, None
