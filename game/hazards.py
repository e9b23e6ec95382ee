"""What the tokens and this round's cards mean for a Hunted on a place."""

from game.cards import Card
from game.options import CREATURE
from game.places import Place, Places, Token
from game.state import Game, Seat


def creature_places(game: Game) -> Places:
    """Where the Creature and its Clone stand (R24)."""
    tokens = game.tokens
    return tokens.creature + tokens.target if game.in_effect(Card.CLONE) else tokens.creature


def is_caught(game: Game, seat: Seat, place: Place) -> bool:
    return place in creature_places(game) and Card.DODGE not in game.played_by(seat)


def is_struck(game: Game, seat: Seat, place: Place) -> bool:
    return place in game.tokens.artemia and Card.DETECTOR not in game.played_by(seat)


def is_targeted(game: Game, seat: Seat, place: Place) -> bool:
    if place not in game.tokens.target:
        return False
    # A Target that is nothing but the Clone is absent for one who dodges (R12).
    return Card.DODGE not in game.played_by(seat) or any(
        card.token is Token.TARGET and card is not Card.CLONE for card in game.played_by(game.seats[CREATURE])
    )


def ineffective(game: Game) -> dict[Place, Card]:
    """The ineffective places, each with the card that makes it so."""
    places: dict[Place, Card] = {}
    for played in game.played:
        if played.effect is Card.INTERFERENCE:
            places |= dict.fromkeys((Place.BEACH, Place.WRECK), played.effect)
        elif played.effect in (Card.MIRAGE, Card.TOXIN):
            places |= dict.fromkeys(game.tokens.target, played.effect)
        elif played.effect is Card.CATACLYSM and played.place:
            places[played.place] = played.effect
    return places
