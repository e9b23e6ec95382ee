"""Tables, JSON and progress. Names are players' own text, so nothing here is read as markup."""

import itertools
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeVar

import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from local.operator.games import Overview

T = TypeVar("T")

_ROWS_PER_TABLE = 200
"""Rich measures a whole table before printing it, so a long list goes out as several."""


def progress(things: Iterable[T], label: str) -> Iterator[T]:
    console = Console(stderr=True)
    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        yield from bar.track(things)


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def print_json_list(values: Iterable[object]) -> None:
    """Print an array as its values arrive, one on each line."""
    sys.stdout.write("[")
    for number, value in enumerate(values):
        sys.stdout.write(f"{',' if number else ''}\n  {msgspec.json.encode(value).decode()}")
    print("\n]")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Return the number of rows. The first column is what people copy, so it is never wrapped."""
    printed, remaining = 0, iter(rows)
    while batch := list(itertools.islice(remaining, _ROWS_PER_TABLE)):
        first, *others = headings or [""] * len(batch[0])
        columns = [Column(first, no_wrap=True), *(Column(heading, overflow="fold") for heading in others)]
        table = Table(*columns, box=None, show_header=bool(headings), pad_edge=False)
        for row in batch:
            table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
        Console().print(table)
        printed += len(batch)
    return printed


def print_games(games: Iterable[Overview]) -> int:
    def row(game: Overview) -> Sequence[object]:
        stage = f"round {game.round}" if game.stage == "playing" else game.stage
        error = game.last_error and game.last_error.trouble
        chat = "\n".join(filter(None, (game.title, str(game.chat or ""))))
        name = f"{game.id}\ntable {game.table}" if game.table else game.id
        return name, chat, stage, ", ".join(game.waiting_for), _relative(game.last_active), error

    return print_table(("Game", "Chat", "Stage", "Waiting for", "Active", "Last error"), map(row, games))


def print_game(game: Overview) -> None:
    players = (f"{s.name} ({s.user}, {s.presence})" if s.user else s.name for s in game.players)
    error = game.last_error
    facts = {
        "Game": game.id,
        "Stage": game.stage,
        "Group": game.title,
        "Chat": game.chat,
        "Topic": game.topic,
        "Table": game.table,
        "Round": game.round,
        "Players": "\n".join(players),
        "Waiting for": ", ".join(game.waiting_for),
        "Deadline": _relative(game.deadline),
        "Active": _relative(game.last_active),
        "Last error": f"{error.call}: {error.trouble}, {_relative(error.at)}\n{error.reason}"
        if error
        else "none",
    }
    print_table((), [fact for fact in facts.items() if fact[1]])


def _relative(moment: datetime | None) -> str:
    if moment is None:
        return ""
    seconds = round((moment - datetime.now(UTC)).total_seconds())
    units = ((86400, "d"), (3600, "h"), (60, "min"))
    size, unit = next((each for each in units if abs(seconds) >= 2 * each[0]), (1, "s"))
    return f"in {seconds // size} {unit}" if seconds > 0 else f"{-seconds // size} {unit} ago"
