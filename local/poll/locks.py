"""The locks that a running `poll` holds: one for its file, and one for its bot.

The operating system releases them however the process ends.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from local.poll import CannotPoll
from local.poll.paths import default_file

_PATIENCE = 0.2
"""Seconds to wait for a lock, because `is_polling` takes it for a moment."""


@contextmanager
def only_poll(token: str, file: Path) -> Iterator[None]:
    """Refuse to run beside another `poll` of the same file or the same bot."""
    with ExitStack() as held:
        try:
            held.enter_context(_acquire(_file_lock(file), f"has {file} open"))
        except OSError as error:
            raise CannotPoll(f"Cannot keep games in {file}: {error}. Choose another with --file.") from None
        # A service may have no settings folder. Telegram itself then stops one of the two.
        with suppress(OSError):
            held.enter_context(_acquire(_bot_lock(token), "is running this bot"))
        yield


def is_polling(token: str, file: Path | None = None) -> bool:
    """Whether this user runs a `poll` of the bot on this computer, or anyone runs one on `file`."""
    return _is_held(_bot_lock(token)) or (file is not None and _is_held(_file_lock(file)))


def _file_lock(file: Path) -> Path:
    return Path(f"{file.resolve()}.lock")


def _bot_lock(token: str) -> Path:
    return default_file(token).with_suffix(".lock")


def _acquire(path: Path, what_its_holder_does: str) -> AbstractContextManager[object]:
    try:
        return filelock.FileLock(path).acquire(_PATIENCE)
    except filelock.Timeout:
        raise CannotPoll(f"Another `not-alone poll` {what_its_holder_does}. Stop it first.") from None


def _is_held(path: Path) -> bool:
    """It opens the file only to read, so it creates nothing and can see another user's lock."""
    with suppress(OSError), path.open("rb") as lock:
        return not filelock.lock_descriptor(lock.fileno(), blocking=False)
    return False
