"""A state as text."""

import msgspec

from game.state import State

FORMAT = 1


class _Saved(msgspec.Struct):
    format: int
    state: msgspec.Raw = msgspec.Raw(b"null")


class NewerFormat(ValueError):
    """The game was saved by a later version of the rules."""


def dumps(state: State) -> str:
    """JSON with a format version. It holds every secret of the game."""
    return msgspec.json.encode({"format": FORMAT, "state": state}).decode()


def loads(text: str | bytes) -> State:
    """Raises ValueError for anything but a saved game, and NewerFormat for one that is too new to read."""
    try:
        saved = msgspec.json.decode(text, type=_Saved)
        if saved.format > FORMAT:
            raise NewerFormat(
                f"the game is saved in format {saved.format}; this version reads up to {FORMAT}"
            )
        return msgspec.json.decode(saved.state, type=State)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"not a saved game: {error}") from error
