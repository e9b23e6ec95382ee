"""The stored form of a state: its fields by position, under a format number."""

from collections.abc import Callable
from typing import Any

import msgspec

from game.state import State

Fields = list[Any]
"""A state as plain lists, numbers and strings, which is how JSON and MessagePack both hold it."""

MIGRATIONS: tuple[Callable[[Fields], Fields], ...] = ()
"""The first turns format 1 into format 2, and so on. A new last field with a default needs none."""

FORMAT = 1 + len(MIGRATIONS)


class _Saved(msgspec.Struct):
    format: int
    state: Any = None


class NewerFormat(ValueError):
    """The game was saved by a later version of the rules."""


def decode(fields: Fields, format: int) -> State:
    """The state that was stored in this format. A record that embeds a state migrates it with this too."""
    if format > FORMAT:
        raise NewerFormat(f"the game is saved in format {format}; this version reads up to {FORMAT}")
    for migrate in MIGRATIONS[max(format, 1) - 1 :]:
        fields = migrate(fields)
    return msgspec.convert(fields, State)


def dumps(state: State) -> str:
    """JSON with a format version. It holds every secret of the game."""
    return msgspec.json.encode(_Saved(FORMAT, state)).decode()


def loads(text: str | bytes) -> State:
    """Raises ValueError for anything but a saved game, and NewerFormat for one that is too new to read."""
    try:
        saved = msgspec.json.decode(text, type=_Saved)
        return decode(saved.state, saved.format)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ValueError(f"not a saved game: {error}") from error
