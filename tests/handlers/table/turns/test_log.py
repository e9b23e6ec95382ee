"""However often players change their minds, the log stays small and replays the game."""

from random import Random

import pytest
from msgspec.structs import replace

import game
from handlers.table.turns import log
from tests.game.scenario import BEACH, RIVER, Scenario


def replayed(state, actions):
    for action in actions:
        state, _ = game.reduce(state, action)
    return state


def but_for_prompt_ids(state):
    return replace(state, seats=tuple(replace(seat, asked=0) for seat in state.seats))


def test_changing_a_laid_card_3000_times_stops_adding_to_the_log():
    start = state = Scenario().state
    actions, sizes = (), []
    for change in range(3000):
        for action in game.lay(state, 1, (BEACH, RIVER)[change % 2]):
            state, actions = game.reduce(state, action)[0], log.extended(actions, action)
        sizes.append(len(actions))
    assert max(sizes) == sizes[-1] == 2 * log.UNDOS_KEPT + 1
    assert state.journal == start.journal
    assert but_for_prompt_ids(replayed(start, actions)) == but_for_prompt_ids(state)


@pytest.mark.parametrize("seed", range(8))
def test_a_game_of_ditherers_replays_from_its_shortened_log(seed, monkeypatch):
    monkeypatch.setattr(log, "UNDOS_KEPT", seed * 3)
    start = state = game.new_game(4, seed=seed, edition=list(game.Edition)[seed % 2])
    rng, actions = Random(seed), ()
    while game.waiting_for(state):
        options = [one for seat in range(4) for one in game.legal_actions(state, seat)]
        weights = [
            3 if one.undoes or one.power is RIVER else 0.05 if one.verb == "give_up" else 1 for one in options
        ]
        (action,) = rng.choices(options, weights)
        state, actions = game.reduce(state, action)[0], log.extended(actions, action)
    assert sum(action.undoes for action in actions) == log.UNDOS_KEPT
    assert but_for_prompt_ids(replayed(start, actions)) == but_for_prompt_ids(state)
