"""Who held what, worked out again from the journal."""

from dataclasses import dataclass, field

from game import MAX_WILL, PLACES, Card, Event, Happened, Place


@dataclass
class Holding:
    """One seat's cards. From the public journal only `will`, `owned` and `choices` can be trusted."""

    will: int = MAX_WILL
    owned: set[Place] = field(default_factory=lambda: set(PLACES[:5]))
    pile: set[Place] = field(default_factory=set)
    pile_size: int = 0
    """Kept apart from `pile`, whose cards Smokescreen hides."""
    cards: list[Card] = field(default_factory=list)

    @property
    def places(self) -> list[Place]:
        """The Place cards in hand or on the table."""
        return sorted(self.owned - self.pile)

    @property
    def choices(self) -> int:
        return len(self.owned) - self.pile_size


def follow(seats: list[Holding], event: Event) -> None:
    """Bring every seat's holding up to date with the next event."""
    if event.summary:
        for visit in event.summary.visits:
            if not visit.returned:
                seats[visit.seat].pile.add(visit.card)
                seats[visit.seat].pile_size += 1
    if event.seat is None:
        return
    held = seats[event.seat]
    match event.kind:
        case Happened.WILL_LOST | Happened.WILL_GAINED:
            held.will = event.left
        case Happened.GAVE_UP | Happened.COLLAPSED:
            held.owned -= set(event.places)
            held.will, held.pile, held.pile_size = event.left, set(), 0
        case Happened.PLACE_GAINED if event.place:
            held.owned.add(event.place)
        case Happened.DISCARDED:
            held.pile |= set(event.places)
            held.pile_size += event.count
        case Happened.TOOK_BACK:
            held.pile -= set(event.places)
            held.pile_size -= event.count
        case Happened.SWAPPED:
            held.pile ^= set(event.places)
        case Happened.DREW:
            held.cards += event.cards
        case Happened.CARD_PLAYED:
            held.cards = [card for card in held.cards if card is not event.card]
        case Happened.SURVIVAL_DISCARDED | Happened.HUNT_CARDS_LOST:
            loser = seats[0] if event.kind is Happened.HUNT_CARDS_LOST else held
            loser.cards = [card for card in loser.cards if card not in event.cards]
