"""The backup file.

A backup is JSON Lines: a header, one line for each item whatever its kind, and a last line with the count
and checksum of the items. Both directions hold one item in memory at a time.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec

from handlers.ports import Item, Key
from local.operator import ToolError
from local.operator.database import is_expired
from local.operator.kinds import KINDS

FORMAT = 1
LONGEST_LINE = 1_000_000
"""In characters. DynamoDB's largest item, of 400 KB, takes little more than half of this."""
_TOO_LONG = f"is too long: a line of a backup has at most {LONGEST_LINE:,} characters."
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


def write(items: Iterable[tuple[Key, Item]], path: Path) -> int:
    """Return the number of items. The file appears whole or not at all, and only its owner may read it."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or _is_backup(path))):
        raise ToolError(f"{path} exists and is not a backup, so it stays. Choose another name.")
    count, checksum = 0, hashlib.sha256()
    # Replacing a link would leave the backup that it points to as old as it was.
    target = path.resolve()
    try:
        descriptor, unfinished = tempfile.mkstemp(dir=target.parent, prefix=f".{path.name}.")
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
                    if len(line) >= LONGEST_LINE:
                        raise ToolError(f"The item {key.pk} {key.sk} {_TOO_LONG}")
                    file.write(line + b"\n")
                    checksum.update(line)
                    count += 1
            file.write(msgspec.json.encode(_LastLine(count, checksum.hexdigest())) + b"\n")
            file.flush()
            os.fsync(descriptor)
        os.replace(unfinished, target)
    finally:
        Path(unfinished).unlink(missing_ok=True)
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


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE + 1), ""), 1):
                if len(line) > LONGEST_LINE:
                    raise ToolError(f"Line {number} of {path} {_TOO_LONG}")
                if line.strip():
                    yield number, line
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
