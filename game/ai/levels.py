"""The three levels."""

from collections.abc import Callable
from functools import cache, partial

from game.ai.decisions.style import Style
from game.ai.forecasts import habits, heuristics
from game.ai.forecasts.equilibrium import solve
from game.ai.forecasts.listening import listen
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.values.judge import Judge
from game.ai.values.tuned import tuned
from game.ai.values.weights import Values, estimated_values
from game.options import Options


@cache
def _estimated(options: Options) -> Values:
    return estimated_values(options.players - 1)


def solved_forecast(judge: Judge) -> Forecast:
    payoffs = payoffs_of(judge)
    return solve(payoffs, habits.read(judge, payoffs))


def _listening(forecast: Callable[[Judge], Forecast], judge: Judge) -> Forecast:
    return listen(judge, forecast(judge))


EASY = Style(
    values=_estimated, forecast=partial(_listening, heuristics.naive_forecast), slips=0.5, honesty=0.5
)
NORMAL = Style(values=_estimated, forecast=partial(_listening, heuristics.sound_forecast))
HARD = Style(
    values=tuned,
    forecast=partial(_listening, solved_forecast),
    weighs_cards=True,
    sees_the_end=True,
    patience=0.5,
    reluctance=0.2,
    honesty=0.03,
)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
