"""The locks that a running `poll` holds: one for its file, and one for its bot.

Each is an exclusive transaction on an empty SQLite file. That works on every platform, and the operating
system releases it however the process ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from local.poll import CannotPoll
from local.poll.command import default_file


@contextmanager
def only_poll(token: str, file: Path) -> Iterator[None]:
    """Refuse to run beside another `poll` of the same file or the same bot."""
    with ExitStack() as held:
        try:
            held.enter_context(closing(_acquire(_file_lock(file), f"has {file} open")))
        except (OSError, sqlite3.Error) as error:
            raise CannotPoll(f"Cannot keep games in {file}: {error}. Choose another with --file.") from None
        # A service may have no settings folder. Telegram itself then stops one of the two.
        with suppress(OSError, sqlite3.Error):
            held.enter_context(closing(_acquire(_bot_lock(token), "is running this bot")))
        yield


def is_polling(token: str, file: Path | None = None) -> bool:
    """Whether this user runs a `poll` of the bot on this computer, or anyone runs one on `file`."""
    return _is_held(_bot_lock(token)) or (file is not None and _is_held(_file_lock(file)))


def _file_lock(file: Path) -> Path:
    return Path(f"{file.resolve()}.lock")


def _bot_lock(token: str) -> Path:
    return default_file(token).with_suffix(".lock")


def _acquire(path: Path, what_its_holder_does: str) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(path, timeout=0.2, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CannotPoll(f"Another `not-alone poll` {what_its_holder_does}. Stop it first.") from None
        raise
    return lock


def _is_held(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", timeout=0, uri=True)) as lock:
            lock.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
