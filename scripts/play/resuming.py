"""Long runs of games that can be stopped and started again."""

import gc
import json
from collections.abc import Callable, Sequence
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from local.arena.games import Fixture
from local.arena.match import Z_95


def results_of(
    games: Sequence[Fixture], play: Callable[[Fixture], Any], file: Path, name: str = ""
) -> list[Any]:
    """Each game's result, as JSON holds it. It is added to the file as it comes, and played only once.

    `name` tells apart the runs that share a file and their deals.
    """
    gc.set_threshold(100_000)  # The games make millions of small objects, and next to no cycles.
    file.touch()
    done = dict(map(json.loads, file.read_text().splitlines()))
    keys = [f"{name} {game.deal} {game.team} {game.head_start}" for game in games]
    for key, game in zip(keys, games, strict=True):
        if key not in done:
            done[key] = play(game)
            with file.open("a") as results:
                print(json.dumps([key, done[key]]), file=results)
    return [done[key] for key in keys]


def with_interval(values: Sequence[float], sign: str = "") -> str:
    """The mean in percent, with a normal 95% interval."""
    centre, margin = 100 * mean(values), 100 * Z_95 * stdev(values) / sqrt(len(values))
    return f"{centre:{sign}.1f} ({centre - margin:{sign}.1f} to {centre + margin:{sign}.1f})"
