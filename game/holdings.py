"""Who holds what, and what lies in each discard pile, as far as a journal tells."""

from dataclasses import dataclass, field

from game.cards import Card
from game.events import Event, Happened
from game.options import CREATURE, MAX_WILL
from game.places import STARTING_PLACES, Place


@dataclass(slots=True)
class Holding:
    """One seat's Will and cards. `pile` and `cards` lack whatever the journal's reader could not see."""

    will: int = MAX_WILL
    owned: frozenset[Place] = frozenset(STARTING_PLACES)
    pile: set[Place] = field(default_factory=set)
    pile_size: int = 0
    """Always right, even when some of the pile's cards were hidden."""
    cards: list[Card] = field(default_factory=list)
    card_count: int = 0
    """Always right, like `pile_size`."""

    @property
    def places(self) -> list[Place]:
        """The Place cards in hand or on the table."""
        return sorted(self.owned - self.pile)

    @property
    def choices(self) -> int:
        """How many Place cards are in hand or on the table."""
        return len(self.owned) - self.pile_size


def follow(seats: list[Holding], event: Event) -> None:
    """Bring the holdings, one for each seat from the Creature's on, up to date with the next event."""
    if event.summary:
        for visit in event.summary.visits:
            if not visit.returned:
                seats[visit.seat].pile.add(visit.card)
                seats[visit.seat].pile_size += 1
    if event.seat is None:
        return
    held = seats[event.seat]
    match event.kind:
        case Happened.REVEALED:
            # A card that turns up is not in the pile, even if it left the pile unseen.
            held.pile.difference_update(event.places)
        case Happened.TOOK_BACK:
            held.pile.difference_update(event.places)
            held.pile_size -= event.count
        case Happened.DISCARDED:
            held.pile.update(event.places)
            held.pile_size += event.count
        case Happened.SWAPPED:
            held.pile.symmetric_difference_update(event.places)
        case Happened.WILL_LOST | Happened.WILL_GAINED:
            held.will = event.left
        case Happened.GAVE_UP | Happened.COLLAPSED:
            held.owned = held.owned.difference(event.places)
            held.will, held.pile, held.pile_size = event.left, set(), 0
        case Happened.PLACE_GAINED if event.place:
            held.owned |= {event.place}
        case Happened.DREW:
            held.cards += event.cards
            held.card_count += event.count
        case Happened.CARD_PLAYED:
            held.cards = [card for card in held.cards if card is not event.card]
            held.card_count -= 1
        case Happened.SURVIVAL_DISCARDED | Happened.HUNT_CARDS_LOST:
            loser = seats[CREATURE] if event.kind is Happened.HUNT_CARDS_LOST else held
            loser.cards = [card for card in loser.cards if card not in event.cards]
            loser.card_count -= len(event.cards)
