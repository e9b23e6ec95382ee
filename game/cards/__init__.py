"""The Hunt and Survival cards: their names, one declaration for each, and how they are played."""

from game.cards.names import Card, Cards, Phase, Played

__all__ = ["Card", "Cards", "Phase", "Played"]
