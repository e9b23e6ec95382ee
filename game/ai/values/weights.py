"""What Will, cards and the Marker are worth to the Hunted. The unit is one step of Assimilation."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from game.ai.memory import FIRST_HAND, Hand
from game.options import MAX_WILL
from game.places import PLACES, Place

LARGE_HAND = 6
"""Hands of this size and above share a column of `Values.standing`."""


class Values(Struct, frozen=True, cache_hash=True):
    """The worth of what a Hunted has at the moment of laying a card, with the end still far off."""

    standing: tuple[tuple[float, ...], ...]
    """The worth of Will and hand size together, indexed by each less one."""
    held: tuple[float, ...]
    """What each place adds while it is in hand."""
    owned: tuple[float, ...]
    """What each place adds while it is owned."""
    survival_card: float
    river: float
    """The worth of laying two cards and keeping one."""
    two_visits: float
    marker: float

    def ready(self, will: int, hand: Hand, owned: Hand) -> float:
        """The worth of laying a card from this hand."""
        worth = self.standing[will - 1][min(max(len(hand), 1), LARGE_HAND) - 1]
        for place, held, kept in zip(PLACES, self.held, self.owned, strict=True):
            if place in owned:
                worth += kept + held if place in hand else kept
        return worth

    def best_places(self, places: Iterable[Place], count: int) -> list[Place]:
        """The `count` places that are best to have in hand."""
        return sorted(places, key=lambda place: (-self.held[place - 1], place))[:count]


class Plan(Struct, frozen=True):
    """How a Hunted does best to begin a round, and what they then lay from."""

    worth: float
    will: int
    hand: Hand
    owned: Hand
    gives_up: bool = False


@lru_cache(maxsize=4096)
def plan(values: Values, will: int, hand: Hand, owned: Hand, loses_places: bool) -> Plan:
    """The best of going on, Resisting and Giving Up."""
    fresh = FIRST_HAND if loses_places else owned
    plans = []
    if hand:
        plans.append(Plan(values.ready(will, hand, owned), will, hand, owned))
    if will > 1 and owned - hand:
        larger = hand.union(values.best_places(owned - hand, 2))
        then = plan(values, will - 1, larger, owned, loses_places)
        if not then.gives_up:
            plans.append(Plan(then.worth, then.will, then.hand, owned))
    plans.append(Plan(values.ready(MAX_WILL, fresh, fresh) - 1, MAX_WILL, fresh, fresh, gives_up=True))
    return max(plans, key=lambda option: round(option.worth, 9))


def estimated_values(hunted: int) -> Values:
    """Untuned estimates: three Will are a collapse, and a hand of one is an easy catch."""
    # One Hunted's hand matters less in a crowd, where somebody is caught anyway.
    share = 0.5 + 0.5 / hunted
    hands = (-0.8, -0.35, -0.17, -0.07, 0.0, 0.05)
    return Values(
        standing=tuple(tuple(will + share * hand for hand in hands) for will in (-0.6, -0.3, 0.0)),
        held=(0.02, 0.05, 0.02, 0.04, 0.03, 0.07, 0.03, 0.08, 0.04, 0.02),
        owned=(0.0, 0.0, 0.0, 0.0, 0.0, 0.15, 0.08, 0.2, 0.12, 0.05),
        survival_card=0.2,
        river=0.2 * share,
        two_visits=0.2,
        marker=0.3,
    )
