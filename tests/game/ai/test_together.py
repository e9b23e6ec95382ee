"""The Creature against Hunted who follow a leader."""

import pytest
from msgspec.structs import replace

from game import CREATURE, PLACES, Card, Verb
from game.ai.forecasts.equilibrium import Habit, Habits, solve
from game.ai.forecasts.habits import TOGETHER_PRIOR, read
from game.ai.forecasts.harm import Harm
from game.ai.forecasts.payoffs import payoffs_of, stakes
from game.ai.judge import Judge
from game.ai.levels import HARD
from game.ai.memory import Memory, PastRound
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SHELTER, SOURCE, SWAMP, WRECK, Scenario


def creatures_game(table):
    view = table.view(CREATURE)
    judge = Judge(view, HARD.model())
    return judge, payoffs_of(judge)


def habits_after(*rounds, hunted=3):
    table = Scenario(hunted=hunted)
    for number, places in enumerate(rounds, 1):
        table.explore(*places).hunt(WRECK).finish_round(number)
    return read(*creatures_game(table.explore(*[BEACH] * hunted)))


def gathering_on(place):
    return Habits(together=1.0, gathering=Habit(1.0, tuple(float(p is place) for p in PLACES)))


def test_a_team_that_moves_as_one_is_noticed_in_two_rounds():
    assert habits_after().together == pytest.approx(TOGETHER_PRIOR)
    assert habits_after((LAIR,) * 3, (JUNGLE,) * 3).together > 0.95


def test_two_who_meet_now_and_then_are_no_team():
    assert habits_after((LAIR, LAIR, RIVER), (JUNGLE, ROVER, LAIR)).together < TOGETHER_PRIOR / 2


def test_a_lone_hunted_is_no_team():
    assert habits_after((LAIR,), (JUNGLE,), hunted=1).together == 0


def test_whoever_lacked_the_card_to_follow_tells_nothing():
    once = habits_after((LAIR, JUNGLE), hunted=2).together
    assert habits_after((LAIR, JUNGLE), (JUNGLE, LAIR), hunted=2).together == pytest.approx(once)


@pytest.mark.parametrize("leader", [0, 1, 2])
def test_the_leader_is_the_one_whom_the_others_follow_whenever_they_can(leader):
    def by_seat(*places):
        """The first place for the leader, and the others for the seats after it."""
        return [places[(seat - leader) % 3] for seat in range(3)]

    table = (
        Scenario(hunted=3).seat(leader + 1, owns=(SWAMP, SHELTER)).seat((leader + 1) % 3 + 1, owns=(SOURCE,))
    )
    judge, payoffs = creatures_game(table.explore(BEACH, BEACH, BEACH))
    rounds = [[LAIR] * 3, by_seat(SWAMP, JUNGLE, ROVER), [RIVER] * 3]
    past = [
        PastRound(1, payoffs.worths.situation, WRECK, tuple((p,) for p in places), ()) for places in rounds
    ]
    unread = read(judge, payoffs).gathering.chances
    judge.memory = Memory(tuple(past), (), {})
    chances = read(judge, payoffs).gathering.chances
    assert chances[SHELTER - 1] / unread[SHELTER - 1] > 1.5 * chances[SOURCE - 1] / unread[SOURCE - 1]


def test_the_creature_hunts_where_the_team_is_expected_to_gather():
    _, payoffs = creatures_game(Scenario(hunted=3).explore(LAIR, LAIR, LAIR))
    assert solve(payoffs, gathering_on(RIVER)).creature[RIVER - 1] > 0.95


def test_whoever_lacks_the_card_is_expected_to_choose_alone():
    _, payoffs = creatures_game(Scenario().seat(2, discards=RIVER).explore(LAIR, LAIR))
    first, second = solve(payoffs, gathering_on(RIVER)).hunted
    assert first == pytest.approx((0, 0, 1, 0, 0))
    assert second == pytest.approx((0.25,) * 4)


def test_a_team_is_on_one_place_at_a_time():
    _, payoffs = creatures_game(Scenario(hunted=3).explore(LAIR, LAIR, LAIR))

    def places_taken(habits):
        return sum(map(Harm(solve(payoffs, habits)).presence, PLACES))

    assert places_taken(Habits(together=1.0)) == pytest.approx(1, abs=0.02)
    assert places_taken(Habits()) > 2


def test_a_team_free_to_gather_anywhere_finds_no_place_that_the_creature_neglects():
    _, payoffs = creatures_game(Scenario(hunted=3).explore(LAIR, LAIR, LAIR))
    gathered = [stakes(payoffs, [[float(at == g) for at in range(5)]] * 3) for g in range(5)]

    def best_for_the_team(habits):
        hunting = solve(payoffs, habits).creature
        return max(s.gain - sum(y * c for y, c in zip(hunting, s.creature, strict=True)) for s in gathered)

    assert best_for_the_team(Habits(together=1.0)) < best_for_the_team(Habits()) - 0.01


def test_a_card_that_one_of_the_team_discards_is_not_where_they_have_gathered():
    table = Scenario().give(CREATURE, Card.FORBIDDEN_ZONE).explore(LAIR, LAIR).play(Card.FORBIDDEN_ZONE)
    judge, payoffs = creatures_game(table.do(1, Verb.DISCARD, RIVER).do(2, Verb.DISCARD, ROVER))
    habits = read(judge, payoffs)
    assert habits.ruled_out == {RIVER, ROVER}
    hunting = solve(payoffs, replace(habits, together=1.0)).creature
    assert hunting[RIVER - 1] + hunting[ROVER - 1] < 0.01
