"""The Creature against Hunted who keep to one place."""

import pytest

from game import CREATURE, PLACES
from game.ai.forecasts.equilibrium import linearise, solve
from game.ai.forecasts.habits import MOST_TRUST, read
from game.ai.forecasts.payoffs import payoffs_of
from game.ai.forecasts.together import PRIOR, in_a_group, keeping_together
from game.ai.levels import HARD
from game.ai.memory import FIRST_HAND, PlaceChoice, RoundChoices
from game.ai.values.judge import Judge
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario


def round_of(*places):
    return RoundChoices(
        False, WRECK, tuple(PlaceChoice(s, FIRST_HAND, FIRST_HAND, (p,)) for s, p in enumerate(places, 1))
    )


def creatures_game(table):
    view = table.view(CREATURE)
    judge = Judge(view, HARD.values(view.options))
    return judge, payoffs_of(judge)


def test_a_team_that_moves_as_one_is_noticed_in_two_rounds():
    assert keeping_together([], 3) == pytest.approx(PRIOR)
    assert keeping_together([round_of(LAIR, LAIR, LAIR), round_of(ROVER, ROVER, ROVER)], 3) > 0.95


def test_two_who_meet_now_and_then_are_no_group():
    rounds = [round_of(LAIR, LAIR, RIVER), round_of(ROVER, BEACH, JUNGLE), round_of(RIVER, BEACH, BEACH)]
    assert keeping_together(rounds, 3) < 0.02


def test_a_lone_hunted_is_no_group():
    assert keeping_together([round_of(LAIR)] * 5, 1) == 0


def test_whoever_lacked_the_card_to_follow_tells_nothing():
    stranded = PlaceChoice(2, frozenset({RIVER, BEACH}), FIRST_HAND, (RIVER,))
    past = RoundChoices(False, WRECK, (*round_of(LAIR).choices, stranded))
    assert keeping_together([past], 2) == pytest.approx(PRIOR)


def test_the_belief_stays_a_number_in_an_endless_game():
    assert 0.999 < keeping_together([round_of(*[LAIR] * 6)] * 500, 6) < 1


def test_a_group_is_expected_on_dull_places_and_away_from_a_teammates_only_card():
    def chances(teammates_hand):
        own, other = (
            PlaceChoice(1, FIRST_HAND, FIRST_HAND, ()),
            PlaceChoice(2, teammates_hand, FIRST_HAND, ()),
        )
        return dict(
            zip(sorted(FIRST_HAND), in_a_group(own, RoundChoices(False, None, (own, other))), strict=True)
        )

    usual = chances(FIRST_HAND)
    assert sum(usual.values()) == pytest.approx(1)
    assert usual[LAIR] > usual[JUNGLE] > usual[ROVER] > 0.1
    assert chances(frozenset({LAIR}))[LAIR] < usual[LAIR] - 0.05


def test_a_group_is_found_less_often_than_as_many_who_choose_apart():
    _, payoffs = creatures_game(Scenario(hunted=3).explore(LAIR, LAIR, LAIR))
    mixes = [[0.2] * 5] * 3

    def harm_at_the_jungle(together):
        terms, rest, _ = linearise(payoffs, mixes, [0.1] * len(PLACES), together)
        return rest[JUNGLE - 1] + sum(0.2 * own[JUNGLE - 1][2] for own in terms)

    # Each Hunted's own loss is the same either way. What differs is the chance of a step of Assimilation.
    assert harm_at_the_jungle(0.0) - harm_at_the_jungle(1.0) == pytest.approx((1 - 0.8**3) - 0.2)


def test_the_creature_stops_trusting_the_equilibrium_once_the_team_keeps_together():
    def after(*rounds):
        table = Scenario(hunted=3)
        for number, places in enumerate(rounds, 1):
            table.explore(*places).hunt(WRECK).finish_round(number)
        judge, payoffs = creatures_game(table.explore(BEACH, BEACH, BEACH))
        habits = read(judge, payoffs)
        return habits, solve(payoffs, habits)

    habits, forecast = after((LAIR,) * 3, (JUNGLE,) * 3)
    assert habits.together > 0.9
    assert [habit.trust for habit in habits.hunted] == pytest.approx([MOST_TRUST] * 3, abs=0.05)
    assert forecast.by_habit
    habits, forecast = after((LAIR, JUNGLE, ROVER), (JUNGLE, ROVER, LAIR))
    assert habits.together < 0.01
    assert not forecast.by_habit
