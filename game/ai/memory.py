"""What a careful player remembers, read back from the journal."""

from msgspec import Struct

from game.cards import Card
from game.events import Event, Happened
from game.places import STARTING_PLACES, Place, Places, Token
from game.views import View

Hand = frozenset[Place]
FIRST_HAND: Hand = frozenset(STARTING_PLACES)


class PlaceChoice(Struct, frozen=True):
    """Where a Hunted went, and what they could be seen to choose from."""

    seat: int
    hand: Hand
    owned: Hand
    places: Places


class RoundChoices(Struct, frozen=True):
    marker: bool
    creature: Place | None
    """Where the Creature token was first placed."""
    choices: tuple[PlaceChoice, ...]


class Memory(Struct, frozen=True):
    rounds: tuple[RoundChoices, ...]
    """The finished rounds."""
    piles: dict[int, set[Place]]
    """Each discard pile, but for what Smokescreen has hidden."""


_TELLING = frozenset(
    {
        *(Happened.TOOK_BACK, Happened.DISCARDED, Happened.SWAPPED, Happened.GAVE_UP, Happened.COLLAPSED),
        *(Happened.PLACE_GAINED, Happened.REVEALED, Happened.TOKEN_PLACED, Happened.ROUND_ENDED),
    }
)


def recall(view: View) -> Memory:
    owned = {hunted.seat: FIRST_HAND for hunted in view.hunted}
    piles: dict[int, set[Place]] = {seat: set() for seat in owned}
    rounds: list[RoundChoices] = []
    choices: list[PlaceChoice] = []
    marker, creature = False, None
    for event in [event for event in view.journal if event.kind in _TELLING]:
        if event.summary:
            for visit in event.summary.visits:
                if not visit.returned:
                    piles[visit.seat].add(visit.card)
            rounds.append(RoundChoices(marker, creature, tuple(choices)))
            marker, creature, choices = event.summary.marker, None, []
        elif event.token is Token.CREATURE:
            creature = event.places[0]
        elif seat := event.seat:
            if event.kind is Happened.REVEALED:
                # A card that turns up was not in the pile, whatever Smokescreen made it seem.
                piles[seat].difference_update(event.places)
                choices.append(PlaceChoice(seat, owned[seat] - piles[seat], owned[seat], event.places))
            else:
                owned[seat] = _follow(event, owned[seat], piles[seat])
    return Memory(tuple(rounds), piles)


def _follow(event: Event, owned: Hand, pile: set[Place]) -> Hand:
    """Bring the pile up to date, and return the places owned afterwards."""
    match event.kind:
        case Happened.TOOK_BACK:
            pile.difference_update(event.places)
        case Happened.DISCARDED:
            pile.update(event.places)
        case Happened.SWAPPED:
            pile.symmetric_difference_update(event.places)
        case Happened.GAVE_UP | Happened.COLLAPSED:
            pile.clear()
            return owned.difference(event.places)
        case Happened.PLACE_GAINED if event.place:
            return owned | {event.place}
    return owned


def shown_in_hand(view: View) -> tuple[int | None, Places]:
    """Whose cards Phobia has shown this round, and which: those were not laid."""
    if view.in_effect(Card.PHOBIA):
        for event in reversed(view.journal):
            if event.kind is Happened.HAND_SHOWN and event.round == view.round:
                return event.seat, event.places
    return None, ()
