"""Fitting lines into a message, and buttons into the width of a phone."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from handlers.messages import Button, Keyboard, Screen, plain, units

ROW_WIDTH = 40
"""Latin letters that a row of buttons shows on a 360 px phone."""
SCREEN_LINES = 33
"""Lines of text that a 390 px phone shows at once. A row of buttons takes the room of two."""
LINE_WIDTH = 39
"""Latin letters in one of those lines."""
NO_BREAK = "\N{WORD JOINER}"
"""An invisible character that keeps its two neighbours on the same line."""
_BAR = 7


class Spare(IntEnum):
    """What a full message does without, first to last."""

    FIRST = 1
    FAMILIAR = 2
    LATER = 3
    DETAIL = 4
    LAST = 5


class Extra(NamedTuple):
    """A line of HTML that shrinks to `short`, or goes, when room is scarce."""

    spare: Spare
    full: str
    short: str = ""


Paragraph = Sequence[str | Extra]


def size(markup: str) -> int:
    return units(plain(markup))


def fit(paragraphs: Sequence[Paragraph], limit: int, tallest: int | None = None) -> str:
    """The fullest text within `limit` characters. Lines that are plain strings always stay.

    It also keeps to `tallest` lines of a phone, if that can be done without the lines that are spared last.
    """
    for spared in (0, *Spare):
        blocks = ("\n".join(filter(None, (_kept(line, spared) for line in lines))) for lines in paragraphs)
        text = "\n\n".join(filter(None, blocks))
        short_enough = tallest is None or spared >= Spare.DETAIL or height(Screen(text)) <= tallest
        if short_enough and size(text) <= limit:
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
    return sum(1 if character.isascii() else 2 for character in label.replace(NO_BREAK, ""))


def height(screen: Screen) -> int:
    """Roughly, in lines of a phone."""
    lines = plain(screen.text).split("\n")
    return sum(max(1, -(-width(line) // LINE_WIDTH)) for line in lines) + 2 * len(screen.keyboard)


def bar(left: int, start: int) -> str:
    """A track. Its first move shows, and only its last fills it."""
    filled = max(_BAR * (start - left) // start, int(left < start))
    return "▰" * filled + "▱" * (_BAR - filled)


def moment(unix: int) -> str:
    """Telegram counts down by itself. Older apps show the fixed time, so neither needs an edit."""
    return f'<tg-time unix="{unix}" format="r">{datetime.fromtimestamp(unix, UTC):%m-%d %H:%M} UTC</tg-time>'
