"""Questions that the rules ask, but that leave a person nothing to choose (rulings 4 and 5)."""

from msgspec.structs import replace

import game
from game import Ask, Place, Verb
from game.cards.playing import may_play
from handlers.table.model import Table
from handlers.table.turns import guide


def due(table: Table) -> game.Action | None:
    """The answer to such a question. In a group, whether it is given depends on public facts alone."""
    state, alone = table.begun(), table.room.private
    for seat, player in enumerate(table.players):
        question = state.seats[seat].question
        if player.presence != "here" or not question or question.kind not in (Ask.PREPARE, Ask.VISIT):
            continue
        prompt = game.prompt(state, seat)
        if not prompt or not (prompt.kind is Ask.PREPARE or prompt.place is Place.SWAMP):
            continue
        if _offers_a_card(table, seat) if alone else may_play(state, state.seats[seat]):
            continue
        if prompt.kind is Ask.PREPARE:
            return game.Action(seat, Verb.READY)
        if len(ways := _swamp_ways(prompt)) == 2:
            return ways[0]
    return None


def without_twins(prompt: game.Prompt) -> game.Prompt:
    """The Swamp brings back both of two discards, whichever is picked, so one option stands for both."""
    ways = _swamp_ways(prompt)
    if len(ways) != 2:
        return prompt
    return replace(prompt, options=tuple(option for option in prompt.options if option != ways[1]))


def _swamp_ways(prompt: game.Prompt) -> list[game.Action]:
    return [option for option in prompt.options if option.power is Place.SWAMP]


def _offers_a_card(table: Table, seat: int) -> bool:
    prompt = guide.view_of(table, seat).prompt
    return bool(prompt and any(option.verb is Verb.PLAY for option in prompt.options))
