"""Computer players. They get a seat's View and nothing else, and keep nothing between decisions."""

from random import Random

from game.actions import Action
from game.ai.decisions.dispatch import decide
from game.ai.hints import Hint, Reason
from game.ai.levels import HARD, STYLES
from game.views import View

__all__ = ["Hint", "Reason", "choose", "hint"]


def choose(view: View, level: str, rng: Random) -> Action:
    """An answer to the view's prompt, at the level "easy", "normal" or "hard". It never undoes.

    Raises ValueError for any other level, or if the seat has nothing to decide.
    """
    if level not in STYLES:
        raise ValueError(f"no level {level!r}: the levels are {', '.join(STYLES)}")
    return decide(view, STYLES[level], rng).action


def hint(view: View, rng: Random) -> Hint:
    """What `hard` would do in this seat, and why. It knows no more than the seat does."""
    return decide(view, HARD, rng)
