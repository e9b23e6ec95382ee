"""The Hunt and Survival cards: their names, one declaration for each, and how they are played."""

from game.cards.names import HUNT_CARDS, REACTIONS, SURVIVAL_CARDS, Card, Cards, Phase, Played

__all__ = ["HUNT_CARDS", "REACTIONS", "SURVIVAL_CARDS", "Card", "Cards", "Phase", "Played"]
