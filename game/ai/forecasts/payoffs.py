"""The round as a guessing game: what each place offers each Hunted, free, caught or struck.

It is built from public facts alone, so both sides reason about the same game.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from game.ai.memory import Hand, HuntedAtLaying, Situation
from game.ai.values.board import best_use
from game.ai.values.judge import SHARED, Inventory, Judge
from game.ai.values.weights import Plan, Values
from game.cards import Phase, Played
from game.places import PLACES, RESERVE_PLACES, Place, Places, Token, Tokens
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
    spread: PerPlace = (1.0,) * len(PLACES)
    """Scales the chance that anybody is on a place. It is below 1 where the Hunted arrive together."""
    together: float = 0.0
    """The chance that the Hunted gather on one place."""


Mixes = Sequence[Sequence[float]]
"""For each explorer, the chance of each of its prospects."""


class Stakes(Struct, frozen=True):
    """What Hunted who choose independently can expect of a round."""

    gain: float
    """Their worth if no token finds anybody."""
    creature: list[float]
    """What the Creature token would take from that, on each place."""
    second: list[float]
    """The same for the Artemia token."""
    presence: list[float]
    """The chance that anybody is on each place."""


def stakes(payoffs: Payoffs, mixes: Mixes) -> Stakes:
    gain, first, second = 0.0, [0.0] * len(PLACES), [0.0] * len(PLACES)
    empty, uncaught = [1.0] * len(PLACES), [1.0] * len(PLACES)
    for explorer, mix in zip(payoffs.explorers, mixes, strict=True):
        for prospect, share in zip(explorer.prospects, mix, strict=True):
            if not share:
                continue
            at, chance = prospect.place - 1, min(1.0, share * explorer.visits)
            gain += share * prospect.free
            empty[at] *= 1 - chance
            if not explorer.has_river:
                uncaught[at] *= 1 - chance
                first[at] += chance * (prospect.free - prospect.caught)
                second[at] += chance * (prospect.free - prospect.struck)
            if prospect.place is Place.LAIR:
                first = [taken - chance * copy for taken, copy in zip(first, explorer.copies, strict=True)]
    for at, shared in enumerate(payoffs.shared):
        gain += shared * (1 - empty[at])
        first[at] += (shared + 1) * (1 - uncaught[at])
        second[at] += shared * (1 - uncaught[at])
    return Stakes(gain, first, second, [1 - chance for chance in empty])


def situation_of(judge: Judge) -> Situation:
    """This round's situation, once everyone has done with Resisting and Giving Up."""
    view, hunted = judge.view, []
    for one in view.hunted:
        start: Inventory | Plan = judge.inventories[one.seat]
        if not one.ready and one.seat != view.seat:
            start = judge.plan(max(start.will, 1), start.hand, start.owned)
        hunted.append(HuntedAtLaying(start.will, start.hand, start.owned, one.lays_two))
    tracks = view.rescue_left, view.assimilation_left
    return Situation(view.options, *tracks, view.marker, tuple(hunted), view.blocked)


def payoffs_of(judge: Judge) -> Payoffs:
    early = [one for one in judge.view.played if one.effect.rules.lasting.no_survival_cards]
    return payoffs_in(situation_of(judge), judge.values, *early)


def _public_view(situation: Situation, played: tuple[Played, ...]) -> View:
    """A view that shows the situation and nothing else."""
    options, hunted = situation.options, []
    for seat, one in enumerate(situation.hunted, 1):
        owned, pile = tuple(sorted(one.owned)), tuple(sorted(one.owned - one.hand))
        hunted.append(
            HuntedView(seat, one.will, owned, pile, 0, 0, 0, 0, True, 0, one.lays_two, None, (), False)
        )
    copies = options.edition.rules.reserve_copies[len(hunted) - 1]
    return View(
        seat=None,
        options=options,
        round=0,
        phase=Phase.EXPLORATION,
        exploration=0,
        rescue_left=situation.rescue_left,
        assimilation_left=situation.assimilation_left,
        winner=None,
        artemia_free=options.side.frees_artemia(situation.rescue_left),
        marker=situation.marker,
        reserve=tuple(p for p in RESERVE_PLACES if sum(p in one.owned for one in hunted) < copies),
        tokens=Tokens(),
        hunted=tuple(hunted),
        played=played,
        blocked=situation.blocked,
        ineffective=(),
        used=(),
        hunt_size=0,
        hunt_plays_left=0,
        hunt_deck_size=0,
        survival_deck_size=0,
        hunt_discards=(),
        survival_discards=(),
        waiting=(),
        window=None,
        journal=(),
    )


@lru_cache(maxsize=64)
def payoffs_in(situation: Situation, values: Values, *played: Played) -> Payoffs:
    table = _public_view(situation, played)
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
