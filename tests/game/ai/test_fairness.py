"""Whatever the position, a computer player answers legally, repeatably and from its own view alone."""

import os
import subprocess
import sys
from itertools import chain
from random import Random

import pytest

import game
import game.ai
from game import Ask, Card
from game.ai import Reason
from game.shortcuts import view_ahead
from scripts.speed.ai_speed import forget
from tests.game.playout import SETTINGS, moves, start
from tests.game.redraw import redraw_secrets
from tests.game.scenario import ARTEFACT, BEACH, LAIR, RIVER, ROVER, Scenario

LEVELS = ("easy", "normal", "hard")
WITH_A_CHANCE = (Reason.HIDE_THERE, Reason.HAS_ESCAPE, Reason.LIKELY_THERE)


def positions(seeds):
    """(state, an awaited seat) all through random games: also where no computer player would have gone."""
    for seed in seeds:
        for number, (state, *_) in enumerate(moves(start(seed), seed)):
            waiting = game.waiting_for(state)
            yield state, waiting[number % len(waiting)]


def rare_positions():
    table = Scenario(hunted=1, edition="rulebook").give(1, Card.DOUBLE_BACK).seat(1, lays_two=ARTEFACT)
    yield table.explore((RIVER, BEACH)).hunt(ROVER).state, 1
    yield table.until_asked(1, Ask.END_WINDOW).play(Card.DOUBLE_BACK).state, 1


@pytest.mark.slow
def test_every_level_answers_every_kind_of_prompt_under_all_options():
    seen = dict.fromkeys(Ask, 0)
    for state, seat in chain(positions(range(len(SETTINGS))), rare_positions()):
        kind = game.prompt(state, seat).kind
        seen[kind] += 1
        # Every rare question, and a sample of the common ones.
        if seen[kind] > 12 and seen[kind] % 30:
            continue
        view = game.view(state, seat)
        hint = game.ai.hint(view, Random(seen[kind]))
        assert (hint.percent in range(101)) == (hint.reason in WITH_A_CHANCE)
        for action in (hint.action, *(game.ai.choose(view, level, Random(seen[kind])) for level in LEVELS)):
            assert action in view.prompt.options
            assert not action.undoes
    assert [kind for kind, count in seen.items() if not count] == [Ask.LAID]


@pytest.mark.slow
def test_secrets_never_change_a_choice_a_hint_or_a_chance():
    rng, changed = Random(0), 0
    for number, (state, seat) in enumerate(positions(range(0, len(SETTINGS), 11))):
        if number % 11:
            continue
        other = redraw_secrets(state, seat, rng)
        changed += other.seats != state.seats
        choices = []
        for one in (state, other):
            forget()
            view = game.view(one, seat)
            chosen = [game.ai.choose(view, level, Random(number)) for level in LEVELS]
            choices.append(
                (chosen, game.ai.hint(view, Random(number)), game.ai.winning_chance(view, "hunted"))
            )
        assert choices[0] == choices[1]
    assert changed > 80


def test_nothing_passes_from_one_seats_decision_to_anothers():
    state = game.new_game(5, seed=3)
    while waiting := game.waiting_for(state):
        view = game.view(state, waiting[0])
        after_the_others = game.ai.hint(view, Random(view.prompt.id))
        forget()
        assert game.ai.hint(view, Random(view.prompt.id)) == after_the_others
        state, _ = game.reduce(state, after_the_others.action)


def test_a_preview_of_a_later_prompt_is_answered_after_any_draft():
    rng, answered, drafted = Random(0), 0, 0
    for state, _ in positions(range(2, 48, 5)):
        seat, draft = len(state.seats) - 1, ()
        while view := view_ahead(state, seat, draft):
            assert view.prompt == game.ahead(state, seat, draft)
            assert game.ai.hint(view, rng).action in view.prompt.options
            answered, drafted = answered + 1, drafted + bool(draft)
            draft += (rng.choice(view.prompt.options),)
    assert answered > 50
    assert drafted > 3


TRANSCRIPT = """
import random, game, game.ai
class OnlyRandom:
    random = random.Random(5).random
for level in ("easy", "normal", "hard"):
    state = game.new_game(4, seed=5)
    while waiting := game.waiting_for(state):
        action = game.ai.choose(game.view(state, waiting[0]), level, OnlyRandom())
        state, _ = game.reduce(state, action)
        print(action)
"""


@pytest.mark.slow
def test_a_game_repeats_in_another_process_from_random_floats_alone():
    first, second = (
        subprocess.check_output([sys.executable, "-c", TRANSCRIPT], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert first == second
    assert first.count(b"\n") > 100


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, normal, hard"):
        game.ai.choose(Scenario().view(1), "expert", Random(0))


@pytest.mark.parametrize("seat", [None, 1])
def test_whoever_is_not_awaited_has_nothing_to_decide(seat):
    with pytest.raises(ValueError, match="nothing to decide"):
        game.ai.choose(Scenario().explore(LAIR).view(seat), "normal", Random(0))
