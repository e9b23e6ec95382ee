"""The backup file, and writing it into a database.

A backup is JSON Lines: a header, one line for each item whatever its kind, and a last line with the count
and checksum of the items. Both directions hold one item in memory at a time.
"""

import hashlib
import math
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec

from handlers.delivery.record import DELIVERIES
from handlers.limits import LONGEST_DELAY
from handlers.ports import Conflict, Item, Key, Unavailable
from handlers.storage.games import GAMES
from handlers.storage.repository import ATTEMPTS, Damaged, NewerFormat
from local.operator import ToolError
from local.operator.database import Database, is_expired
from local.operator.kinds import KINDS

FORMAT = 1
_NEWER = "was written by a newer release. Upgrade `not-alone` first."


class _Header(msgspec.Struct):
    not_alone_backup: int
    made: str = ""


class _ItemLine(msgspec.Struct, tag="item"):
    pk: str
    sk: str
    version: Annotated[int, msgspec.Meta(ge=1)]
    format: int
    expires: int
    body: bytes


class _LastLine(msgspec.Struct, tag="end"):
    items: int
    sha256: str


class Outcome(msgspec.Struct):
    """What an import did, in items."""

    added: int = 0
    replaced: int = 0
    same: int = 0
    """These were there already, exactly as in the backup."""
    kept: int = 0
    """These were there already with other contents, and were left alone."""
    expired: int = 0
    running_games: int = 0


def write(items: Iterable[tuple[Key, Item]], path: Path) -> int:
    """Return the number of items. The file appears whole or not at all, and only its owner may read it."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or _is_backup(path))):
        raise ToolError(f"{path} exists and is not a backup, so it stays. Choose another name.")
    count, checksum = 0, hashlib.sha256()
    # Replacing a link would leave the backup that it points to as old as it was.
    target = path.resolve()
    try:
        descriptor, partial = tempfile.mkstemp(dir=target.parent, prefix=f".{path.name}.")
    except OSError as error:
        raise ToolError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with open(descriptor, "wb") as file:
            file.write(
                msgspec.json.encode(_Header(FORMAT, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")) + b"\n"
            )
            for key, item in items:
                if not is_expired(item):
                    line = msgspec.json.encode(_ItemLine(*key, **item._asdict()))
                    file.write(line + b"\n")
                    checksum.update(line)
                    count += 1
            file.write(msgspec.json.encode(_LastLine(count, checksum.hexdigest())) + b"\n")
            file.flush()
            os.fsync(descriptor)
        os.replace(partial, target)
    finally:
        Path(partial).unlink(missing_ok=True)
    return count


def read(path: Path) -> Iterator[tuple[Key, Item]]:
    """Some damage shows only at the end, so read the whole file once before trusting any of it."""
    if path.is_fifo():
        raise ToolError(f"{path} is a pipe. A backup is read twice, so save it as a file first.")
    lines = _lines(path)
    if _header(next(lines, (0, ""))[1], path).not_alone_backup > FORMAT:
        raise ToolError(f"{path} {_NEWER}")
    count, checksum = 0, hashlib.sha256()
    decoder = msgspec.json.Decoder(_ItemLine | _LastLine)
    for number, text in lines:
        try:
            line = decoder.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ToolError(f"{path} is damaged at line {number}: {error}.") from None
        if isinstance(line, _LastLine):
            if line != _LastLine(count, checksum.hexdigest()) or next(lines, None):
                raise ToolError(f"{path} is damaged: its items do not match the checksum on line {number}.")
            return
        if line.sk in KINDS and line.format > KINDS[line.sk].format:
            raise ToolError(f"The item on line {number} of {path} {_NEWER}")
        # Encoding the line again makes the checksum independent of line endings and spacing.
        checksum.update(msgspec.json.encode(line))
        count += 1
        yield Key(line.pk, line.sk), Item(line.version, line.format, line.body, line.expires)
    raise ToolError(f"{path} is damaged: it is cut short after {count} items.")


async def restore(items: Iterable[tuple[Key, Item]], database: Database, *, overwrite: bool) -> Outcome:
    """Safe to repeat. Games are woken last, because a game that wakes without its room is not shown."""
    outcome, running = Outcome(), []
    for key, item in items:
        if is_expired(item):
            outcome.expired += 1
            continue
        await _restore_item(database, key, item, overwrite, outcome)
        if key.sk == GAMES.sk:
            with suppress(Damaged):
                table = GAMES.decode(item)
                outcome.running_games += table.live
                # A game that has just finished may still owe its chat the result.
                if table.live or table.ended_at > time.time() - LONGEST_DELAY:
                    running.append((table.id, table.guard_at))
    for game_id, guard_at in running:
        await _wake_again(database, game_id, guard_at)
    return outcome


async def _restore_item(database: Database, key: Key, item: Item, overwrite: bool, outcome: Outcome) -> None:
    for _ in range(ATTEMPTS):
        there = await database.get(key)
        taken = there is not None and not is_expired(there)
        if there and there._replace(version=item.version) == item:
            outcome.same += 1
            return
        if taken and not overwrite:
            outcome.kept += 1
            return
        # The version only ever rises, so that a write which the running bot has under way conflicts.
        over = there.version if there else 0
        with suppress(Conflict):
            await database.put_over(key, item._replace(version=max(item.version, over + 1)), over)
            outcome.replaced += taken
            outcome.added += not taken
            return
    raise Unavailable("contention")


async def _wake_again(database: Database, game_id: str, guard_at: float) -> None:
    """Wake the game now, and send the wake-ups that its items count on, which stayed in the old queue."""
    promised = [guard_at]
    if delivery := await database.get(DELIVERIES.key(game_id)):
        with suppress(Damaged, NewerFormat):
            promised.append(DELIVERIES.decode(delivery).wake_at)
    for delay in {0, *(max(0, min(math.ceil(at - time.time()), LONGEST_DELAY)) for at in promised)}:
        await database.wake(game_id, delay)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except OSError as error:
        raise ToolError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise ToolError(f"{path} is not UTF-8 text, so it is damaged or is not a backup.") from None


def _header(line: str, path: Path) -> _Header:
    try:
        return msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, RecursionError):
        raise ToolError(f"{path} is not a backup: its first line is not what `export` writes.") from None


def _is_backup(path: Path) -> bool:
    try:
        _header(next(_lines(path), (0, ""))[1], path)
    except ToolError:
        return False
    return True
