"""Chance from the game's own seed. `random` is not used: its algorithms may change with Python."""

from hashlib import sha256

from game.cards import Cards
from game.state import Game


def _roll(game: Game, sides: int) -> int:
    digest = sha256(game.seed + game.rolls.to_bytes(8, "big")).digest()
    game.rolls += 1
    return int.from_bytes(digest, "big") % sides


def shuffled(game: Game, cards: Cards) -> Cards:
    """A Fisher-Yates shuffle."""
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        other = _roll(game, last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return tuple(deck)
