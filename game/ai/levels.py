"""The three levels."""

from functools import cache

from game.ai import habits, thumb
from game.ai.equilibrium import solve
from game.ai.judge import Judge
from game.ai.prospects import Forecast, guess_of
from game.ai.style import Style
from game.ai.tuned import tuned
from game.ai.values import Values, by_rule_of_thumb
from game.options import Options


@cache
def _estimated(options: Options) -> Values:
    return by_rule_of_thumb(options.players - 1)


def _solved(judge: Judge) -> Forecast:
    guess = guess_of(judge)
    return solve(guess, habits.read(judge, guess))


EASY = Style(values=_estimated, forecast=thumb.naive_forecast, slips=0.5)
NORMAL = Style(values=_estimated, forecast=thumb.sound_forecast)
HARD = Style(values=tuned, forecast=_solved, weighs_cards=True, patience=0.5)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
