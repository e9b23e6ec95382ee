"""Runs a match in the terminal: a progress bar, then a table or JSON."""

from collections.abc import Callable

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from local.arena.match import Match, Result, Score, run


def show(match: Match, jobs: int | None, as_json: bool) -> None:
    # The bar goes to stderr, so that the result can be piped.
    errors = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Without a refresh thread, workers fork from a process that holds no lock.
    with Progress(*columns, console=errors, auto_refresh=False, disable=not errors.is_terminal) as progress:

        def tracker(stage: str, games: int) -> Callable[[], None]:
            task = progress.add_task(stage, total=games)
            return lambda: progress.update(task, advance=1, refresh=True)

        result = run(match, jobs, tracker)
    if as_json:
        print(msgspec.json.format(msgspec.json.encode(result)).decode())
    else:
        Console().print(_table(result))


def _table(result: Result) -> Table:
    table = Table("As", "Table", title=f"{result.match.first} against {result.match.second}")
    for heading in ("Games", "Won", "95% interval"):
        table.add_column(heading, justify="right")
    for side, total in result.sides.items():
        for one in result.tables:
            if one.side is side:
                table.add_row(side.title(), f"{one.players} players, {one.edition}", *_cells(one.score))
        table.add_row(side.title(), "all", *_cells(total), style="bold", end_section=True)
    if len(result.sides) > 1:
        table.add_row("Both", "all", *_cells(result.overall), style="bold")
    return table


def _cells(score: Score) -> tuple[str, str, str]:
    return f"{score.games:,}", f"{score.rate:.1%}", f"{score.low:.1%} to {score.high:.1%}"
