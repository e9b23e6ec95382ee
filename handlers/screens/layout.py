"""Fitting lines into a message, and buttons into the width of a phone."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from handlers.screens.screen import Button, Keyboard, plain, units

ROW_WIDTH = 44
"""Latin letters that a row of buttons shows on a 390 px phone."""


class Spare(IntEnum):
    """What a full message does without, first to last."""

    FAMILIAR = 1
    LATER = 2
    DETAIL = 3
    LAST = 4


class Extra(NamedTuple):
    """A line of HTML that shrinks to `short`, or goes, when room is scarce."""

    spare: Spare
    full: str
    short: str = ""


Paragraph = Sequence[str | Extra]


def size(markup: str) -> int:
    return units(plain(markup))


def fit(paragraphs: Sequence[Paragraph], limit: int) -> str:
    """The fullest text within `limit`. Lines that are plain strings always stay."""
    for spared in (0, *Spare):
        blocks = ("\n".join(filter(None, (_kept(line, spared) for line in lines))) for lines in paragraphs)
        text = "\n\n".join(filter(None, blocks))
        if size(text) <= limit:
            break
    return text


def _kept(line: str | Extra, spared: int) -> str:
    if isinstance(line, str):
        return line
    return line.short if line.spare <= spared else line.full


def rows(buttons: Sequence[Button]) -> Keyboard:
    """As few rows as show every label whole, evenly filled."""
    if not buttons:
        return ()
    widest = max(width(button.label) for button in buttons)
    count = -(-len(buttons) // max(1, min(5, ROW_WIDTH // (widest + 2))))
    across = -(-len(buttons) // count)
    return tuple(tuple(buttons[start : start + across]) for start in range(0, len(buttons), across))


def width(label: str) -> int:
    """In Latin letters: a symbol or a Chinese character takes the room of two."""
    return sum(1 if character.isascii() else 2 for character in label)


def moment(unix: int) -> str:
    """Telegram counts down by itself. Older apps show the fixed time, so neither needs an edit."""
    return f'<tg-time unix="{unix}" format="r">{datetime.fromtimestamp(unix, UTC):%m-%d %H:%M} UTC</tg-time>'
