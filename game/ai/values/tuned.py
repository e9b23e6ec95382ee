"""The values that self-play found; scripts/tune_values.py writes the file."""

from functools import cache
from pathlib import Path

import msgspec

from game.ai.values.weights import Values
from game.options import Edition, Options

FILE = Path(__file__).with_suffix(".json")


@cache
def shipped() -> dict[Edition, dict[int, Values]]:
    """By edition and number of players."""
    return msgspec.json.decode(FILE.read_bytes(), type=dict[Edition, dict[int, Values]])


@cache
def tuned(options: Options) -> Values:
    """The values of the nearest tuned table size, comparing the share of the team that one Hunted is."""
    fitted = shipped()[options.edition]
    return fitted[min(fitted, key=lambda players: abs(1 / (players - 1) - 1 / (options.players - 1)))]
