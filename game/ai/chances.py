"""Each side's chance of winning, if both sides play as `hard` does from here on."""

from msgspec.structs import replace

from game.ai.lookahead.search import chance_of
from game.ai.memory import recall
from game.ai.model.network import log_odds_of, logistic, table_name, trained
from game.ai.model.situation import opening
from game.options import Options, Team
from game.views import View


def _for(team: Team, hunted_chance: float) -> float:
    return hunted_chance if team is Team.HUNTED else 1 - hunted_chance


def winning_chance(view: View, team: Team) -> float:
    """The team's chance, from 0 to 1, as far as this view can tell."""
    return float(view.winner is team) if view.winner else _for(team, chance_of(view, trained()))


def opening_chance(options: Options, team: Team) -> float:
    """The team's chance before the cards are dealt: the model's, corrected by how `hard` really fares."""
    gaps = trained().weights.opening_gaps.get(table_name(options)) or {0: 0.0}
    nearest = min(gaps, key=lambda start: abs(start - options.head_start))
    return _for(team, logistic(log_odds_of(trained().chance(opening(options))) + gaps[nearest]))


def chances_by_round(view: View, team: Team) -> tuple[float, ...]:
    """The team's chance for the public as the game began, and then after each finished round."""
    public = (event if event.public else replace(event, places=(), cards=()) for event in view.journal)
    openings = recall(view.options, public).openings
    chances = [_for(team, trained().chance(situation)) for situation in openings]
    return (*chances, float(view.winner is team)) if view.winner else tuple(chances)
