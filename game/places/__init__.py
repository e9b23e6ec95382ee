"""The planet, and the powers of its ten places."""

from game.places.planet import (
    ADJACENT,
    PAIRS,
    PLACES,
    RESERVE_PLACES,
    STARTING_PLACES,
    Place,
    Places,
    Token,
    Tokens,
    Visit,
)

__all__ = [
    "ADJACENT",
    "PAIRS",
    "PLACES",
    "RESERVE_PLACES",
    "STARTING_PLACES",
    "Place",
    "Places",
    "Token",
    "Tokens",
    "Visit",
]
