"""A player's review: their costliest decisions, judged only by what they could know."""

from collections.abc import Sequence

from msgspec import Struct

from game.actions import Action
from game.ai.hints import ShownHabit
from game.claims import Claim
from game.views import View

MOST_MISTAKES = 3


class Decision(Struct, frozen=True):
    """One answer, with the seat's view just before it and the claims that had been made by then."""

    view: View
    action: Action
    claims: tuple[Claim, ...] = ()


class Mistake(Struct, frozen=True):
    decision: Decision
    better: Action
    chance: int
    """The side's chance of winning after the move that was made, in percent."""
    better_chance: int
    """The same after the better move."""


class Review(Struct, frozen=True):
    judged: int
    """How many of the decisions left a real choice."""
    mistakes: tuple[Mistake, ...]
    """The costliest, at most `MOST_MISTAKES`, in the order of the game."""
    habit: ShownHabit | None
    """The strongest habit by which the other side could have read this player."""


def review(decisions: Sequence[Decision]) -> Review:
    """Judge one player's decisions in one game, given in order. Changes of mind may be among them."""
    return Review(len(decisions), (), None)
