"""The three levels."""

from functools import cache, partial

from game.ai.decisions.style import Style
from game.ai.forecasts import habits, heuristics
from game.ai.forecasts.equilibrium import solve
from game.ai.forecasts.listening import listen_to_teammates
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.forecasts.trust import Recollection, listen_to_prey
from game.ai.values.judge import Judge
from game.ai.values.tuned import tuned
from game.ai.values.weights import Values, estimated_values
from game.options import CREATURE, Options


@cache
def _estimated(options: Options) -> Values:
    return estimated_values(options.players - 1)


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


EASY = Style(values=_estimated, forecast=partial(_by_rule_of_thumb, heuristics.naive_forecast), slips=0.5)
NORMAL = Style(values=_estimated, forecast=partial(_by_rule_of_thumb, heuristics.sound_forecast))
HARD = Style(
    values=tuned,
    forecast=_by_solving,
    weighs_cards=True,
    sees_the_end=True,
    patience=0.5,
    reluctance=0.2,
)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
