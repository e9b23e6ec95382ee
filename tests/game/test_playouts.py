"""Invariants over random games. PLAYOUTS sets how many."""

import os
from collections import Counter

import pytest

import game
from game import Ask, Card, Happened, Verb
from tests.game import playout

PLAYOUTS = int(os.environ.get("PLAYOUTS", 200))
# A few hundred random games need not get to these; the tests of the rules do.
TOO_RARE = {Verb.RETURN, ("asked", Ask.DOUBLE_BACK), ("event", Happened.RESHUFFLED)}


def check_ids(before, after, actor):
    for old, new in zip(before, after, strict=True):
        if old and new:
            assert new.id > old.id if old.seat == actor else new.id >= old.id
            assert new.id > old.id or new.kind is old.kind


def check_game(seed, seen):
    first = state = playout.start(seed)
    prompts, copy, log = playout.check_prompts(state), game.loads(game.dumps(state)), []
    for before, action, state, events in playout.moves(first, seed):
        assert before == copy, "reduce changed its argument, or a saved game came back different"
        assert state.journal[len(before.journal) :] == events
        copy = game.loads(game.dumps(state))
        playout.check_cards_are_conserved(state)
        earlier, prompts = prompts, playout.check_prompts(state)
        check_ids(earlier, prompts, action.seat)
        log.append(action)
        seen.update([action.verb, ("asked", earlier[action.seat].kind)])
        seen.update(("event", event.kind) for event in events)
        seen.update(("card", event.card) for event in events if event.kind is Happened.CARD_PLAYED)
        seen.update(("power", event.power) for event in events if event.kind is Happened.POWER_USED)
    assert state == copy
    assert (state.rescue_left == 0) != (state.assimilation_left == 0)

    replay = playout.start(seed)
    for action in log:
        replay, _ = game.reduce(replay, action)
    assert replay == state


@pytest.mark.parametrize("seed", range(6))
def test_a_random_game_keeps_every_invariant(seed):
    check_game(seed, Counter())


@pytest.mark.slow
def test_random_games_keep_every_invariant_and_play_every_card():
    seen = Counter()
    for seed in range(PLAYOUTS):
        try:
            check_game(seed, seen)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    expected = {*Verb}
    for name, members in {"asked": Ask, "event": Happened, "card": Card, "power": game.Place}.items():
        expected |= {(name, member) for member in members}
    assert expected - set(seen) <= TOO_RARE
    print(f"{PLAYOUTS} games, {sum(seen[verb] for verb in Verb)} actions")
