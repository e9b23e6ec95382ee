"""Trains the model from nothing: each generation plays itself, and the next is fitted to those games.

Every batch of games and every generation's weights are saved in the folder, and a run that is started again
goes on from there. The deals are named "train/...", so the arena never plays them.
"""

import os

# A sum that several threads share is added in no fixed order. NumPy reads this when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import gc
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
import typer
from msgspec.structs import replace

from game.ai.model import network
from game.ai.model.network import Model, Weights
from local.arena.games import Fixture, on_all_cores
from scripts.training import fitting, self_play
from scripts.training.self_play import Record


class Generation(NamedTuple):
    games: int
    learns_from: int
    """How many generations' games, its own included, the next model is fitted to."""
    aims_cards: bool = False
    """As in `Style`. It is slower, and of little use until the model is good."""


GENERATIONS = (
    Generation(400, 1),
    Generation(600, 2),
    Generation(800, 3),
    Generation(1200, 3),
    Generation(2000, 3),
    Generation(3000, 3),
    Generation(4000, 4),
    Generation(4400, 4),
    Generation(4000, 4, aims_cards=True),
    Generation(6000, 4, aims_cards=True),
    Generation(7000, 5, aims_cards=True),
)
GAMES_A_FILE = 200
PASSES = 16


def _saved(path: Path, make: Callable[[], bytes]) -> bytes:
    """The file's content, which is made first if need be. A stop never leaves half a file."""
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(make())
        unfinished.replace(path)
    return path.read_bytes()


def code_digest() -> str:
    """Games that other code has played are not gone on from."""
    root = Path(__file__).parents[2]
    files = sorted((*root.glob("game/**/*.py"), *root.glob("scripts/training/*.py")))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]


@cache
def _model(weights: bytes) -> Model:
    return Model(msgspec.json.decode(weights, type=Weights))


def _play(weights: bytes, aims_cards: bool, fixture: Fixture) -> Record:
    return self_play.play(_model(weights), aims_cards, fixture)


def _played(weights: bytes, aims_cards: bool, deals: list[str], jobs: int | None) -> bytes:
    tables = [self_play.any_table(deal) for deal in deals]
    return msgspec.msgpack.encode(list(on_all_cores(partial(_play, weights, aims_cards), tables, jobs)))


def _fitted(weights: bytes, files: list[Path], seed: int) -> bytes:
    records = [one for file in files for one in msgspec.msgpack.decode(file.read_bytes(), type=list[Record])]
    return msgspec.json.encode(fitting.fit(fitting.Examples(records), _model(weights).weights, PASSES, seed))


def train(
    folder: Path, seed: int, generations: tuple[Generation, ...] = GENERATIONS, jobs: int | None = None
) -> Weights:
    folder = folder / f"seed-{seed}-{code_digest()}"
    folder.mkdir(parents=True, exist_ok=True)
    weights = msgspec.json.encode(Weights())
    files: list[list[Path]] = []
    for number, generation in enumerate(generations, 1):
        files.append([])
        for first in range(0, generation.games, GAMES_A_FILE):
            last = min(generation.games, first + GAMES_A_FILE)
            deals = [f"train/{seed}/{number}/{at}" for at in range(first, last)]
            files[-1].append(folder / f"games-{number}-{first}-{last}.msgpack")
            _saved(files[-1][-1], partial(_played, weights, generation.aims_cards, deals, jobs))
        recent = [file for some in files[-generation.learns_from :] for file in some]
        weights = _saved(folder / f"weights-{number}.json", partial(_fitted, weights, recent, seed))
        print(f"Generation {number} of {len(generations)} is done.", flush=True)
    games = sum(generation.games for generation in generations)
    made_by = f"scripts/training/train.py --seed {seed}: {games} games in {len(generations)} generations"
    return replace(_model(weights).weights, made_by=made_by)


def write(weights: Weights, file: Path) -> None:
    """One row of weights to a line."""
    file.write_bytes(msgspec.json.encode(weights).replace(b"],", b"],\n") + b"\n")


def main(
    folder: Path = Path(".training"), seed: int = 1, jobs: int | None = None, output: Path = network.FILE
) -> None:
    gc.set_threshold(100_000)  # The games make millions of small objects, and next to no cycles.
    write(train(folder, seed, jobs=jobs), output)


if __name__ == "__main__":
    typer.run(main)
