"""Whole games under seeded faults. A failure prints its seed: run that one with `--first SEED --games 1`."""

from concurrent.futures import ProcessPoolExecutor

import typer
from rich.progress import track

from dev.simulation.faults import Report, run_game
from dev.simulation.group import Broken


def attempt(seed: int) -> Report | str:
    try:
        return run_game(seed)
    except Broken as broken:
        return f"seed {seed}: {broken}"


def main(games: int = 1000, first: int = 0, workers: int | None = None) -> None:
    total, broken = Report(), 0
    with ProcessPoolExecutor(workers) as pool:
        for report in track(pool.map(attempt, range(first, first + games)), total=games, transient=True):
            if isinstance(report, str):
                print(report, flush=True)
                broken += 1
            else:
                total.totals += report.totals
                total.faults += report.faults
                total.incidents += report.incidents
    print(f"{broken:>9,} of {games:,} seeds broken")
    for title, counts in (("faults", total.faults), ("incidents", total.incidents)):
        total.totals[title] = counts.total()
    for counts in (total.totals, total.faults, total.incidents):
        print("", *(f"{count:>9,} {name}" for name, count in counts.items()), sep="\n")
    raise typer.Exit(broken > 0)


if __name__ == "__main__":
    typer.run(main)
