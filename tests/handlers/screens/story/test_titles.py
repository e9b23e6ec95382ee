"""Who earns which title."""

import pytest

from game import Card
from handlers.screens.story import titles
from handlers.screens.story.titles import Escape, EscapeKind, Guess
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario
from tests.handlers.screens.story_games import played, tour


def test_never_caught_takes_four_rounds_and_no_catch():
    assert titles.never_caught(tour(Scenario(), WRECK, JUNGLE, WRECK, WRECK)) == [2]
    assert titles.never_caught(tour(Scenario(), WRECK, WRECK, WRECK)) == []


def test_never_caught_is_not_for_one_whom_only_the_end_of_the_game_spared():
    table = Scenario().board(assimilation_left=1)
    tour(table, WRECK, WRECK, WRECK)
    assert titles.never_caught(played(table.explore(ROVER, ROVER).hunt(ROVER))) == []


def test_the_best_guess_has_the_longest_odds():
    assert titles.best_guess(tour(Scenario(), LAIR, RIVER)) == Guess(1, (1,), 5)


def test_two_at_once_beat_longer_odds():
    table = Scenario()
    tour(table, JUNGLE)
    assert titles.best_guess(played(table.explore(ROVER, ROVER).hunt(ROVER).finish_round(2))) == Guess(
        2, (1, 2), 4
    )


def test_short_odds_earn_no_best_guess():
    assert titles.best_guess(tour(Scenario(), WRECK, WRECK, RIVER)) is None


def test_a_catch_by_detour_is_no_guess():
    table = Scenario(hunted=1).give(0, Card.DETOUR).explore(JUNGLE).hunt(RIVER).play(Card.DETOUR)
    (round,) = played(table.move(0, 1, JUNGLE, RIVER).finish_round())
    assert round.caught == [1]
    assert titles.best_guess([round]) is None


def test_a_dodge_is_a_closer_escape_than_a_later_near_miss():
    table = Scenario().seat(2, will=1).give(1, Card.DODGE).explore(RIVER, ROVER).hunt(RIVER).play(Card.DODGE)
    table.finish_round().explore(ROVER, LAIR).hunt(JUNGLE).finish_round(2)
    first, second = played(table)
    assert titles.closest_escape([second]) == Escape(2, 2, EscapeKind.NEXT_DOOR, JUNGLE)
    assert titles.closest_escape([first, second]) == Escape(1, 1, EscapeKind.EVADED, RIVER)


@pytest.mark.parametrize(("place", "escape"), [(RIVER, Escape(1, 1, EscapeKind.LURED, RIVER)), (LAIR, None)])
def test_wrong_track_is_an_escape_only_from_under_the_creature(place, escape):
    table = Scenario(hunted=1).give(1, Card.WRONG_TRACK).explore(place).hunt(RIVER)
    table.play(Card.WRONG_TRACK).pick(1, BEACH).finish_round()
    assert titles.closest_escape(played(table)) == escape


def test_the_vortex_is_an_escape():
    table = Scenario(hunted=1).seat(1, discards=ROVER).give(1, Card.VORTEX).explore(RIVER).hunt(RIVER)
    table.play(Card.VORTEX).finish_round()
    assert titles.closest_escape(played(table)) == Escape(1, 1, EscapeKind.SWAPPED, RIVER)


def test_the_strongest_signal_takes_two_spaces():
    table = Scenario(hunted=1).board(marker=True).seat(1, owns=WRECK)
    table.explore(WRECK).hunt(LAIR).power(1, WRECK).finish_round()
    assert titles.best_signaller(played(table)) is None
    table.explore(BEACH).hunt(LAIR).power(1, BEACH).finish_round(2)
    assert titles.best_signaller(played(table)) == (1, 2)
