"""However often players change their minds, the log stays small and replays the game."""

from random import Random

import pytest
from msgspec.structs import replace

import game
from handlers.table.seat import InPerson, Player, Seat
from handlers.table.turns import log
from tests.game.scenario import BEACH, RIVER, Scenario
from tests.handlers.table.solo import Solo


def replayed(state, actions):
    for action in actions:
        state, _ = game.reduce(state, action)
    return state


def table_at(state):
    return replace(Solo("hunted", 0).table, state=state, log=(), seats=(Seat(Player()),) * len(state.seats))


def after(table, action):
    """Only the place that is laid or hunted tells whether the action counts as a person's."""
    logged = log.extended(table, action, in_person=action.place is BEACH)
    return replace(logged, state=game.reduce(table.state, action)[0])


def but_for_prompt_ids(state):
    return replace(state, seats=tuple(replace(seat, asked=0) for seat in state.seats))


def test_changing_a_laid_card_3000_times_stops_adding_to_the_log():
    start = Scenario().state
    table, sizes = table_at(start), []
    for change in range(3000):
        for action in game.lay(table.state, 1, (BEACH, RIVER)[change % 2]):
            table = after(table, action)
        sizes.append(len(table.log))
    assert max(sizes) == sizes[-1] == len(table.seats[1].answers) == 2 * log.UNDOS_KEPT + 1
    assert table.state.journal == start.journal
    assert but_for_prompt_ids(replayed(start, table.log)) == but_for_prompt_ids(table.state)


@pytest.mark.parametrize("seed", range(8))
def test_a_game_of_ditherers_replays_from_its_shortened_log(seed, monkeypatch):
    monkeypatch.setattr(log, "UNDOS_KEPT", seed * 3)
    start = state = game.new_game(4, seed=seed, edition=list(game.Edition)[seed % 2])
    rng, table = Random(seed), table_at(start)
    while game.waiting_for(state):
        options = [one for seat in range(4) for one in game.legal_actions(state, seat)]
        weights = [
            3 if one.undoes or one.power is RIVER else 0.05 if one.verb == "give_up" else 1 for one in options
        ]
        (action,) = rng.choices(options, weights)
        table = after(table, action)
        state = table.state
    assert sum(action.undoes for action in table.log) == log.UNDOS_KEPT
    assert but_for_prompt_ids(replayed(start, table.log)) == but_for_prompt_ids(state)
    for number, seat in enumerate(table.seats):
        own = (action for action in table.log if action.seat == number)
        assert seat.answers == tuple(InPerson() if action.place is BEACH else None for action in own)
