"""The values that self-play found; scripts/generate/tune_values.py writes the file."""

from functools import cache
from pathlib import Path

import msgspec

from game.ai.mixing import weighted_sum
from game.ai.values.weights import Values
from game.options import Edition, Options

FILE = Path(__file__).with_suffix(".json")

POOLED = 0.6
"""The share of a team's values that is the mean over all table sizes, because one size's fit is noisy."""
LASTING = 1.3
"""The fit discounts later rounds, so new places and Survival cards are worth this many times its figure."""
RIVER = 0.8
"""The same for the River's second card, which the fit overrates."""


@cache
def shipped() -> dict[Edition, dict[int, Values]]:
    """By edition and number of players."""
    return msgspec.json.decode(FILE.read_bytes(), type=dict[Edition, dict[int, Values]])


@cache
def tuned(options: Options) -> Values:
    """The values of the nearest fitted table size, with the corrections that won more games in self-play."""
    fitted = shipped()[options.edition]
    # Sizes are compared by the share of the team that one Hunted is.
    nearest = min(fitted, key=lambda players: abs(1 / (players - 1) - 1 / (options.players - 1)))
    pooled = POOLED if options.players > 2 else 0.0
    weights = [(1 - pooled) * (players == nearest) + pooled / len(fitted) for players in fitted]
    fits = fitted.values()
    card, river, two_visits, marker = weighted_sum(
        weights, [(fit.survival_card, fit.river, fit.two_visits, fit.marker) for fit in fits]
    )
    return Values(
        standing=tuple(
            weighted_sum(weights, rows) for rows in zip(*(fit.standing for fit in fits), strict=True)
        ),
        held=weighted_sum(weights, [fit.held for fit in fits]),
        owned=tuple(LASTING * worth for worth in weighted_sum(weights, [fit.owned for fit in fits])),
        survival_card=LASTING * card,
        river=RIVER * river,
        two_visits=two_visits,
        marker=marker,
    )
