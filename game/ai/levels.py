"""The three levels. They share one judgement, and differ in how they guess and in the errors they make."""

from collections.abc import Sequence
from functools import partial
from random import Random

from game.actions import Verb
from game.ai.decisions.style import Style
from game.ai.forecasts import habits, heuristics
from game.ai.forecasts.equilibrium import solve
from game.ai.forecasts.listening import listen_to_teammates
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.forecasts.trust import Recollection, listen_to_prey
from game.ai.judge import Judge
from game.ai.lookahead.search import Line
from game.options import CREATURE

NEAR_MISS = 0.8
"""A misjudged move leaves at least this share of the odds of the best, and so never looks absurd."""


def solved_forecast(judge: Judge) -> Forecast:
    payoffs = payoffs_of(judge)
    return solve(payoffs, habits.read(judge, payoffs))


def _listening(judge: Judge, deaf: Forecast, recollect: Recollection) -> Forecast:
    if judge.view.seat == CREATURE:
        return listen_to_prey(judge, deaf, recollect)
    return listen_to_teammates(judge, deaf)


def _by_rule_of_thumb(rule: Recollection, judge: Judge) -> Forecast:
    return _listening(judge, rule(payoffs_of(judge), judge.view.marker), rule)


def _by_solving(judge: Judge) -> Forecast:
    return _listening(judge, solved_forecast(judge), habits.rough_forecast)


def misjudging(how_often: float, lines: Sequence[Line], rng: Random) -> Line:
    """The best line, or so often any that comes near it. It never pays Will or a step by mistake."""
    best = lines[0]
    if rng.random() >= how_often or best.chance in (0.0, 1.0):
        return best
    near = [
        line
        for line in lines
        if line.chance * (1 - best.chance) >= NEAR_MISS * best.chance * (1 - line.chance)
        and (line is best or line.action.verb not in (Verb.RESIST, Verb.GIVE_UP))
    ]
    return near[int(rng.random() * len(near))]


EASY = Style(
    forecast=partial(_by_rule_of_thumb, heuristics.naive_forecast),
    overlooks=0.5,
    follow=partial(misjudging, 0.8),
)
NORMAL = Style(
    forecast=partial(_by_rule_of_thumb, heuristics.sound_forecast), follow=partial(misjudging, 0.5)
)
HARD = Style(forecast=_by_solving, counts_on_cards=True, aims_cards=True)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
