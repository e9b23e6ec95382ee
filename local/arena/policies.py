"""Who can enter the arena: the three levels, random play, and `hard` with one part changed."""

from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from game import Action, View
from game.ai import Claim, Manner
from game.ai.decisions.dispatch import decide
from game.ai.decisions.style import Style
from game.ai.forecasts.equilibrium import Habits, solve
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.judge import Judge
from game.ai.levels import HARD, NORMAL, STYLES, solved_forecast
from game.ai.mixing import draw, likeliest
from game.ai.model.network import untrained
from local.arena import talkers
from local.arena.games import Policy

LEARNERS = ("learner", "insider")
"""Not in POLICIES, because they must first study their opponent."""


def at_random(view: View, rng: Random, claims: Sequence[Claim]) -> Action:
    assert view.prompt
    options = [action for action in view.prompt.options if not action.undoes]
    return draw(options, [1.0] * len(options), rng)


def _play(style: Style, view: View, rng: Random, claims: Sequence[Claim]) -> Action:
    return decide(view, style, rng, claims).action


def policy_of(style: Style) -> Policy:
    """It claims as a computer player does against a computer: only to help its team."""
    return Policy(partial(_play, style), partial(talkers.in_manner, None))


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


def _by_dice(options: Sequence[Action], weights: Sequence[float], rng: Random) -> Action:
    return draw(options, [1.0] * len(options), rng)


def _seat(seat: int, view: View) -> int:
    return view.hunted[seat].seat


def _in_turn(view: View) -> int:
    return view.round % len(view.hunted) + 1


def _with_fewest_cards(view: View) -> int:
    """The seat whose card the others are likeliest to hold too."""
    return min(view.hunted, key=lambda one: len(one.owned) - one.pile_size).seat


def _at_times(view: View) -> int | None:
    """A team that parts in every third round, so as not to look like one."""
    return 1 if view.round % 3 != 1 else None


BLIND = replace(HARD, forecast=_without_habits)

_DEAF = Policy(partial(_play, replace(HARD, forecast=solved_forecast)))
_KNOWING = policy_of(replace(HARD, forecast=talkers.around_the_lean))
_DICE = policy_of(replace(HARD, pick=_by_dice))

POLICIES: dict[str, Policy] = {
    "random": Policy(at_random),
    **{level: policy_of(style) for level, style in STYLES.items()},
    "hard-blind": policy_of(BLIND),
    "hard-likeliest": policy_of(replace(HARD, pick=likeliest)),
    "hard-untuned": policy_of(replace(HARD, model=untrained)),
    "hard-hasty": policy_of(replace(HARD, counts_on_cards=False, aims_cards=False, follow=NORMAL.follow)),
    "greedy": policy_of(replace(HARD, forecast=_most_useful, counts_on_cards=False, pick=likeliest)),
    "hard-dice": _DICE,
    "hard-deaf": _DEAF,
    "hard-talking": policy_of(HARD),
    "truthful": replace(_DEAF, claim=partial(talkers.in_manner, Manner.HONEST)),
    "liar": replace(_DEAF, claim=partial(talkers.in_manner, Manner.LYING)),
    "sly": replace(_DEAF, claim=partial(talkers.in_manner, Manner.SLY)),
    "turncoat": replace(_DEAF, claim=partial(talkers.turning, Manner.HONEST, Manner.LYING)),
    "convert": replace(_DEAF, claim=partial(talkers.turning, Manner.LYING, Manner.HONEST)),
    "babbler": replace(policy_of(HARD), claim=talkers.babbling),
    "schemer": replace(_KNOWING, claim=partial(talkers.scheming, None)),
    "sleeper": replace(_KNOWING, claim=partial(talkers.scheming, Manner.HONEST)),
    "mole": replace(_KNOWING, claim=partial(talkers.scheming, Manner.LYING)),
    "follow-first": replace(_DEAF, leader=partial(_seat, 0)),
    "follow-last": replace(_DEAF, leader=partial(_seat, -1)),
    "follow-in-turn": replace(_DEAF, leader=_in_turn),
    "follow-fewest": replace(_DEAF, leader=_with_fewest_cards),
    "follow-at-times": replace(_DEAF, leader=_at_times),
    "follow-normal": replace(policy_of(NORMAL), leader=partial(_seat, 0)),
    "follow-dice": replace(_DICE, leader=partial(_seat, 0)),
}
