"""What a careful player remembers, read back from the journal."""

from itertools import takewhile

from msgspec import Struct

from game.events import Happened
from game.holdings import Holding, follow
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
    """Each discard pile, as far as the viewer has seen it change."""


def recall(view: View) -> Memory:
    seats = [Holding() for _ in range(view.options.players)]
    rounds: list[RoundChoices] = []
    choices: list[PlaceChoice] = []
    marker, creature = False, None
    for event in view.journal:
        follow(seats, event)
        if event.summary:
            rounds.append(RoundChoices(marker, creature, tuple(choices)))
            marker, creature, choices = event.summary.marker, None, []
        elif event.kind is Happened.TOKEN_PLACED and event.token is Token.CREATURE:
            creature = event.places[0]
        elif event.kind is Happened.REVEALED and event.seat:
            held = seats[event.seat]
            choices.append(PlaceChoice(event.seat, held.owned - held.pile, held.owned, event.places))
    return Memory(tuple(rounds), {hunted.seat: seats[hunted.seat].pile for hunted in view.hunted})


def shown_in_hand(view: View) -> tuple[int | None, Places]:
    """Who has had to show Place cards from their hand this round, and which. Those were not laid."""
    for event in takewhile(lambda event: event.round == view.round, reversed(view.journal)):
        if event.kind is Happened.HAND_SHOWN:
            return event.seat, event.places
    return None, ()
