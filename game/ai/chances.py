"""Each side's chance of winning, if both sides play as `hard` does from here on."""

from math import exp

from game.options import Options, Team
from game.views import View


def _by_tracks(rescue_left: int, assimilation_left: int, team: Team) -> float:
    hunted = 1 / (1 + exp(0.3 * rescue_left - 0.5 * assimilation_left))
    return hunted if team is Team.HUNTED else 1 - hunted


def winning_chance(view: View, team: Team) -> float:
    """The team's chance, from 0 to 1, as far as this view can tell."""
    if view.winner:
        return float(view.winner is team)
    return _by_tracks(view.rescue_left, view.assimilation_left, team)


def opening_chance(options: Options, team: Team) -> float:
    """The team's chance before the cards are dealt."""
    return _by_tracks(options.rescue_start, options.assimilation_start, team)


def chances_by_round(view: View, team: Team) -> tuple[float, ...]:
    """The team's chance for the public as the game began, and then after each finished round."""
    ends = [event.summary for event in view.journal if event.summary]
    chances = [_by_tracks(end.rescue_left, end.assimilation_left, team) for end in ends]
    if view.winner:
        chances[-1] = float(view.winner is team)
    return (opening_chance(view.options, team), *chances)
