"""Computer players. They get a seat's View and nothing else, and keep nothing between decisions."""

from collections.abc import Sequence
from random import Random

from game.actions import Action
from game.ai.decisions.claiming import Manner, claim_place
from game.ai.hints import Hint, Reason
from game.claims import Claim
from game.options import Team
from game.places import Place
from game.views import View

__all__ = ["Claim", "Hint", "Manner", "Reason", "choose", "claim", "hint", "winning_chance"]


def choose(view: View, level: str, rng: Random, claims: Sequence[Claim] = ()) -> Action:
    """An answer to the view's prompt, at the level "easy", "normal" or "hard". It never undoes.

    `claims` holds each Hunted's last claim of every round so far, this one included.
    Raises ValueError for any other level, or if the seat has nothing to decide.
    """
    return _decide(view, level, rng, claims).action


def hint(view: View, rng: Random, claims: Sequence[Claim] = ()) -> Hint:
    """What `hard` would do in this seat, and why. It knows no more than the seat does."""
    return _decide(view, "hard", rng, claims)


def claim(
    view: View, level: str, rng: Random, claims: Sequence[Claim] = (), *, manner: Manner | None = None
) -> Place | None:
    """The place that this Hunted says it is going to, or None if it keeps silent.

    With a `manner` it talks in that way. Without one it speaks only to help its team, alike at every level
    and whatever the others have claimed. It is silent unless it has a card laid and the Creature has yet
    to hunt. Its `rng` must not repeat the numbers by which the card was chosen, or a lie would betray it.
    """
    _check(level)
    return claim_place(view, rng, manner)


def winning_chance(view: View, team: Team) -> float:
    """The team's chance, from 0 to 1, for all that this view shows, if both sides play as `hard` does."""
    from game.ai import chances

    return chances.winning_chance(view, Team(team))


def _decide(view: View, level: str, rng: Random, claims: Sequence[Claim]) -> Hint:
    # The players are loaded when they are first needed, so that a cold start answers its tap without them.
    from game.ai.decisions.dispatch import decide
    from game.ai.levels import STYLES

    _check(level)
    return decide(view, STYLES[level], rng, claims)


def _check(level: str) -> None:
    from game.ai.levels import STYLES

    if level not in STYLES:
        raise ValueError(f"no level {level!r}: the levels are {', '.join(STYLES)}")
