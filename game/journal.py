"""Writing events, each for its audience."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict, Unpack

from msgspec.structs import replace

from game.cards import Cards
from game.cards.modifiers import in_force
from game.events import ALL_HUNTED, EVERYONE, Event, Happened, Summary
from game.places import Place, Places, Token
from game.state import NO_REASON, Game, Seat, Why


class Details(TypedDict, total=False):
    place: Place | None
    places: Places
    count: int
    left: int
    token: Token | None
    audience: int
    cards: Cards
    by: int
    summary: Summary


def tell(
    game: Game, kind: Happened, seat: Seat | None = None, why: Why = NO_REASON, **details: Unpack[Details]
) -> None:
    number = None if seat is None else seat.number
    event = Event(kind, game.round, number, cause=why.cause, card=why.card, power=why.power, **details)
    game.journal += (event,)


def tell_the_rest(game: Game) -> None:
    """Give all who are outside the last event's audience a twin of it that names no card."""
    event = game.journal[-1]
    game.journal += (replace(event, places=(), cards=(), audience=EVERYONE ^ event.audience, twin=True),)


def tell_veiled(game: Game, kind: Happened, seat: Seat, why: Why, places: Places) -> None:
    """Tell of cards that enter or leave a pile, which only the Hunted see if it is hidden (ruling 30)."""
    veiled = in_force(game.played).piles_hidden
    tell(game, kind, seat, why, places=places, count=len(places), audience=ALL_HUNTED if veiled else EVERYONE)
    if veiled:
        tell_the_rest(game)


@contextmanager
def forced(game: Game, seat: Seat) -> Iterator[None]:
    """Mark the move that is made within as one that left the seat no choice. It may end the game."""
    first = len(game.journal)
    try:
        yield
    finally:
        earlier, told = game.journal[:first], game.journal[first:]
        if told and told[0].seat == seat.number:
            game.journal = (*earlier, replace(told[0], forced=True), *told[1:])


def summarise(game: Game) -> Summary:
    return Summary(
        game.rescue_left,
        game.assimilation_left,
        game.marker,
        game.tokens,
        tuple(visit for seat in game.hunted for visit in seat.visits),
        tuple(seat.will for seat in game.hunted),
    )
