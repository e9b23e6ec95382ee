"""The store and the queue, in one SQLite file.

Each write is on disk before the handler hears that it worked, as with DynamoDB and SQS. A kill is therefore
just a Lambda that died halfway, which the handlers already survive. Other processes may use the file too.
"""

import json
import sqlite3
import time
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from handlers.ports import Conflict, Item, Key, Unavailable

_APPLICATION_ID = int.from_bytes(b"NotA")
# Secure deletion leaves no trace of a record that was erased.
_SET_UP = f"""
    PRAGMA journal_mode = WAL;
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

    def __init__(self, path: Path) -> None:
        self.failure: sqlite3.Error | None = None
        """The latest error that waiting will not cure, such as a full disk."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            self._db = sqlite3.connect(path, timeout=2, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise UnusableFile(f"Cannot open {path}: {error}. Choose another with --file.") from None
        try:
            (owner,) = self._db.execute("PRAGMA application_id").fetchone()
            if owner != _APPLICATION_ID and self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it belongs to another program")
            if owner != _APPLICATION_ID and path.is_file():
                # It will hold every hand. SQLite gives its write-ahead log the same permissions.
                path.chmod(0o600)
            self._db.executescript(_SET_UP)
        except (OSError, sqlite3.Error) as error:
            self._db.close()
            if "locked" in str(error):
                raise UnusableFile(f"{path} is locked, as by an older `poll`. Stop that first.") from None
            raise UnusableFile(f"Cannot open {path}: {error}. Choose another with --file.") from None

    def close(self) -> None:
        self._db.close()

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
        with self._sorted_errors():
            done = (
                self._db.execute(update, (*row, str(version))) if version else self._db.execute(insert, row)
            )
        if not done.rowcount:
            raise Conflict

    def scan(self, sk: str | None = None) -> Iterator[tuple[Key, Item]]:
        """Every item, or those with this sort key, as they were at one moment."""
        with self._sorted_errors():
            for row in self._db.execute("SELECT pk, sk, item FROM items WHERE sk = ifnull(?, sk)", (sk,)):
                yield Key(*row[:2]), _decode(row[2])

    async def wake(self, game: str, delay: int) -> None:
        with self._sorted_errors():
            row = (json.dumps({"game": game}), time.time() + delay)
            self._db.execute("INSERT INTO wakeups (body, due) VALUES (?, ?)", row)

    def due(self, most: int) -> list[QueuedWakeUp]:
        """The wake-ups whose time has come. Each stays until it is finished or postponed."""
        query = (
            "SELECT id, json_extract(body, '$.game'), tries FROM wakeups WHERE due <= ? ORDER BY due LIMIT ?"
        )
        with self._sorted_errors():
            return [QueuedWakeUp(*row) for row in self._db.execute(query, (time.time(), most))]

    def finish(self, wakeup: QueuedWakeUp) -> None:
        with self._sorted_errors():
            self._db.execute("DELETE FROM wakeups WHERE id = ?", (wakeup.id,))

    def postpone(self, wakeup: QueuedWakeUp, seconds: float) -> None:
        query = "UPDATE wakeups SET due = ?, tries = tries + 1 WHERE id = ?"
        with self._sorted_errors():
            self._db.execute(query, (time.time() + seconds, wakeup.id))

    def sweep(self) -> None:
        """Remove expired items, as DynamoDB would, and empty the log, which holds old copies of items."""
        with self._sorted_errors():
            self._db.execute("DELETE FROM items WHERE expires BETWEEN 1 AND ?", (time.time(),))
            # Waiting here for a long export to end would hold up every game. The next sweep will do.
            self._db.executescript(
                "PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 2000"
            )

    @contextmanager
    def _sorted_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if "locked" not in str(error):
                self.failure = error
            raise Unavailable(str(error)) from None


def _encode(key: Key, item: Item) -> str:
    """Items are kept in DynamoDB's JSON, which is how every release has written this file."""
    numbers = {name: {"N": str(getattr(item, name))} for name in ("version", "format", "expires")}
    body = {"B": b64encode(item.body).decode()}
    return json.dumps({"pk": {"S": key.pk}, "sk": {"S": key.sk}, "body": body, **numbers})


def _decode(text: str) -> Item:
    fields = json.loads(text)
    version, form, expires = (int(fields[name]["N"]) for name in ("version", "format", "expires"))
    return Item(version, form, b64decode(fields["body"]["B"]), expires)
