"""Titles for what players did well. Each has a bar to clear, so a dull game gets none."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from game import ADJACENT, Happened, Place, Token, hazards
from game.holdings import Holding, follow
from handlers.screens.story.rounds import Round

LONG_RUN = 4
"""How many reveals a game needs before never being caught earns a title."""
LONG_ODDS = 4
"""How many Place cards a Hunted must have held for catching that one alone to earn a title."""
MANY_SIGNALS = 2


class Guess(Struct, frozen=True):
    round: int
    seats: tuple[int, ...]
    choices: int
    """The most Place cards that any of them held."""


class EscapeKind(Enum):
    NEXT_DOOR = auto()
    """The Hunted stood beside the Creature with one Will left."""
    SWAPPED = auto()
    LURED = auto()
    EVADED = auto()


class Escape(Struct, frozen=True):
    round: int
    seat: int
    kind: EscapeKind
    place: Place
    """Where the Creature was."""


def never_caught(rounds: list[Round]) -> list[int]:
    reveals = [round for round in rounds if round.summary.visits]
    if len(reveals) < LONG_RUN:
        return []
    caught = {seat for round in reveals for seat in round.caught}
    # The winning catch ends the game before the others on that place get theirs.
    last = reveals[-1]
    if not last.summary.assimilation_left:
        danger = hazards.creature_places(last.position)
        caught |= {visit.seat for visit in last.summary.visits if visit.place in danger}
    return sorted({visit.seat for visit in last.summary.visits} - caught)


def best_guess(rounds: list[Round]) -> Guess | None:
    """The most Hunted caught at once, and then the longest odds. A catch that a card arranged is no guess."""
    seats = [Holding() for _ in range(len(rounds[0].summary.will) + 1)]
    guesses = []
    for round in rounds:
        choices: list[int] = []
        for event in round.events:
            follow(seats, event)
            if event.kind is Happened.HUNTING_BEGAN:
                choices = [held.choices for held in seats]
        if found := tuple(seat for seat in round.caught if _guessed(round, seat)):
            guesses.append(Guess(round.number, found, max(choices[seat] for seat in found)))
    feats = [guess for guess in guesses if len(guess.seats) > 1 or guess.choices >= LONG_ODDS]
    return max(feats, key=lambda guess: (len(guess.seats), guess.choices, guess.round), default=None)


def _guessed(round: Round, seat: int) -> bool:
    laid = {place for event in round.all(Happened.REVEALED, seat) for place in event.places}
    placed = {(event.token, place) for event in round.all(Happened.TOKEN_PLACED) for place in event.places}
    return any(
        catch.place in laid and (catch.token, catch.place) in placed
        for catch in round.all(Happened.CAUGHT, seat)
    )


def closest_escape(rounds: list[Round]) -> Escape | None:
    """The best escape: one from under the Creature if there was any, and among equals the latest."""
    escapes = [
        escape
        for round in rounds
        for escape in _escapes(round)
        if escape.seat not in round.caught and round.summary.visits and round.summary.assimilation_left
    ]
    return max(
        escapes, key=lambda escape: (escape.kind is not EscapeKind.NEXT_DOOR, escape.round), default=None
    )


def _escapes(round: Round) -> Iterator[Escape]:
    position = round.position
    danger = hazards.creature_places(position)
    for visit in round.summary.visits:
        seat = visit.seat
        if visit.place in danger and not hazards.is_caught(position, seat, visit.place):
            yield Escape(round.number, seat, EscapeKind.EVADED, visit.place)
        for move in round.all(Happened.TOKEN_MOVED, seat):
            if move.token in hazards.creature_tokens(position) and visit.card in move.places:
                yield Escape(round.number, seat, EscapeKind.LURED, visit.card)
        for swap in round.all(Happened.SWAPPED, seat):
            if swap.places and swap.places[0] in danger:
                yield Escape(round.number, seat, EscapeKind.SWAPPED, swap.places[0])
        for place in round.summary.tokens.of(Token.CREATURE):
            if visit.place in ADJACENT[place] and round.summary.will[seat - 1] == 1:
                yield Escape(round.number, seat, EscapeKind.NEXT_DOOR, place)


def best_signaller(rounds: list[Round]) -> tuple[int, int] | None:
    """The seat that moved Rescue more than any other, and how far."""
    moves = Counter(
        event.seat for round in rounds for event in round.all(Happened.RESCUE_MOVED) if event.seat
    )
    (seat, most), (_, second), *_ = [*moves.most_common(2), (0, 0), (0, 0)]
    return (seat, most) if most >= MANY_SIGNALS and most > second else None
