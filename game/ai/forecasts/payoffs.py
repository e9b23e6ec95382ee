"""The round as a guessing game: what each place offers each Hunted, free, caught or struck.

It is built from public facts alone, so both sides reason about the same game.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.ai.memory import Hand
from game.ai.values.board import best_use
from game.ai.values.judge import SHARED, Inventory, Judge
from game.ai.values.weights import Values
from game.cards import Phase
from game.places import PLACES, Place, Places, Token, Tokens
from game.views import HuntedView, View

PerPlace = tuple[float, ...]
"""A number for each place, from the Lair on."""

CHANCE_OF_A_CARD_TOKEN = 0.5
"""How often a Hunt card brings a second token, for as long as the track does not."""


class Prospect(Struct, frozen=True):
    """A Hunted's worth at the end of the round, after one place."""

    place: Place
    free: float
    """The worth if no token is there, leaving out the powers that only one Hunted can use."""
    idle: float
    """The worth if the place is ineffective."""
    caught: float
    struck: float
    inventory: Inventory
    """What the Hunted has left with this card laid."""


class Explorer(Struct, frozen=True):
    """One Hunted, about to lay a card."""

    seat: int
    prospects: tuple[Prospect, ...]
    copies: PerPlace
    """What the Lair adds with the Creature on each place."""
    has_river: bool
    """Lays two cards for the River, and so will step around the Creature."""
    visits: int
    owned: Hand

    @property
    def places(self) -> Places:
        return tuple(prospect.place for prospect in self.prospects)


class Payoffs(Struct, frozen=True, cache_hash=True):
    explorers: tuple[Explorer, ...]
    shared: PerPlace
    """What the first Hunted to use a place gains for all."""
    second_token: float
    """The chance that the Creature has a second token."""


class Forecast(Struct, frozen=True):
    """The chances that a player gives to everyone's choices, its own included."""

    payoffs: Payoffs
    hunted: tuple[tuple[float, ...], ...]
    """For each explorer, the chance of each of its prospects."""
    creature: PerPlace
    second: PerPlace
    """Where a second token goes, if there is one."""
    by_habit: bool = False
    """It rests mostly on a habit of the other side."""


def payoffs_of(judge: Judge) -> Payoffs:
    """The game that will be played once everyone has done with Resisting and Giving Up."""
    view = judge.view
    # All else is blanked, so that every seat's decision in a round finds the same entry in the cache.
    table = replace(
        view,
        seat=None,
        prompt=None,
        hand=(),
        laid=(),
        cards=(),
        draft=None,
        journal=(),
        phase=Phase.EXPLORATION,
        waiting=(),
        window=None,
        tokens=Tokens(),
        ineffective=(),
        hunt_size=0,
        hunt_plays_left=0,
        survival_discards=(),
        played=tuple(played for played in view.played if played.effect.rules.lasting.no_survival_cards),
        hunted=tuple(_about_to_lay(judge, hunted) for hunted in view.hunted),
    )
    return _payoffs(table, judge.values)


def _about_to_lay(judge: Judge, hunted: HuntedView) -> HuntedView:
    inventory = judge.inventories[hunted.seat]
    will, hand, owned = inventory.will, inventory.hand, inventory.owned
    if not hunted.ready and hunted.seat != judge.view.seat:
        plan = judge.plan(max(will, 1), hand, owned)
        will, hand, owned = plan.will, plan.hand, plan.owned
    pile = tuple(sorted(owned - hand))
    return HuntedView(
        hunted.seat, will, tuple(sorted(owned)), pile, 0, 0, 0, 0, True, 0, hunted.lays_two, None, (), False
    )


@lru_cache(maxsize=16)
def _payoffs(table: View, values: Values) -> Payoffs:
    judge = Judge(table, values)
    explorers = tuple(_explorer(judge, hunted) for hunted in table.hunted)
    shared = []
    for place in PLACES:
        # Whoever uses a shared power forgoes taking a card back.
        forgone = [p.free - p.idle for e in explorers for p in e.prospects if p.place is place]
        gain = judge.shared_gain(place) - sum(forgone) / len(forgone) if forgone and place in SHARED else 0.0
        shared.append(max(0.0, gain))
    certain = table.artemia_free or any(played.effect.token is Token.ARTEMIA for played in table.played)
    return Payoffs(explorers, tuple(shared), 1.0 if certain else CHANCE_OF_A_CARD_TOKEN)


def _explorer(judge: Judge, hunted: HuntedView) -> Explorer:
    whole = judge.inventories[hunted.seat]
    places = sorted(whole.hand.difference(judge.view.blocked) or whole.owned.difference(judge.view.blocked))
    prospects = []
    copies = (0.0,) * len(PLACES)
    for place in places:
        inventory = whole.without(place)
        free = best_use(judge, inventory, place, (place,), list(SHARED))
        idle, struck = judge.worth(inventory), judge.worth(inventory, lose=1)
        prospects.append(Prospect(place, free, idle, judge.caught(inventory, place), struck, inventory))
        if place is Place.LAIR:
            copies = tuple(
                max(0.0, judge.power(inventory, place, power) - free) if judge.can_copy(power) else 0.0
                for power in PLACES
            )
    has_river = hunted.lays_two is Place.RIVER and len(places) > 1
    visits = 2 if hunted.lays_two is Place.ARTEFACT and len(places) > 1 else 1
    return Explorer(hunted.seat, tuple(prospects), copies, has_river, visits, whole.owned)
