"""Mixed choices. Only `random()` is used, because its sequence is the same in every Python version."""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import TypeVar

T = TypeVar("T")


def shares(weights: Sequence[float]) -> list[float]:
    """The weights scaled to add up to 1; equal shares if all are 0."""
    total = sum(weights)
    return [weight / total for weight in weights] if total > 0 else [1 / len(weights)] * len(weights)


def softmax(worths: Sequence[float], temperature: float) -> list[float]:
    """Weights that fall by a factor of e for each `temperature` of worth below the best."""
    top = max(worths)
    return [exp((worth - top) / temperature) for worth in worths]


def draw(items: Sequence[T], weights: Sequence[float], rng: Random) -> T:
    point = rng.random()
    for item, share in zip(items, shares(weights), strict=True):
        point -= share
        if point < 0:
            return item
    return likeliest(items, weights, rng)


def likeliest(items: Sequence[T], weights: Sequence[float], rng: Random) -> T:
    """A stand-in for `draw` that leaves nothing to chance."""
    return max(zip(items, weights, strict=True), key=lambda pair: round(pair[1], 9))[0]
