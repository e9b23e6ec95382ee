"""Table talk: when a claim lapses, and whether it was true. A claim changes no rule."""

from collections.abc import Iterable

from msgspec import Struct

from game.events import Event, Happened
from game.places import Place, Places


class Claim(Struct, frozen=True, array_like=True):
    """A Hunted has told the table, truly or not, that they are going to `place` in this round."""

    round: int
    seat: int
    place: Place

    def lapses_at(self, event: Event) -> bool:
        """Whether the event withdraws the claim: the laid cards came back, or Giving Up lost the place."""
        lost = event.kind is Happened.GAVE_UP and event.seat == self.seat and self.place in event.places
        return event.round == self.round and (lost or event.kind is Happened.LAID_CARDS_RETURNED)


class Shown(Struct, frozen=True):
    """The cards that the table has seen one Hunted lay in a round, with any that Vortex swapped."""

    places: Places
    complete: bool
    """False if the River, or a swap under Smokescreen, took a laid card away without showing it."""

    def verdict(self, claimed: Place) -> bool | None:
        """Whether a claim was true, or None if the table cannot tell."""
        return claimed in self.places if claimed in self.places or self.complete else None


def shown_by(seat: int, events: Iterable[Event], *, river: bool) -> Shown:
    """From the events of a round that came to a reveal. `river` says that its power was in force."""
    places: list[Place] = []
    complete = not river
    for event in events:
        if event.seat == seat and event.kind is Happened.REVEALED:
            places += event.places
        elif event.seat == seat and event.kind is Happened.SWAPPED:
            if event.public and not event.twin:
                places.append(event.places[0])
            else:
                complete = False
    return Shown(tuple(places), complete)
