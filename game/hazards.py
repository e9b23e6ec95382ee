"""What the tokens and a round's cards mean for a Hunted on a place.

These functions are pure, and read only public facts. The rules call them with a game, the computer players
with a view or an imagined position, and the screens with the position in which a past round ended.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from game.cards import Card, Played
from game.cards.modifiers import NO_MODIFIERS, Modifiers, in_force
from game.events import Cause, Event, Happened
from game.options import CREATURE
from game.places import Place, Places, Token, Tokens
from game.state import Game
from game.views import View


class Position(Struct, frozen=True):
    """The tokens and the played cards of a round, real or imagined."""

    tokens: Tokens
    played: tuple[Played, ...] = ()

    def with_token(self, token: Token, *places: Place) -> "Position":
        return Position(replace(self.tokens, **{token.value: places}), self.played)

    def with_card(
        self, card: Card, seat: int = CREATURE, *, target: int | None = None, place: Place | None = None
    ) -> "Position":
        return Position(self.tokens, (*self.played, Played(seat, card, card, target, place)))


AnyPosition = Position | View | Game


def position_after(events: Iterable[Event]) -> Position:
    """The position in which a finished round ended, from that round's events."""
    tokens = Tokens()
    played: list[Played] = []
    for event in events:
        if event.kind is Happened.CARD_PLAYED and event.card and event.seat is not None:
            played.append(Played(event.seat, event.card, event.cards[0] if event.cards else event.card))
        elif event.kind in (Happened.HUNTED_NAMED, Happened.PLACE_NAMED):
            played = [
                replace(one, target=event.seat, place=event.place) if one.effect is event.card else one
                for one in played
            ]
        elif event.summary:
            tokens = event.summary.tokens
    return Position(tokens, tuple(played))


def creature_tokens(position: AnyPosition) -> tuple[Token, ...]:
    """The tokens that catch (ruling 24)."""
    return (Token.CREATURE, Token.TARGET) if in_force(position.played).target_catches else (Token.CREATURE,)


def creature_places(position: AnyPosition) -> Places:
    """Where the Creature stands: under its own token, and under the Target if that catches too."""
    tokens = position.tokens
    return tokens.creature + tokens.target if in_force(position.played).target_catches else tokens.creature


def is_caught(position: AnyPosition, seat: int, place: Place) -> bool:
    return place in creature_places(position) and not in_force(position.played, seat).evades_creature


def is_struck(position: AnyPosition, seat: int, place: Place) -> bool:
    """Whether the Artemia token strikes this Hunted there."""
    return place in position.tokens.artemia and not in_force(position.played, seat).evades_artemia


def is_targeted(position: AnyPosition, seat: int, place: Place) -> bool:
    """Whether this Hunted is under the Target. If it only catches, evading escapes it (ruling 12)."""
    if place not in position.tokens.target:
        return False
    return not in_force(position.played, seat).evades_creature or any(
        one.effect.token is Token.TARGET and not one.effect.rules.lasting.target_catches
        for one in position.played
    )


def ineffective(position: AnyPosition) -> dict[Place, Card]:
    """The ineffective places, each with the card that makes it so."""
    places: dict[Place, Card] = {}
    for played in position.played:
        lasting = played.effect.rules.lasting
        disabled = lasting.disables
        if lasting.target_disables:
            disabled += position.tokens.target
        if lasting.disables_named and played.place:
            disabled += (played.place,)
        places |= dict.fromkeys(disabled, played.effect)
    return places


def catch_losses(place: Place) -> tuple[Cause, ...]:
    """The reason for each Will that a catch on this place costs, before any card adds to it."""
    return (Cause.CAUGHT, Cause.LAIR) if place is Place.LAIR else (Cause.CAUGHT,)


def catch_cost(place: Place, modifiers: Modifiers = NO_MODIFIERS) -> int:
    """The Will that a Hunted loses for being caught on this place."""
    return len(catch_losses(place)) + modifiers.catch_will
