"""Who can enter the arena: the three levels, random play, and `hard` with one part changed."""

from functools import partial
from random import Random

from msgspec.structs import replace

from game import Action, View
from game.ai.chance import draw, likeliest
from game.ai.decisions.dispatch import decide
from game.ai.decisions.style import Style
from game.ai.forecasts.equilibrium import Habits, solve
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.levels import HARD, NORMAL, STYLES
from game.ai.values.judge import Judge
from local.arena.games import Policy

LEARNERS = ("learner", "insider")
"""Not in POLICIES, because they must first study their opponent."""


def at_random(view: View, rng: Random) -> Action:
    assert view.prompt
    options = [action for action in view.prompt.options if not action.undoes]
    return draw(options, [1.0] * len(options), rng)


def _play(style: Style, view: View, rng: Random) -> Action:
    return decide(view, style, rng).action


def policy_of(style: Style) -> Policy:
    return partial(_play, style)


def _without_habits(judge: Judge) -> Forecast:
    return solve(payoffs_of(judge), Habits())


def _most_useful(judge: Judge) -> Forecast:
    forecast = _without_habits(judge)
    shared = forecast.payoffs.shared
    mixes = []
    for explorer in forecast.payoffs.explorers:
        offers = [round(p.free + shared[p.place - 1], 9) for p in explorer.prospects]
        # Steeply falling weights keep the order for a second card, too.
        mixes.append(tuple(0.2 ** sum(other > offer for other in offers) for offer in offers))
    return replace(forecast, hunted=tuple(mixes))


BLIND = replace(HARD, forecast=_without_habits)

POLICIES: dict[str, Policy] = {
    "random": at_random,
    **{level: policy_of(style) for level, style in STYLES.items()},
    "hard-blind": policy_of(BLIND),
    "hard-likeliest": policy_of(replace(HARD, pick=likeliest)),
    "hard-untuned": policy_of(replace(HARD, values=NORMAL.values)),
    "hard-hasty": policy_of(replace(HARD, weighs_cards=False, patience=0.0)),
    "greedy": policy_of(replace(HARD, forecast=_most_useful, weighs_cards=False, pick=likeliest)),
}
