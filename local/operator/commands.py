"""`not-alone games`, `usage`, `export` and `import`."""

import heapq
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from local.operator import ToolError

_WHERE = "Where the games are"
FileOption = Annotated[Path | None, typer.Option(help="The file that `poll` keeps.", rich_help_panel=_WHERE)]
StackOption = Annotated[str | None, typer.Option(help="A deployed stack's name.", rich_help_panel=_WHERE)]
TableOption = Annotated[
    str | None, typer.Option(envvar="TABLE_NAME", help="Or a DynamoDB table.", rich_help_panel=_WHERE)
]
QueueOption = Annotated[
    str | None, typer.Option(envvar="QUEUE_URL", help="That table's queue.", rich_help_panel=_WHERE)
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def games(
    game: Annotated[
        str | None, typer.Argument(help="Show this game, by the id that its players see.")
    ] = None,
    chat: Annotated[str | None, typer.Option(help="Only games with this group name or chat id.")] = None,
    player: Annotated[str | None, typer.Option(help="Only games with this name or Telegram id.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Finished games too.")] = False,
    limit: Annotated[int, typer.Option(min=0, help="The most recent so many; 0 for all, unsorted.")] = 50,
    nudge: Annotated[bool, typer.Option("--nudge", help="Have the bot catch up with this game now.")] = False,
    end: Annotated[bool, typer.Option("--end", help="End this game, as /end would.")] = False,
    file: FileOption = None,
    stack: StackOption = None,
    table: TableOption = None,
    queue: QueueOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the running games, or show, nudge or end one. No hand is shown."""
    import asyncio

    from handlers.storage.games import GAMES
    from local.operator import games as stored
    from local.operator import output
    from local.operator.database import open_database

    if (nudge or end) and not game:
        raise typer.BadParameter("--nudge and --end need a game's id.")
    with (
        _explained(),
        open_database(file, stack, table, queue, wakes=nudge or end) as database,
        asyncio.Runner() as loop,
    ):
        if game:
            game = loop.run(stored.find(database, stored.plain(game).removeprefix("#"))).id
            if end or nudge:
                loop.run(stored.end(database, game) if end else database.wake(game, 0))
                typer.echo("The bot will bring the chat up to date, as long as it is running.", err=True)
            shown = loop.run(stored.with_last_error(database, loop.run(stored.find(database, game))))
            (output.print_json if as_json else output.print_game)(shown)
            return
        # A list without a limit is printed as it is read, and is then its own sign of progress.
        items = database.scan(GAMES.sk)
        found = (
            each
            for each in stored.overviews(output.progress(items, "Reading games") if limit else items)
            if (everything or each.stage not in stored.FINISHED)
            and (chat is None or each.is_in_chat(chat))
            and (player is None or each.has_player(player))
        )
        # An unreadable game has no time, and goes first because it needs attention.
        latest = (
            heapq.nlargest(limit + 1, found, lambda g: g.last_active or datetime.now(UTC)) if limit else []
        )
        listed = stored.with_last_errors(database, latest[:limit] or found, loop)
        if as_json:
            output.print_json_list(listed)
        elif not output.print_games(listed):
            typer.echo("No game found." + ("" if everything else " --all includes finished games."))
        if len(latest) > limit:
            typer.echo(f"These are the latest {limit}. --limit 0 lists them all.", err=True)


def usage(
    days: Annotated[int, typer.Option(min=1, max=366, help="Finished games are kept for 30 days.")] = 30,
    file: FileOption = None,
    stack: StackOption = None,
    table: TableOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count games, groups and players by day (UTC), from the games that are still stored."""
    from handlers.storage.games import GAMES
    from local.operator import output
    from local.operator.database import open_database
    from local.operator.games import overviews
    from local.operator.usage import by_day

    since = datetime.fromtimestamp(time.time(), UTC).date() - timedelta(days - 1)
    with _explained(), open_database(file, stack, table) as database:
        tallies, total = by_day(overviews(output.progress(database.scan(GAMES.sk), "Reading games")), since)
    if as_json:
        each_day = [{"day": day, **tally.counts()} for day, tally in tallies.items()]
        output.print_json({"days": each_day, "total": total.counts()})
    else:
        rows = [(day, *tally.counts().values()) for day, tally in [*tallies.items(), ("Total", total)]]
        output.print_table(("Day", *map(str.capitalize, total.counts())), rows)


def export(
    backup: Annotated[Path, typer.Argument(help="The backup to write. An older backup is replaced.")],
    file: FileOption = None,
    stack: StackOption = None,
    table: TableOption = None,
    as_json: JsonOption = False,
) -> None:
    """Back up every game and record, even while the bot runs. The backup holds the players' hands."""
    from local.operator import output
    from local.operator.backup import write
    from local.operator.database import open_database

    with _explained(), open_database(file, stack, table) as database:
        count = write(output.progress(database.scan(), "Exporting"), backup.expanduser())
    if as_json:
        output.print_json({"backup": str(backup), "items": count})
    else:
        typer.echo(f"Wrote {backup} (items: {count}). It holds every hand, so only you may read it.")


def import_(
    backup: Annotated[Path, typer.Argument(help="A backup that `export` wrote.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace items that differ.")] = False,
    file: FileOption = None,
    stack: StackOption = None,
    table: TableOption = None,
    queue: QueueOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy a backup into a file or a stack, and set its running games going. Safe to run again."""
    import asyncio

    import msgspec

    from local.operator import output
    from local.operator.backup import read
    from local.operator.database import open_database
    from local.operator.restore import erasures, restore

    with _explained():
        path = backup.expanduser()
        erased = erasures(output.progress(read(path), "Checking"))
        with open_database(file, stack, table, queue, wakes=True, create=True) as database:
            outcome = asyncio.run(
                restore(
                    lambda: output.progress(read(path), "Importing"), erased, database, overwrite=overwrite
                )
            )
    if as_json:
        output.print_json(outcome)
    else:
        counts = msgspec.structs.asdict(outcome)
        output.print_table((), [(name.replace("_", " ").capitalize(), n) for name, n in counts.items()])
    if outcome.kept:
        typer.echo("Items that differ from the backup were kept. --overwrite replaces them.", err=True)
        raise typer.Exit(1)


@contextmanager
def _explained() -> Iterator[None]:
    from handlers.ports import Unavailable

    try:
        yield
    except BrokenPipeError:
        # The output was piped into a command such as `head`, which Typer handles.
        raise
    except (ToolError, Unavailable, OSError) as error:
        typer.echo(error if isinstance(error, ToolError) else f"Could not read or write: {error}", err=True)
        raise typer.Exit(1) from None
