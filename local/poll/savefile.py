"""The store and the queue, in one SQLite file.

Each write is on disk before the handler hears that it worked, as with DynamoDB and SQS. A kill is therefore
just a Lambda that died halfway, which the handlers already survive. Other processes may use the file too.
"""

import json
import os
import shutil
import sqlite3
import tempfile
import time
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from handlers.ports import Conflict, Item, Key, Unavailable

_APPLICATION_ID = int.from_bytes(b"NotA")
_WRITES_PER_CHECKPOINT = 300
# On macOS, only `fullfsync` gets a write past the drive's own cache.
# Secure deletion leaves no trace of a record that was erased, and the size limit none in the log.
_SET_UP = f"""
    PRAGMA fullfsync = ON;
    PRAGMA journal_mode = WAL;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = 0;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE IF NOT EXISTS items (pk TEXT, sk TEXT, expires INTEGER, item TEXT, PRIMARY KEY (pk, sk));
    CREATE TABLE IF NOT EXISTS wakeups (id INTEGER PRIMARY KEY, body TEXT, due REAL, tries INTEGER DEFAULT 0);
    CREATE INDEX IF NOT EXISTS wakeups_by_due ON wakeups (due);
    COMMIT;
"""


class UnusableFile(Exception):
    """Its text says why the file cannot hold games, and what to do."""


class QueuedWakeUp(NamedTuple):
    id: int
    game: str
    tries: int


class SaveFile:
    """Implements both the `Store` and the `Queue` port. Calls are brief, so they block the event loop."""

    def __init__(self, path: Path, *, only_read: bool = False) -> None:
        """With `only_read`, the file may be one that this user cannot write."""
        self.failure: sqlite3.Error | None = None
        """The latest error that waiting will not cure, such as a full disk."""
        self._path, self._writes = path.resolve(), 0
        with ExitStack() as opened:
            try:
                self._open(opened, only_read)
            except (OSError, sqlite3.Error) as error:
                if "locked" in str(error):
                    raise UnusableFile(f"{path} is locked, as by an older `poll`. Stop that first.") from None
                raise UnusableFile(f"Cannot open {path}: {error}. Choose another with --file.") from None
            self._opened = opened.pop_all()

    def _open(self, opened: ExitStack, only_read: bool) -> None:
        path = self._path
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        log, index = Path(f"{path}-wal"), Path(f"{path}-shm")
        barred = [
            one
            for one in (path, log if log.exists() else path.parent, index)
            if one.exists() and not os.access(one, os.W_OK)
        ]
        if barred and not only_read:
            raise UnusableFile(
                f"{barred[0]} is read-only. Allow writing to it, or choose another with --file."
            )
        if barred and not (log.exists() and index.exists()):
            # Nobody has the file open. To read it, SQLite would make those two beside it, read-only too.
            folder = Path(opened.enter_context(tempfile.TemporaryDirectory()))
            for original in filter(Path.exists, (path, log)):
                shutil.copyfile(original, folder / original.name)
            path = folder / path.name
        self._db = opened.enter_context(_connect(path))
        (owner,) = self._db.execute("PRAGMA application_id").fetchone()
        if owner != _APPLICATION_ID and self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it belongs to another program")
        if only_read:
            # If this connection is the last to close, it moves the log into the file.
            self._db.execute("PRAGMA fullfsync = ON")
            return
        if owner != _APPLICATION_ID and path.is_file():
            # It will hold every hand. SQLite gives its write-ahead log the same permissions.
            path.chmod(0o600)
        self._db.executescript(_SET_UP)

    def close(self) -> None:
        self._opened.close()

    async def get(self, key: Key) -> Item | None:
        with self._sorted_errors():
            row = self._db.execute("SELECT item FROM items WHERE pk = ? AND sk = ?", key).fetchone()
        return _decode(row[0]) if row else None

    async def put(self, key: Key, item: Item) -> None:
        await self.put_over(key, item, item.version - 1)

    async def put_over(self, key: Key, item: Item, version: int) -> None:
        """Write the item if the stored one has this version (0 for none), or else raise `Conflict`."""
        row = (item.expires, _encode(key, item), *key)
        insert = "INSERT OR IGNORE INTO items (expires, item, pk, sk) VALUES (?, ?, ?, ?)"
        update = """
            UPDATE items SET expires = ?, item = ?
            WHERE pk = ? AND sk = ? AND json_extract(item, '$.version.N') = ?
        """
        if not (self._write(update, *row, str(version)) if version else self._write(insert, *row)):
            raise Conflict

    def scan(self, sk: str | None = None) -> Iterator[tuple[Key, Item]]:
        """Every item, or those with this sort key, as they were at one moment."""
        with self._sorted_errors():
            for row in self._db.execute("SELECT pk, sk, item FROM items WHERE sk = ifnull(?, sk)", (sk,)):
                yield Key(*row[:2]), _decode(row[2])

    async def wake(self, game: str, delay: int) -> None:
        body = json.dumps({"game": game})
        self._write("INSERT INTO wakeups (body, due) VALUES (?, ?)", body, time.time() + delay)

    def due(self, most: int) -> list[QueuedWakeUp]:
        """The wake-ups whose time has come. Each stays until it is finished or postponed."""
        query = (
            "SELECT id, json_extract(body, '$.game'), tries FROM wakeups WHERE due <= ? ORDER BY due LIMIT ?"
        )
        with self._sorted_errors():
            return [QueuedWakeUp(*row) for row in self._db.execute(query, (time.time(), most))]

    def finish(self, wakeup: QueuedWakeUp) -> None:
        self._write("DELETE FROM wakeups WHERE id = ?", wakeup.id)

    def postpone(self, wakeup: QueuedWakeUp, seconds: float) -> None:
        query = "UPDATE wakeups SET due = ?, tries = tries + 1 WHERE id = ?"
        self._write(query, time.time() + seconds, wakeup.id)

    def sweep(self) -> None:
        """Remove expired items, as DynamoDB would, and empty the log, which holds old copies of items."""
        self._write("DELETE FROM items WHERE expires BETWEEN 1 AND ?", time.time())
        self._checkpoint()
        # The first write after a checkpoint starts the log afresh.
        self._write(f"PRAGMA application_id = {_APPLICATION_ID}")

    def _write(self, statement: str, *values: object) -> int:
        """Returns how many rows were changed."""
        self._writes += 1
        if self._writes % _WRITES_PER_CHECKPOINT == 0:
            self._checkpoint()
        with self._sorted_errors():
            return self._db.execute(statement, values).rowcount

    def _checkpoint(self) -> None:
        """Move the log into the file, as far as readers allow, while a second connection keeps writers out.

        SQLite's own checkpoints let other processes write meanwhile, which up to 3.51.2 can lose a commit:
        see https://sqlite.org/wal.html#walresetbug.
        """
        with self._sorted_errors(), _connect(self._path) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def _sorted_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if "locked" not in str(error):
                self.failure = error
            raise Unavailable(str(error)) from None


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=2, isolation_level=None))


def _encode(key: Key, item: Item) -> str:
    """Items are kept in DynamoDB's JSON, which is how every release has written this file."""
    numbers = {name: {"N": str(getattr(item, name))} for name in ("version", "format", "expires")}
    body = {"B": b64encode(item.body).decode()}
    return json.dumps({"pk": {"S": key.pk}, "sk": {"S": key.sk}, "body": body, **numbers})


def _decode(text: str) -> Item:
    fields = json.loads(text)
    version, form, expires = (int(fields[name]["N"]) for name in ("version", "format", "expires"))
    return Item(version, form, b64decode(fields["body"]["B"]), expires)
