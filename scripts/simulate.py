"""Whole games under seeded faults. A failure prints its seed: run that one with `--first SEED --games 1`."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import typer
from rich.progress import track

from local.simulation.evening import Broken
from local.simulation.faults import Outcome, run_game


def attempt(seed: int) -> Outcome | str:
    try:
        return run_game(seed)
    except Broken as broken:
        return str(broken)


def main(games: int = 1000, first: int = 0, workers: int | None = None) -> None:
    totals, faults = Counter[str](), Counter[str]()
    with ProcessPoolExecutor(workers) as pool:
        for outcome in track(pool.map(attempt, range(first, first + games)), total=games, transient=True):
            if isinstance(outcome, str):
                print(outcome, flush=True)
                totals["broken games"] += 1
            else:
                totals.update(
                    {"games": 1, "confirmed taps": outcome.confirmed_taps, "messages sent": outcome.posts}
                )
                totals["doubled boards"] += outcome.doubled_boards
                faults.update(outcome.faults)
    for name, count in (*totals.items(), ("faults", faults.total()), *faults.most_common()):
        print(f"{count:>9,} {name}")
    raise typer.Exit(totals["broken games"] > 0)


if __name__ == "__main__":
    typer.run(main)
