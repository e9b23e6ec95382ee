"""The chances of winning, and the model behind them."""

import subprocess
import sys
from itertools import pairwise, product

import pytest

import game
from game import CREATURE, Card, Edition, Options, Phase, Side, Team
from game.ai import winning_chance
from game.ai.chances import chances_by_round, opening_chance
from game.ai.model import features
from game.ai.model.network import FILE, table_name, trained
from game.ai.model.situation import opening, situation_of
from tests.game.playout import moves, start
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, Scenario


def hunted(table, seat=None):
    return winning_chance(table.view(seat), Team.HUNTED)


def test_every_position_has_a_chance_for_every_viewer_and_the_two_sides_add_up():
    for seed in range(0, 96, 19):
        for number, (_, _, state, _) in enumerate(moves(start(seed, head_start=seed % 7 - 3), seed)):
            view = game.view(state, [None, *range(len(state.seats))][number % (len(state.seats) + 1)])
            chance = winning_chance(view, Team.HUNTED)
            assert 0 <= chance <= 1
        assert chance == (state.winner is Team.HUNTED) == 1 - winning_chance(view, Team.CREATURE)


def test_each_space_of_head_start_helps_its_side_at_every_table():
    for table in product(range(2, 8), Edition, Side, (False, True)):
        chances = [opening_chance(Options(*table, head_start=start), Team.HUNTED) for start in range(-3, 4)]
        assert all(less < more for less, more in pairwise(chances)), table


def test_the_opening_gap_was_measured_for_every_size_and_edition():
    """`scripts/training/train.py` alone leaves it out."""
    tables = {table_name(Options(*table)) for table in product(range(2, 8), Edition)}
    assert set(trained().weights.opening_gaps) == tables


def test_will_and_cards_in_hand_help_the_hunted():
    assert hunted(Scenario()) > hunted(Scenario().seat(1, will=1))
    assert hunted(Scenario()) > hunted(Scenario().seat(1, discards=(LAIR, JUNGLE, RIVER)))


def test_only_its_holder_knows_how_good_a_card_is():
    good, poor = Scenario().give(1, Card.DODGE), Scenario().give(1, Card.SMOKESCREEN)
    assert hunted(good, 1) > hunted(poor, 1)
    assert [hunted(good, seat) for seat in (None, CREATURE, 2)] == [
        hunted(poor, seat) for seat in (None, CREATURE, 2)
    ]


def test_a_catch_counts_from_the_reveal_on():
    def revealed(creature):
        return hunted(Scenario().explore(BEACH, JUNGLE).hunt(creature))

    assert revealed(JUNGLE) < revealed(RIVER) - 0.05


def test_the_chart_has_the_public_chance_at_the_start_of_each_round_whoever_reads_it():
    dealt = start(2, pace="strict")
    expected = [trained().chance(opening(dealt.options))]
    for before, _, state, events in moves(dealt, 3):
        if state.round > before.round and not state.winner:
            # A Hunted with no move Gives Up at once, which belongs to the new round.
            assert not any(event.forced and event.round == state.round for event in events)
            expected.append(winning_chance(game.view(state, None), Team.HUNTED))
    for seat in (None, CREATURE, 1):
        chart = chances_by_round(game.view(state, seat), Team.HUNTED)
        assert chart == pytest.approx((*expected, float(state.winner is Team.HUNTED)))


def test_the_weights_are_small_and_say_what_made_them():
    assert FILE.stat().st_size < 1_000_000
    assert "train.py --seed" in trained().weights.made_by


def test_the_weights_are_for_the_facts_that_the_model_asks_about():
    """A change to the facts needs `make train`. A new card does not."""
    facts = set()
    for seed in range(0, 96, 7):
        for state, *_ in moves(start(seed), seed):
            if state.phase is Phase.EXPLORATION:
                situation = situation_of(state, {})
                facts.update(features.of_board(situation), *map(features.of_hunted, situation.hunted))
    names = {features.name_of(fact) for fact in facts if not any(isinstance(word, Card) for word in fact)}
    assert len(names) > 100
    assert names - set(trained().weights.possessions) == set()


@pytest.mark.slow
def test_judging_imports_no_numerical_library():
    code = (
        "import sys, game, game.ai; game.ai.winning_chance(game.view(game.new_game(4, seed=1), 1), 'hunted')"
    )
    subprocess.run([sys.executable, "-c", code + "; assert 'numpy' not in sys.modules"], check=True)
