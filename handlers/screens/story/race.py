"""The race between Rescue and Assimilation, each measured as a share of its own track."""

from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from game import Options, Team
from handlers.screens.report.rounds import Report

ROWS = 5
"""As many rounds as the chart shows, so that the ending fits one screen."""


class TurningPoint(Struct, frozen=True):
    round: Report
    comeback: bool
    """The winner took the lead here and kept it. Otherwise this was the winner's best round."""


def leads(rounds: list[Report], options: Options, team: Team) -> list[Fraction]:
    """How far ahead the team was after each round: the other side had that much more of its track to go."""
    rescue_ahead = [
        Fraction(round.summary.assimilation_left, options.assimilation_start)
        - Fraction(round.summary.rescue_left, options.rescue_start)
        for round in rounds
    ]
    return rescue_ahead if team is Team.HUNTED else [-lead for lead in rescue_ahead]


def lead_changes(rounds: list[Report], options: Options) -> int:
    ahead = [lead > 0 for lead in leads(rounds, options, Team.HUNTED) if lead]
    return sum(before != after for before, after in pairwise(ahead))


def milestones(rounds: list[Report], point: TurningPoint | None) -> list[Report]:
    """Evenly spaced rounds up to the last. The turning point takes the place of the nearest other one."""
    count = min(len(rounds), ROWS)
    shown = [rounds[(row + 1) * len(rounds) // count - 1] for row in range(count)]
    if point and point.round not in shown:
        nearest = min(range(count - 1), key=lambda row: abs(shown[row].number - point.round.number))
        shown[nearest] = point.round
    return shown


def turning_point(rounds: list[Report], options: Options, winner: Team) -> TurningPoint | None:
    """None if the winner got there one step at a time."""
    lead = leads(rounds, options, winner)
    behind = [index for index, margin in enumerate(lead) if margin < 0]
    # Who leads after the first round or two is noise.
    if behind and behind[-1] >= 2:
        ahead = next(index for index in range(behind[-1], len(lead)) if lead[index] > 0)
        # Rescue takes one step in any round, so that alone turns nothing.
        if len(rounds[ahead].steps(winner)) > (winner is Team.HUNTED):
            return TurningPoint(rounds[ahead], comeback=True)
    gains = [after - before for before, after in pairwise([Fraction(0), *lead])]
    leaps = [index for index, round in enumerate(rounds) if len(round.steps(winner)) > 1 and gains[index] > 0]
    return TurningPoint(rounds[max(leaps, key=gains.__getitem__)], comeback=False) if leaps else None
