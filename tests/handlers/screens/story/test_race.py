"""The turning point, and the rounds that the chart shows."""

import pytest

from game import Event, Happened, Options, Summary, Team, Tokens
from handlers.screens.report.rounds import Report
from handlers.screens.story import race

OPTIONS = Options(5)
"""Rescue has 16 spaces to go, and Assimilation 10."""


def raced(*moves):
    """Rounds in which Rescue and Assimilation move so many spaces each."""
    rounds, rescue, assimilation = [], OPTIONS.rescue_start, OPTIONS.assimilation_start
    for number, (rescued, assimilated) in enumerate(moves, 1):
        rescue, assimilation = rescue - rescued, assimilation - assimilated
        journal = [Event(Happened.RESCUE_MOVED, number)] * rescued
        journal += [Event(Happened.ASSIMILATION_MOVED, number)] * assimilated
        summary = Summary(rescue, assimilation, False, Tokens(), (), ())
        rounds.append(Report(number, OPTIONS.edition.rules, summary, journal))
    return rounds


def test_the_turning_point_of_a_comeback_is_the_last_change_of_lead():
    game = raced((1, 3), (1, 0), (3, 0), (1, 2), (1, 0), (2, 0), (7, 0))
    point = race.turning_point(game, OPTIONS, Team.HUNTED)
    assert (point.round.number, point.comeback) == (6, True)
    assert race.lead_changes(game, OPTIONS) == 3


def test_without_a_comeback_the_turning_point_is_the_biggest_gain():
    point = race.turning_point(raced((1, 0), (1, 2), (1, 4), (1, 2), (0, 2)), OPTIONS, Team.CREATURE)
    assert (point.round.number, point.comeback) == (3, False)


def test_the_usual_step_of_rescue_is_no_turning_point_even_if_it_takes_the_lead():
    game = raced((1, 3), (1, 0), (2, 0), *[(1, 0)] * 12)
    point = race.turning_point(game, OPTIONS, Team.HUNTED)
    assert (point.round.number, point.comeback) == (3, False)


def test_a_procession_has_no_turning_point():
    assert race.turning_point(raced(*[(1, 0)] * 16), OPTIONS, Team.HUNTED) is None


@pytest.mark.parametrize(
    ("length", "turning", "shown"),
    [
        (1, None, [1]),
        (5, 2, [1, 2, 3, 4, 5]),
        (14, None, [2, 5, 8, 11, 14]),
        (14, 9, [2, 5, 9, 11, 14]),
        (14, 13, [2, 5, 8, 13, 14]),
    ],
)
def test_the_chart_shows_a_few_rounds_with_the_turning_point_and_the_last(length, turning, shown):
    game = raced(*[(1, 0)] * length)
    point = turning and race.TurningPoint(game[turning - 1], comeback=False)
    assert [round.number for round in race.milestones(game, point)] == shown
