"""Where a bot's games are kept: choosing between a file and a deployed table, and reading all of either."""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol, cast

from handlers.ports import Item, Key, Queue, Services, Store, Telegram
from local.operator import ToolError
from local.poll.paths import default_folder
from local.poll.savefile import SaveFile, UnusableFile


class Database(Store, Queue, Protocol):
    """The bot's own two ports, and what only an operator may do."""

    def scan(self, sk: str | None = None) -> Iterator[tuple[Key, Item]]:
        """Every item, or those with this sort key, a page at a time."""

    async def put_over(self, key: Key, item: Item, version: int) -> None:
        """Write the item if the stored one has this version (0 for none), or else raise `Conflict`."""


def services_of(database: Database) -> Services:
    """For the service layer. It makes no call to Telegram, so the tools need no token."""
    no_telegram = cast(Telegram, None)
    return Services(database, database, no_telegram, time.time, lambda: secrets.randbits(128), "")


def is_expired(item: Item) -> bool:
    """Whether the bot treats the item as gone. Removing it can take DynamoDB days."""
    return 0 < item.expires <= time.time()


@contextmanager
def open_database(
    file: Path | None,
    stack: str | None,
    table: str | None,
    queue: str | None = None,
    *,
    wakes: bool = False,
    create: bool = False,
) -> Iterator[Database]:
    """With nothing named, this is the file that `poll` keeps by default, if there is just one.

    A caller that `wakes` games is refused here if there is no queue, before it has changed anything.
    Any other caller only reads.
    """
    if file and stack:
        raise ToolError("Give either --file or --stack, not both.")
    if not file and (stack or table):
        if wakes and not (stack or queue):
            raise ToolError("This needs the bot's queue: give --queue as well as --table, or use --stack.")
        from local.operator.deployed import Deployed, explained

        with explained():
            yield Deployed.of_stack(stack) if stack else Deployed(table or "", queue)
        return
    file = file.expanduser() if file else _only_default_file()
    if not create and not (file.is_file() and file.stat().st_size):
        raise ToolError(f"{file} is not a file of games." if file.exists() else f"There is no file {file}.")
    try:
        saved = SaveFile(file, only_read=not wakes)
    except UnusableFile as reason:
        raise ToolError(reason) from None
    with closing(saved):
        yield saved


def _only_default_file() -> Path:
    files = sorted(default_folder().glob("*.sqlite3"))
    if len(files) != 1:
        found = "".join(f"\n  {file}" for file in files)
        raise ToolError(f"Say where the games are: --file for `poll`, or --stack for a deployed bot.{found}")
    return files[0]
