"""A stored record as plain lists, numbers and strings, which is how a migration sees it."""

import zlib
from typing import Any

import msgspec

from handlers.ports import Item

Fields = dict[str, Any]


def fields_of(item: Item | None) -> Fields:
    return msgspec.msgpack.decode(zlib.decompress(item.body), type=Fields) if item else {}
