"""Whole games under seeded faults. A failure prints its seed: run that one with `--first SEED --games 1`."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import typer
from rich.progress import track

from local.simulation.faults import Report, run_game
from local.simulation.group import Broken


def attempt(seed: int) -> Report | str:
    try:
        return run_game(seed)
    except Broken as broken:
        return str(broken)


def main(games: int = 1000, first: int = 0, workers: int | None = None) -> None:
    totals, faults = Counter[str](), Counter[str]()
    with ProcessPoolExecutor(workers) as pool:
        for report in track(pool.map(attempt, range(first, first + games)), total=games, transient=True):
            if isinstance(report, str):
                print(report, flush=True)
                totals["broken games"] += 1
            else:
                totals.update(
                    {"games": 1, "confirmed taps": report.confirmed_taps, "messages sent": report.posts}
                )
                totals["doubled boards"] += report.doubled_boards
                faults.update(report.faults)
    for name, count in (*totals.items(), ("faults", faults.total()), *faults.most_common()):
        print(f"{count:>9,} {name}")
    raise typer.Exit(totals["broken games"] > 0)


if __name__ == "__main__":
    typer.run(main)
