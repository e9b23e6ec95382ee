"""Who earns which title."""

import pytest
from msgspec.structs import replace

import game
from game import Card
from handlers.screens.play.panel import panel
from handlers.screens.report.encounters import Ending
from handlers.screens.story import ending, replay, titles
from handlers.screens.story.titles import Escape, Guess, Signal
from handlers.table.scene import Occupant
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario
from tests.handlers.screens.scenes import scene_of, text_of
from tests.handlers.screens.story_games import played, tour


def never_caught(table, *hunts):
    tour(table, *hunts)
    return titles.never_caught(scene_of(table.state, None), played(table))


def with_latecomer(scene, seat, first_round):
    seats = list(scene.seats)
    seats[seat] = Occupant("Zed", 9, "here", first_round=first_round, former=(seats[seat],))
    return replace(scene, seats=tuple(seats))


def test_never_caught_takes_four_rounds_and_no_catch():
    assert never_caught(Scenario(), WRECK, JUNGLE, WRECK, WRECK) == [2]
    assert never_caught(Scenario(), WRECK, WRECK, WRECK) == []


def test_never_caught_is_not_for_one_whom_only_the_end_of_the_game_spared():
    table = Scenario().board(assimilation_left=1)
    tour(table, WRECK, WRECK, WRECK)
    assert never_caught(table.explore(ROVER, ROVER).hunt(ROVER)) == []


def test_a_latecomer_has_neither_the_praise_nor_the_blame_for_earlier_rounds():
    table = Scenario().board(assimilation_left=3)
    tour(table, LAIR, WRECK)
    assert "Last round" in text_of(panel(scene_of(table.state, 1)))
    assert "Last round" not in text_of(panel(with_latecomer(scene_of(table.state, 1), 1, 3)))
    table.until(lambda _: False)
    scene = with_latecomer(scene_of(table.state, None), 1, 3)
    first = replay.page(scene, game.secrets(table.state), 0)
    assert ("Ann" in first.text, "Zed" in first.text, first.picture.players[1].name) == (True, False, "Ann")
    assert "found 🦊Ann, who held 5 Place cards, in round 1" in text_of(ending.ending(scene))


def test_a_latecomer_needs_a_long_run_of_their_own():
    table = Scenario()
    rounds = tour(table, WRECK, WRECK, WRECK, WRECK)
    assert titles.never_caught(with_latecomer(scene_of(table.state, None), 1, 3), rounds) == [2]


def test_the_odds_of_a_guess_are_those_after_ascendancy():
    table = Scenario(hunted=1).give(0, Card.ASCENDANCY).explore(RIVER).play(Card.ASCENDANCY)
    rounds = played(table.pick(1, LAIR, BEACH).hunt(RIVER).finish_round())
    assert (rounds[0].caught, titles.best_guess(rounds)) == ([1], None)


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
    assert titles.closest_escape([second]) == Escape(2, 2, None, JUNGLE)
    assert titles.closest_escape([first, second]) == Escape(1, 1, Ending.EVADED, RIVER)


@pytest.mark.parametrize(("place", "escape"), [(RIVER, Escape(1, 1, Ending.LURED, RIVER)), (LAIR, None)])
def test_wrong_track_is_an_escape_only_from_under_the_creature(place, escape):
    table = Scenario(hunted=1).give(1, Card.WRONG_TRACK).explore(place).hunt(RIVER)
    table.play(Card.WRONG_TRACK).pick(1, BEACH).finish_round()
    assert titles.closest_escape(played(table)) == escape


def test_the_vortex_is_an_escape():
    table = Scenario(hunted=1).seat(1, discards=ROVER).give(1, Card.VORTEX).explore(RIVER).hunt(RIVER)
    table.play(Card.VORTEX).finish_round()
    assert titles.closest_escape(played(table)) == Escape(1, 1, Ending.SWAPPED, RIVER)


def test_the_strongest_signal_takes_two_spaces():
    table = Scenario(hunted=1).board(marker=True).seat(1, owns=WRECK)
    table.explore(WRECK).hunt(LAIR).power(1, WRECK).finish_round()
    assert titles.best_signaller(scene_of(table.state, None), played(table)) is None
    table.explore(BEACH).hunt(LAIR).power(1, BEACH).finish_round(2)
    assert titles.best_signaller(scene_of(table.state, None), played(table)) == Signal(1, 1, 2)
    assert titles.best_signaller(with_latecomer(scene_of(table.state, None), 1, 2), played(table)) is None
