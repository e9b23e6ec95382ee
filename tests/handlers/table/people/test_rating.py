"""The model of strength."""

from statistics import mean

import pytest

from handlers.table.people.rating import (
    FIRST_DOUBT,
    LEVELS,
    START,
    Change,
    Rating,
    after_game,
    creature_chance,
)
from scripts.play import club

NEW, STRONG, WEAK = Rating(), Rating(1800, 80, 30), Rating(1200, 80, 30)


def gains(table_chance, *seats, creature_won):
    after = after_game(table_chance, seats, creature_won=creature_won)
    return [new.points - old.points for old, new in zip(seats, after, strict=True)]


@pytest.mark.parametrize("hunted", range(1, 7))
@pytest.mark.parametrize("rating", [NEW, STRONG, LEVELS["hard"]])
def test_equal_players_have_the_tables_own_chance_however_many_they_are(rating, hunted):
    assert creature_chance(0.3, rating, [rating] * hunted) == pytest.approx(0.3)


def test_the_levels_are_as_far_apart_as_in_the_arena():
    assert 0.71 < creature_chance(0.5, LEVELS["hard"], [LEVELS["normal"]]) < 0.78
    assert 0.84 < creature_chance(0.5, LEVELS["normal"], [LEVELS["easy"]] * 3) < 0.86


@pytest.mark.parametrize("table_chance", [0.27, 0.5, 0.66])
@pytest.mark.parametrize("seats", [(NEW, NEW), (NEW, STRONG, NEW, NEW), (WEAK, *[NEW] * 6)])
def test_no_table_is_worth_points_to_those_who_play_as_well_as_their_ratings(table_chance, seats):
    chance = creature_chance(table_chance, seats[0], seats[1:])
    won, lost = (gains(table_chance, *seats, creature_won=result) for result in (True, False))
    assert won[0] > 0 > lost[0]
    assert max(won[1:]) < 0 < min(lost[1:])
    assert all(abs(chance * up + (1 - chance) * down) < 1 for up, down in zip(won, lost, strict=True))


def test_a_win_is_worth_more_against_the_strong_with_the_weak_and_against_the_tables_tilt():
    def gain(table_chance=0.5, creature=STRONG, teammate=STRONG):
        return gains(table_chance, creature, NEW, teammate, creature_won=False)[1]

    assert gain(creature=WEAK) < gain() < min(gain(teammate=WEAK), gain(table_chance=0.7))


def test_a_rating_settles_where_the_results_put_it_and_still_moves():
    rating, seen = NEW, []
    for number in range(200):
        rating = after_game(0.5, [rating, LEVELS["hard"]], creature_won=number % 2 == 0)[0]
        seen.append(rating.points)
    assert abs(mean(seen[-20:]) - LEVELS["hard"].points) < 10
    assert 5 < abs(seen[-1] - seen[-2]) < 40
    assert rating.doubt < FIRST_DOUBT / 1.5
    assert (NEW.unsure, rating.unsure) == (True, False)


def test_two_games_that_end_together_both_count():
    change = Change(NEW, after_game(0.5, [NEW, NEW], creature_won=True)[0])
    assert change.applied_to(NEW) == change.after
    twice = change.applied_to(change.after)
    assert (twice.points, twice.games) == (START + 2 * change.points, 2)


def test_a_clubs_ratings_follow_strength_better_than_its_wins():
    clubs = [club.correlations(seed) for seed in range(10)]
    for side in ("creature", "hunted", "both"):
        assert mean(one[side, "rating"] - one[side, "wins"] for one in clubs) > 0.1
