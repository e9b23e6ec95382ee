"""The whole of a game, secrets included, as data that can be saved at any pause.

Stored games are read by position. Add new fields at the end with a default, never reorder them, and
never change an enum's value.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from game.actions import Action
from game.cards import Card, Cards, Phase, Played
from game.events import Cause, Event
from game.options import CREATURE, MAX_WILL, EditionRules, Options, Pace, Team
from game.places import Place, Places, Tokens, Visit
from game.prompts import Ask

T = TypeVar("T")

LAST_STEP = 5
"""Of Reckoning."""


class Why(Struct, frozen=True, array_like=True):
    """The reason that an event or a question carries."""

    cause: Cause | None = None
    card: Card | None = None
    power: Place | None = None


NO_REASON = Why()


def by_card(card: Card) -> Why:
    return Why(Cause.CARD, card=card)


def by_power(power: Place) -> Why:
    return Why(Cause.POWER, power=power)


class Question(Struct, frozen=True, array_like=True):
    """An open prompt without its options, which are worked out from the game whenever they are needed."""

    kind: Ask
    why: Why = NO_REASON
    left: int = 1
    window: bool = False
    played: Place | None = None
    """The card of the visit in question."""
    picked: Places = ()
    drawn: Cards = ()
    """The Shelter's cards, until one is kept."""


class Task(StrEnum):
    EXPLORE = "explore"
    BEGIN_HUNT = "begin_hunt"
    PLACE_TOKENS = "place_tokens"
    VORTEX_WINDOW = "vortex_window"
    AFTER_VORTEX = "after_vortex"
    RIVER = "river"
    REVEAL = "reveal"
    REACTIONS = "reactions"
    RECKON = "reckon"
    OFFER_DRAWN = "offer_drawn"
    END_WINDOW = "end_window"
    END_ROUND = "end_round"


class Step(Struct, frozen=True, array_like=True):
    """Work still to do in this round."""

    task: Task
    seat: int = CREATURE
    card: Card | None = None


class Seat(Struct, array_like=True):
    """One player. The Creature has no use for the fields from `will` on."""

    number: int
    cards: Cards = ()
    question: Question | None = None
    asked: int = 0
    """Questions so far, and so the id of the open one."""
    ready: bool = False
    passed: bool = False
    """In the open window."""
    will: int = MAX_WILL
    hand: Places = ()
    discards: Places = ()
    """In rising order, like the hand, so that the order gives nothing away."""
    laid: Places = ()
    visits: tuple[Visit, ...] = ()
    lays_two: Place | None = None
    pending: Place | None = None
    resisted: int = 0
    chosen: Place | None = None
    """The secret pick for Forbidden Zone, still in hand."""
    suffered: Cards = ()
    """The Target's cards that have struck this round, each once at most (ruling 23)."""
    reckoned: int = 0
    """The last of Reckoning's steps 3 to 5 that is done."""

    @property
    def on_table(self) -> Places:
        """The played Place cards that have turned up and not returned to hand."""
        return tuple([visit.card for visit in self.visits if not visit.returned])

    @property
    def owned(self) -> Places:
        return tuple(sorted((*self.hand, *self.discards, *self.laid, *self.on_table)))

    @property
    def finished(self) -> bool:
        return self.reckoned == LAST_STEP

    def visit(self, card: Place | None) -> Visit:
        return next(visit for visit in self.visits if visit.card == card)

    def ask(self, question: Question) -> None:
        self.question = question
        self.asked += 1


class Game(Struct, array_like=True):
    """The working copy that the rules change within one `reduce`. Every field is itself immutable."""

    options: Options
    seed: bytes
    """The secret behind all chance, 16 bytes."""
    seats: tuple[Seat, ...]
    rescue_left: int
    assimilation_left: int
    reserve: Places
    journal: tuple[Event, ...] = ()
    """In a working copy, only the events since it was thawed."""
    rolls: int = 0
    hunt_deck: Cards = ()
    """Top first, as is the Survival deck. Discards have their top last."""
    hunt_discards: Cards = ()
    survival_deck: Cards = ()
    survival_discards: Cards = ()
    marker: bool = False
    winner: Team | None = None
    round: int = 1
    exploration: int = 0
    phase: Phase = Phase.EXPLORATION
    agenda: tuple[Step, ...] = ()
    played: tuple[Played, ...] = ()
    """This round's cards: the one record of every lasting effect."""
    hunt_limit: int = 1
    tokens: Tokens = Tokens()
    draft: Tokens | None = None
    blocked: Places = ()
    used: Places = ()

    @property
    def rules(self) -> EditionRules:
        return self.options.edition.rules

    @property
    def strict(self) -> bool:
        return self.options.pace is Pace.STRICT

    @property
    def creature(self) -> Seat:
        return self.seats[CREATURE]

    @property
    def hunted(self) -> tuple[Seat, ...]:
        return self.seats[1:]

    def played_by(self, seat: Seat) -> Cards:
        """What the seat's cards of this round act as."""
        if not self.played:
            return ()
        return tuple([played.effect for played in self.played if played.seat == seat.number])

    def do_next(self, step: Step) -> None:
        self.agenda = (step, *self.agenda)


# The frozen forms are subclasses, so that the code that only reads a game serves both without a copy.
# msgspec allows that; mypy applies the stricter rule of dataclasses.
class FrozenSeat(Seat, frozen=True):  # type: ignore[misc]
    pass


class State(Game, frozen=True):  # type: ignore[misc]
    """A game at a pause. It holds every secret: show only views of it."""

    seats: tuple[FrozenSeat, ...]


def copy(game: Game) -> Game:
    """A working copy, which shares nothing that the rules change."""
    game = Game(*astuple(game))
    game.seats = tuple([Seat(*astuple(seat)) for seat in game.seats])
    return game


def thaw(state: State) -> Game:
    game = copy(state)
    game.journal = ()
    return game


def freeze(game: Game, earlier: tuple[Event, ...]) -> State:
    """Close a working copy, whose events follow the `earlier` ones."""
    closing = Game(*astuple(game))
    closing.seats = tuple([FrozenSeat(*astuple(seat)) for seat in game.seats])
    closing.journal = earlier + game.journal
    return State(*astuple(closing))


class Handler(NamedTuple):
    """The rules of one kind of question."""

    options: Callable[[Game, Seat, Question], Sequence[Action]]
    answer: Callable[[Game, Seat, Question, Action], None]


def filled(field: T | None) -> T:
    """A field that this kind of action or question always has."""
    assert field is not None
    return field
