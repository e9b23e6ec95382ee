"""How an item of an older format is brought up to date. Each `Repository` lists its own steps."""

import zlib
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import msgspec

from handlers.ports import Item, Services

Fields = dict[str, Any]
"""A stored record as plain lists, numbers and strings."""


class Migration(NamedTuple):
    """The step from one format to the next."""

    convert: Callable[[Fields], Fields]
    prepare: Callable[[Services, Fields], Awaitable[Fields]] | None = None
    """Reads or writes other items first. Without it, `convert` gives a record that is good enough to list."""


ADDS_FIELDS = Migration(lambda fields: fields)
"""The next format only adds fields that have defaults. An older release would drop them on saving."""


def fields_of(item: Item | None) -> Fields:
    return msgspec.msgpack.decode(zlib.decompress(item.body), type=Fields) if item else {}
