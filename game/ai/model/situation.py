"""A position as the model sees it: between two rounds, or before the Creature has placed its token."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from game.cards import Cards, Phase
from game.cards.playing import hunt_plays_left
from game.events import Happened
from game.options import CREATURE, HUNT_HAND, MAX_WILL, Options
from game.places import STARTING_PLACES, Place, Places
from game.state import Game, Seat

Hand = frozenset[Place]
FIRST_HAND: Hand = frozenset(STARTING_PLACES)
Known = Mapping[int, Cards]
"""The seats whose cards are seen, each with those cards."""


class Inventory(Struct, frozen=True, array_like=True):
    """What one Hunted has. A card that lies face down counts as in hand."""

    will: int = MAX_WILL
    hand: Hand = FIRST_HAND
    owned: Hand = FIRST_HAND
    lays_two: Place | None = None
    card_count: int = 1
    cards: Cards | None = None
    """Their Survival cards, or None if they are unseen. One that is yet to be drawn is only counted."""
    ready: bool = False
    """They are done with Resisting, and have laid."""
    barred: Hand = frozenset()
    """The cards in hand that cannot be laid in this round, or that were shown not to be."""
    has_played: bool = False
    """They have played their Survival card for this round."""
    named: bool = False
    """A Hunt card has named them."""

    @property
    def hiding(self) -> Hand:
        """Where they could be going."""
        return self.hand - self.barred if self.barred else self.hand


class Stage(StrEnum):
    """How far the Creature is with its round."""

    PREPARING = "preparing"
    READY = "ready"
    """It will play no card in Exploration."""
    AIMING = "aiming"
    """It will play no more cards before it places its tokens."""


class Situation(Struct, frozen=True, array_like=True, cache_hash=True):
    options: Options
    rescue_left: int
    assimilation_left: int
    marker: bool
    hunted: tuple[Inventory, ...]
    blocked: Places = ()
    in_force: Cards = ()
    """What the cards of this round act as."""
    stage: Stage = Stage.PREPARING
    hunt_plays_left: int = 1
    hunt_count: int = HUNT_HAND
    hunt_cards: Cards | None = None
    """The Creature's cards, in the same way as an `Inventory` has its own."""


def opening(options: Options) -> Situation:
    hunted = (Inventory(),) * (options.players - 1)
    return Situation(options, options.rescue_start, options.assimilation_start, False, hunted)


def unseen(situation: Situation) -> Situation:
    """The situation for someone who sees nobody's Hunt or Survival cards."""
    hunted = tuple(replace(one, cards=None) for one in situation.hunted)
    return replace(situation, hunted=hunted, hunt_cards=None)


def situation_of(game: Game, known: Known, *, aiming: bool = False) -> Situation:
    """The game for someone who sees these cards.

    Once the tokens are down, it is the situation in which the next round would begin if nothing more
    happened in this one.
    """
    tracks = game.options, game.rescue_left, game.assimilation_left, game.marker
    creature = game.creature
    hunt_cards = _seen(creature, known)
    if game.tokens.creature:
        hunted = tuple([_inventory(seat, seat.pending, known) for seat in game.hunted])
        return Situation(*tracks, hunted, hunt_cards=hunt_cards)
    plays = hunt_plays_left(game)
    return Situation(
        *tracks,
        tuple([_laying(game, seat, known) for seat in game.hunted]),
        game.blocked,
        tuple([played.effect for played in game.played]),
        Stage.AIMING if aiming else Stage.READY if creature.ready or not plays else Stage.PREPARING,
        plays,
        len(creature.cards),
        hunt_cards,
    )


def _seen(seat: Seat, known: Known) -> Cards | None:
    if seat.number not in known:
        return None
    return tuple([card for card in known[seat.number] if card in seat.cards])


def _inventory(seat: Seat, lays_two: Place | None, known: Known) -> Inventory:
    hand = frozenset(seat.hand + seat.laid)
    return Inventory(
        max(1, seat.will),
        hand - {seat.chosen} if seat.chosen else hand,
        hand.union(seat.discards, seat.on_table),
        lays_two,
        len(seat.cards),
        _seen(seat, known),
    )


def _laying(game: Game, seat: Seat, known: Known) -> Inventory:
    did_without_second = seat.ready and len(seat.laid) == 1
    held = _inventory(seat, None if did_without_second else seat.lays_two, known)
    if not seat.ready and not game.played:
        return held
    barred = held.hand.intersection(game.blocked)
    if game.phase is Phase.HUNTING:
        for event in takewhile(lambda event: event.round == game.round, reversed(game.journal)):
            if event.kind is Happened.HAND_SHOWN and event.seat == seat.number:
                barred |= held.hand.intersection(event.places)
    return Inventory(
        *(held.will, held.hand, held.owned, held.lays_two, held.card_count, held.cards, seat.ready, barred),
        any(played.seat == seat.number for played in game.played),
        any(played.seat == CREATURE and played.target == seat.number for played in game.played),
    )
