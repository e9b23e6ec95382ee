"""What a careful player remembers, read back from the journal."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from game.ai.model.situation import Hand, Inventory, Situation, opening, unseen
from game.cards import Cards
from game.claims import Shown, shown_by
from game.events import Event, Happened
from game.holdings import Holding, follow
from game.options import CREATURE, Options
from game.places import Place, Places, Token
from game.views import View


class PastRound(Struct, frozen=True, cache_hash=True):
    number: int
    situation: Situation
    """The public facts when the cards were laid."""
    creature: Place | None
    """Where the Creature token was first placed."""
    places: tuple[Places, ...]
    """The cards that each Hunted turned up, from seat 1 on."""
    shown: tuple[Shown, ...]
    """What each one's claim is judged by."""


class Memory(Struct, frozen=True):
    rounds: tuple[PastRound, ...]
    """The finished rounds that came to a reveal."""
    openings: tuple[Situation, ...]
    """How each round began, with the cards that the journal's reader knew."""
    piles: dict[int, set[Place]]
    """Each discard pile, as far as the reader has seen it change."""


def recall(options: Options, journal: Iterable[Event]) -> Memory:
    seats = [Holding() for _ in range(options.players)]
    openings = [opening(options)]
    situation = replace(openings[0], hunted=())
    rounds: list[PastRound] = []
    revealed: list[Places] = []
    laying: list[Event] = []
    lays_two: dict[int | None, Place | None] = {}
    creature, hunt_plays = None, 1

    def inventories() -> tuple[Inventory, ...]:
        return tuple(_inventory(held, lays_two.get(seat)) for seat, held in enumerate(seats[1:], 1))

    # The situation has no Hunted until Exploration ends, and does not change after that.
    for event in journal:
        follow(seats, event)
        match event.kind:
            case Happened.HUNTING_BEGAN:
                situation = unseen(replace(situation, hunted=inventories()))
                lays_two.clear()
            case Happened.TOKEN_PLACED if event.token is Token.CREATURE:
                creature = event.places[0]
            case Happened.TOKEN_PLACED if not situation.hunted:
                situation = replace(situation, blocked=event.places)
            case Happened.MARKER_PLACED if not situation.hunted:
                situation = replace(situation, marker=True)
            case Happened.ASSIMILATION_MOVED if not situation.hunted:
                situation = replace(situation, assimilation_left=event.left)
            case Happened.CARD_PLAYED if event.card:
                hunt_plays += (*event.cards, event.card)[0].rules.lasting.next_hunt_cards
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
                if end.rescue_left and end.assimilation_left:
                    hunted, cards = inventories(), _seen(seats[CREATURE])
                    openings.append(
                        replace(situation, hunted=hunted, hunt_plays_left=hunt_plays, hunt_cards=cards)
                    )
                creature, revealed, laying, hunt_plays = None, [], [], 1
    piles = {seat: held.pile for seat, held in enumerate(seats)}
    return Memory(tuple(rounds), tuple(openings), piles)


def likely_pile(places: Iterable[Place], seen: set[Place], size: int) -> Places:
    """A pile that may have changed unseen. The highest cards are taken to have gone back first."""
    return tuple(sorted(sorted(places, key=lambda place: (place not in seen, place))[:size]))


def _inventory(held: Holding, lays_two: Place | None) -> Inventory:
    hand = held.owned.difference(likely_pile(held.owned, held.pile, held.pile_size))
    return Inventory(held.will, hand, held.owned, lays_two, held.card_count, _seen(held))


def _seen(held: Holding) -> Cards | None:
    return tuple(held.cards) if len(held.cards) == held.card_count else None


def this_round(view: View) -> Iterator[Event]:
    """The events of the round so far, the latest first."""
    return takewhile(lambda event: event.round == view.round, reversed(view.journal))


def seen_in_hands(view: View) -> Hand:
    """The places that a Hunted has shown or discarded from their hand since this round's cards were laid."""
    seen: set[Place] = set()
    for event in this_round(view):
        if event.kind is Happened.HUNTING_BEGAN:
            return frozenset(seen)
        if event.kind in (Happened.HAND_SHOWN, Happened.DISCARDED):
            seen.update(event.places)
    return frozenset()
