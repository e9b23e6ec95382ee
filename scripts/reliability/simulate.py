"""Whole games under seeded faults. A failure prints its seed: run that one with `--first SEED --games 1`."""

import gc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import mkdtemp

import msgspec
import typer
from rich.progress import track

from dev.simulation.faults import Report, run_game
from dev.simulation.group import Broken


def attempt(result: Path) -> None:
    """Play the seed that the file is named after, and save its report, or what broke."""
    gc.set_threshold(100_000)
    outcome: object
    try:
        outcome = vars(run_game(int(result.name)))
    except Broken as broken:
        outcome = str(broken)
    result.write_bytes(msgspec.json.encode(outcome, enc_hook=dict))


def main(games: int = 1000, first: int = 0, workers: int | None = None, folder: Path | None = None) -> None:
    """Each seed's result is kept in `folder`, so a run that was stopped goes on where it was."""
    folder = folder or Path(mkdtemp())
    folder.mkdir(exist_ok=True)
    results = [folder / str(seed) for seed in range(first, first + games)]
    missing = [result for result in results if not result.exists()]
    with ProcessPoolExecutor(workers) as pool:
        list(track(pool.map(attempt, missing), total=len(missing), transient=True))
    total, broken = Report(), 0
    for result in results:
        if isinstance(outcome := msgspec.json.decode(result.read_bytes()), str):
            print(f"seed {result.name}: {outcome}")
            broken += 1
        else:
            for name, counts in vars(total).items():
                counts.update(outcome[name])
    print(f"{broken:>9,} of {games:,} seeds broken")
    for title, counts in (("faults", total.faults), ("incidents", total.incidents)):
        total.totals[title] = counts.total()
    for counts in (total.totals, total.faults, total.incidents):
        print("", *(f"{count:>9,} {name}" for name, count in counts.items()), sep="\n")
    raise typer.Exit(broken > 0)


if __name__ == "__main__":
    typer.run(main)
