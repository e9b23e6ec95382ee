"""What a careful player remembers, read back from the journal."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from game.claims import Shown, shown_by
from game.events import Event, Happened
from game.holdings import Holding, follow
from game.options import Options
from game.places import STARTING_PLACES, Place, Places, Token
from game.views import View

Hand = frozenset[Place]
FIRST_HAND: Hand = frozenset(STARTING_PLACES)


class HuntedAtLaying(Struct, frozen=True):
    """What everyone can see of one Hunted when they lay their card."""

    will: int
    hand: Hand
    owned: Hand
    lays_two: Place | None = None


class Situation(Struct, frozen=True, cache_hash=True):
    """The public facts on which a round's choice of places turns."""

    options: Options
    rescue_left: int
    assimilation_left: int
    marker: bool
    hunted: tuple[HuntedAtLaying, ...]
    blocked: Places = ()


class PastRound(Struct, frozen=True, cache_hash=True):
    number: int
    situation: Situation
    creature: Place | None
    """Where the Creature token was first placed."""
    places: tuple[Places, ...]
    """The cards that each Hunted turned up, from seat 1 on."""
    shown: tuple[Shown, ...]
    """What each one's claim is judged by."""


class Memory(Struct, frozen=True):
    rounds: tuple[PastRound, ...]
    """The finished rounds that came to a reveal."""
    piles: dict[int, set[Place]]
    """Each discard pile, as far as the viewer has seen it change."""


def recall(view: View) -> Memory:
    options = view.options
    seats = [Holding() for _ in range(options.players)]
    situation = Situation(options, options.rescue_start, options.assimilation_start, False, ())
    rounds: list[PastRound] = []
    revealed: list[Places] = []
    laying: list[Event] = []
    lays_two: dict[int | None, Place | None] = {}
    creature = None
    # The situation has no Hunted until Exploration ends, and does not change after that.
    for event in view.journal:
        follow(seats, event)
        match event.kind:
            case Happened.HUNTING_BEGAN:
                hunted = tuple(
                    HuntedAtLaying(held.will, held.owned - held.pile, held.owned, lays_two.pop(seat, None))
                    for seat, held in enumerate(seats[1:], 1)
                )
                situation = replace(situation, hunted=hunted)
            case Happened.TOKEN_PLACED if event.token is Token.CREATURE:
                creature = event.places[0]
            case Happened.TOKEN_PLACED if not situation.hunted:
                situation = replace(situation, blocked=event.places)
            case Happened.MARKER_PLACED if not situation.hunted:
                situation = replace(situation, marker=True)
            case Happened.ASSIMILATION_MOVED if not situation.hunted:
                situation = replace(situation, assimilation_left=event.left)
            case Happened.REVEALED:
                revealed.append(event.places)
                laying.append(event)
            case Happened.SWAPPED:
                laying.append(event)
            case Happened.POWER_USED if event.power is Place.RIVER or (
                event.power is Place.ARTEFACT and not options.edition.rules.artefact_moves
            ):
                lays_two[event.seat] = event.power
            case Happened.ROUND_ENDED if end := event.summary:
                if revealed:
                    shown = tuple(
                        shown_by(seat, laying, river=one.lays_two is Place.RIVER)
                        for seat, one in enumerate(situation.hunted, 1)
                    )
                    rounds.append(PastRound(event.round, situation, creature, tuple(revealed), shown))
                situation = Situation(options, end.rescue_left, end.assimilation_left, end.marker, ())
                creature, revealed, laying = None, [], []
    return Memory(tuple(rounds), {hunted.seat: seats[hunted.seat].pile for hunted in view.hunted})


def this_round(view: View) -> Iterator[Event]:
    """The events of the round so far, the latest first."""
    return takewhile(lambda event: event.round == view.round, reversed(view.journal))


def shown_in_hand(view: View) -> tuple[int | None, Places]:
    """Who has had to show Place cards from their hand this round, and which. Those were not laid."""
    for event in this_round(view):
        if event.kind is Happened.HAND_SHOWN:
            return event.seat, event.places
    return None, ()


def seen_in_hands(view: View) -> Hand:
    """The places that a Hunted has shown or discarded from their hand since this round's cards were laid."""
    seen: set[Place] = set()
    for event in this_round(view):
        if event.kind is Happened.HUNTING_BEGAN:
            return frozenset(seen)
        if event.kind in (Happened.HAND_SHOWN, Happened.DISCARDED):
            seen.update(event.places)
    return frozenset()
