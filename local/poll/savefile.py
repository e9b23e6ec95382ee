"""The embedded table and the pending wake-ups, in a SQLite file.

Each write is on disk before the handler hears that it worked, as with DynamoDB and SQS. So a kill is just a
Lambda that died halfway, which the handlers already survive.
"""

import base64
import json
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from local.aws import AwsCall, LocalAws
from local.poll import CannotPoll

_APPLICATION_ID = int.from_bytes(b"NotA")
_SCHEMA = f"""
    BEGIN EXCLUSIVE;
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE IF NOT EXISTS items (pk TEXT, sk TEXT, expires INTEGER, item TEXT, PRIMARY KEY (pk, sk));
    CREATE TABLE IF NOT EXISTS wakeups (id INTEGER PRIMARY KEY, body TEXT, due REAL, tries INTEGER DEFAULT 0);
    COMMIT;
"""
_BATCH = 25
"""The most items that one BatchWriteItem takes."""


class WakeUp(NamedTuple):
    id: int
    body: str
    tries: int


class SaveFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._failure: Exception | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds every hand.
            path.touch(0o600)
            self._db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
            (owner,) = self._db.execute("PRAGMA application_id").fetchone()
            if owner != _APPLICATION_ID and self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it belongs to another program")
            # The lock keeps a second `poll` out. The rest leaves no trace of a record that was erased.
            for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = TRUNCATE", "secure_delete = ON"):
                self._db.execute(f"PRAGMA {pragma}")
            self._db.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            reason = "another `not-alone poll` has it open" if "locked" in str(error) else error
            raise CannotPoll(f"Cannot keep games in {path}: {reason}. Choose another with --file.") from None

    def close(self) -> None:
        self._db.close()

    def attach(self, aws: LocalAws) -> None:
        """Fill the empty table from the file, and from then on save whatever is written to `aws`."""
        self._db.execute("DELETE FROM items WHERE expires <= ?", (time.time(),))
        dynamodb, rows = aws.client("dynamodb"), self._db.execute("SELECT item FROM items")
        while batch := rows.fetchmany(_BATCH):
            puts = [
                {"PutRequest": {"Item": json.loads(item, object_hook=_decode_binary)}} for (item,) in batch
            ]
            dynamodb.batch_write_item(RequestItems={aws.table_name: puts})
        aws.observer = self._observe

    def check(self) -> None:
        """Raise if the table has got ahead of the file."""
        if self._failure:
            raise CannotPoll(f"Could not save to {self._path}: {self._failure}. Fix that and start again.")

    def sweep(self, aws: LocalAws) -> None:
        """Remove expired items, as DynamoDB would, and moto's copies of the wake-ups, which nothing reads."""
        now, dynamodb = (time.time(),), aws.client("dynamodb")
        for pk, sk in self._db.execute("SELECT pk, sk FROM items WHERE expires <= ?", now).fetchall():
            dynamodb.delete_item(TableName=aws.table_name, Key={"pk": {"S": pk}, "sk": {"S": sk}})
        self._db.execute("DELETE FROM items WHERE expires <= ?", now)
        aws.client("sqs").purge_queue(QueueUrl=aws.queue_url)

    def next_due(self) -> float | None:
        due: float | None = self._db.execute("SELECT min(due) FROM wakeups").fetchone()[0]
        return due

    def due(self, most: int) -> Iterator[WakeUp]:
        query = "SELECT id, body, tries FROM wakeups WHERE due <= ? ORDER BY due LIMIT ?"
        return map(WakeUp._make, self._db.execute(query, (time.time(), most)).fetchall())

    def finish(self, wakeup: WakeUp) -> None:
        self._db.execute("DELETE FROM wakeups WHERE id = ?", (wakeup.id,))

    def postpone(self, wakeup: WakeUp, seconds: float) -> None:
        query = "UPDATE wakeups SET due = ?, tries = tries + 1 WHERE id = ?"
        self._db.execute(query, (time.time() + seconds, wakeup.id))

    def _observe(self, call: AwsCall) -> None:
        # After a failure the table holds what the file does not, so the handler must get no more answers.
        if self._failure is None:
            try:
                self._save(call)
                return
            except (sqlite3.Error, NotImplementedError) as error:
                self._failure = error
        raise ConnectionAbortedError

    def _save(self, call: AwsCall) -> None:
        if call.status != 200 or call.operation == "GetItem":
            return
        request = json.loads(call.request)
        if call.operation == "PutItem":
            item = request["Item"]
            row = (item["pk"]["S"], item["sk"]["S"], item.get("expires", {}).get("N"), json.dumps(item))
            self._db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)", row)
        elif call.operation == "SendMessage":
            due = time.time() + request.get("DelaySeconds", 0)
            self._db.execute("INSERT INTO wakeups (body, due) VALUES (?, ?)", (request["MessageBody"], due))
        else:
            raise NotImplementedError(f"{call.operation} is a call that `poll` does not know how to save")


def _decode_binary(value: dict[str, object]) -> dict[str, object]:
    encoded = value.get("B")
    return {"B": base64.b64decode(encoded)} if isinstance(encoded, str) else value
