"""Guessing by rule of thumb: useful places draw the Hunted, and the Creature goes where they are drawn."""

from collections.abc import Iterable, Sequence

from game.ai.forecasts.payoffs import Forecast, Payoffs
from game.ai.mixing import shares
from game.ai.model.situation import Hand
from game.places import PLACES, Place


def appeal(place: Place, hand_size: int, owned: Hand, marker: bool) -> float:
    """How useful a place looks at a glance, from 1 to 4."""
    pile = len(owned) - hand_size
    match place:
        case Place.LAIR:
            return 1.5 if pile > 1 else 1.0
        case Place.JUNGLE:
            return 2.5 if pile else 1.5
        case Place.SWAMP:
            return 1.5 + min(pile, 2)
        case Place.RIVER:
            return 2.0 if hand_size > 2 else 1.0
        case Place.BEACH:
            return 3.5 if marker else 2.0
        case Place.ROVER:
            return max(1.0, 3.0 - 0.75 * (len(owned) - 5))
        case Place.WRECK:
            return 4.0
    return 1.5 if place is Place.ARTEFACT else 2.0


def leanings(places: Sequence[Place], owned: Hand, marker: bool, keenness: float = 1.0) -> list[float]:
    """A Hunted's chances over these places. The keener they are, the more they favour the best."""
    return shares([appeal(place, len(places), owned, marker) ** keenness for place in places])


def crowd(hands: Iterable[tuple[Sequence[Place], Hand]], marker: bool) -> list[float]:
    """How many Hunted to expect on each place, given each one's hand and owned places."""
    expected = [0.0] * len(PLACES)
    for places, owned in hands:
        for place, chance in zip(places, leanings(places, owned, marker), strict=True):
            expected[place - 1] += chance
    return expected


def sound_forecast(payoffs: Payoffs, marker: bool) -> Forecast:
    """The Hunted go by usefulness but vary; the Creature counts cards and favours the crowded places."""
    catchable = [explorer for explorer in payoffs.explorers if not explorer.has_river] or payoffs.explorers
    expected = crowd([(explorer.places, explorer.owned) for explorer in catchable], marker)
    creature = tuple(shares([count**2 for count in expected]))
    hunted = tuple(tuple(leanings(explorer.places, explorer.owned, marker)) for explorer in payoffs.explorers)
    return Forecast(payoffs, hunted, creature, creature)


def naive_forecast(payoffs: Payoffs, marker: bool) -> Forecast:
    """The Hunted are too fond of the best place; the Creature tries anywhere that somebody could be."""
    possible = {place for explorer in payoffs.explorers for place in explorer.places}
    creature = tuple(shares([float(place in possible) for place in PLACES]))
    hunted = tuple(tuple(leanings(e.places, e.owned, marker, keenness=4)) for e in payoffs.explorers)
    return Forecast(payoffs, hunted, creature, creature)
