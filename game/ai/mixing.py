"""Mixed choices. Only `random()` is used, because its sequence is the same in every Python version."""

from collections.abc import Sequence
from math import exp
from operator import mul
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


def weighted_sum(weights: Sequence[float], rows: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """The rows added up column by column, each times its weight."""
    return tuple(sum(map(mul, weights, column)) for column in zip(*rows, strict=True))


def tilted(chances: Sequence[float], gains: Sequence[float], temperature: float) -> tuple[float, ...]:
    """The chances, each made e times as likely for every `temperature` of gain."""
    # A choice that had no chance gets a small one if it gains, so that a large gain can still select it.
    floored = [chance + 1e-3 * (gain > 0) for chance, gain in zip(chances, gains, strict=True)]
    return tuple(shares(list(map(mul, floored, softmax(gains, temperature)))))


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
