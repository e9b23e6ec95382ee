"""What a computer Hunted tells the table about the cards that it has laid."""

from enum import StrEnum
from random import Random

from game.ai.mixing import draw
from game.places import Place
from game.views import View

NEAR_THE_END = 3
"""A track matters to a `SLY` player once it has this many spaces left, or fewer."""


class Manner(StrEnum):
    """A way of talking that a person can work out within one game. Games store these values."""

    HONEST = "honest"
    LYING = "lying"
    SLY = "sly"
    """Honest until it matters: it lies at 1 Will, and once either track is near its end."""


def claim_place(view: View, rng: Random, manner: Manner | None = None) -> Place | None:
    """What a player of this manner claims. One without a manner speaks only to help its team."""
    if not view.seat or not view.laid or view.tokens.creature:
        return None
    if manner is None:
        return _helpful(view, view.seat)
    matters = view.of(view.seat).will == 1 or min(view.rescue_left, view.assimilation_left) <= NEAR_THE_END
    if manner is Manner.HONEST or (manner is Manner.SLY and not matters):
        return view.laid[0]
    others = [place for place in view.hand if place not in view.blocked]
    return draw(others, [1.0] * len(others), rng) if others else None


def _helpful(view: View, seat: int) -> Place | None:
    """The Wreck or the Beach, if it is one of the River's two cards and a teammate may yet choose it too.

    Only one Hunted a round can use either, and the River's other card steps around a Creature that comes.
    Any other claim tells a careful Creature as much as it tells the team, or else tells nobody anything.
    """
    if view.of(seat).lays_two is not Place.RIVER or len(view.laid) < 2:
        return None
    choosing = [one.seat for one in view.hunted if one.seat != seat and not one.ready]
    wanted = {place for other in choosing for place in view.possible_places(other)}
    return max(wanted.intersection((Place.BEACH, Place.WRECK), view.laid), default=None)
