"""Fitting lines into a message, and buttons into the width of a phone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from typing import NamedTuple

from handlers.messages import Button, Keyboard, Screen, plain, units

ROW_WIDTH = 40
"""Latin letters that a row of buttons shows on a 360 px phone."""
SCREEN_LINES = 33
"""Lines of text that a 390 px phone shows at once. A row of buttons takes the room of two."""
SMALL_PHONE_LINES = 26
"""The same on a phone that is only 700 px high."""
LINE_WIDTH = 39
"""Latin letters in one of those lines."""
NO_BREAK = "\N{WORD JOINER}"
"""An invisible character that keeps its two neighbours on the same line."""
FOLDED_LINES = 4
"""The room of an expandable quotation, which shows three lines until it is tapped."""
_BAR = 7
_MOMENT = re.compile("<tg-time.*?</tg-time>")
_EXPANDABLE = re.compile("<blockquote expandable>.*?</blockquote>", re.DOTALL)


class Section(NamedTuple):
    """HTML that may shrink when room is scarce. Sections of one name shrink together."""

    name: str
    full: str
    shorter: Iterable[str] = ("",)
    """Its other forms, each shorter than the last. By default it just goes."""


Lines = list[str | Section]
"""A paragraph. Its plain strings always stay, and empty ones take no line."""


class Surface(NamedTuple):
    """A kind of message: the room that it has, and all its sections, from the least needed to the most."""

    limit: int
    """Telegram's limit on its length."""
    lines: int | None = None
    """The lines of a phone that it should keep to."""
    optional: tuple[str, ...] = ()
    needed: tuple[str, ...] = ()
    """These matter more than the phone's height, and shrink only for Telegram's limit."""
    trailer: str = ""
    """What the app writes after the last line."""

    def fits(self, text: str) -> bool:
        tall = self.lines is not None and height(Screen(text + self.trailer)) > self.lines
        return not tall and units(plain(text)) <= self.limit


def fit(surface: Surface, *paragraphs: Iterable[str | Section]) -> str:
    """Join the paragraphs, and shrink the least needed sections until the text fits."""
    given = [list(lines) for lines in paragraphs]
    order = surface.optional + surface.needed
    sections = [line for lines in given for line in lines if isinstance(line, Section) and line.full]
    sections.sort(key=lambda section: order.index(section.name))
    shown = {section: section.full for section in sections}

    def text() -> str:
        blocks = (
            stack(line if isinstance(line, str) else shown.get(line, "") for line in lines) for lines in given
        )
        return stack(blocks, "\n\n")

    for name, group in groupby(sections, lambda section: section.name):
        room = surface if name in surface.optional else Surface(surface.limit)
        if room.fits(text()):
            break
        named = list(group)
        for forms in zip(*(section.shorter for section in named), strict=True):
            shown.update(zip(named, forms, strict=True))
            if room.fits(text()):
                break
    return text()


def stack(lines: Iterable[str], between: str = "\n") -> str:
    """Join those that are not empty."""
    return between.join(filter(None, lines))


def fewer(lines: Sequence[str]) -> Iterator[str]:
    """Shorter forms of a list, which loses its last line each time."""
    return (stack(lines[:count]) for count in reversed(range(len(lines))))


def rows(buttons: Sequence[Button], most: int = 5) -> Keyboard:
    """As few rows as show every label whole, evenly filled."""
    if not buttons:
        return ()
    # A word with both broad letters, such as Swamp, is wider than its length says.
    widest = max(width(one.label) + 2 * ("m" in one.label and "w" in one.label) for one in buttons)
    count = -(-len(buttons) // max(1, min(most, ROW_WIDTH // (widest + 2))))
    across = -(-len(buttons) // count)
    return tuple(tuple(buttons[start : start + across]) for start in range(0, len(buttons), across))


def width(label: str) -> int:
    """In Latin letters: a wide character, or a symbol that apps draw as one, takes the room of two."""
    return sum(map(_columns, label))


@cache
def _columns(character: str) -> int:
    category, east_asian = unicodedata.category(character), unicodedata.east_asian_width(character)
    if category in ("Mn", "Cf"):  # Accents, joiners and the like.
        return 0
    symbol = category in ("So", "Sm", "No") and not character.isascii()
    return 2 if symbol or east_asian in ("W", "F") else 1


def height(screen: Screen) -> int:
    """Roughly, in lines of a phone."""
    seen = _EXPANDABLE.sub("\n" * (FOLDED_LINES - 1), _MOMENT.sub("in 3 mins", screen.text))
    lines = plain(seen).split("\n")
    return sum(max(1, -(-width(line) // LINE_WIDTH)) for line in lines) + 2 * len(screen.keyboard)


def expandable(text: str) -> str:
    """The text as a quotation that opens on a tap, if that takes less room."""
    return f"<blockquote expandable>{text}</blockquote>" if height(Screen(text)) > FOLDED_LINES else text


def bar(left: int, start: int) -> str:
    """A track. Its first move shows, and only its last fills it."""
    filled = max(_BAR * (start - left) // start, int(left < start))
    return "▰" * filled + "▱" * (_BAR - filled)


def moment(unix: int) -> str:
    """Telegram counts down by itself. Older apps show the fixed time, so neither needs an edit."""
    return f'<tg-time unix="{unix}" format="r">{datetime.fromtimestamp(unix, UTC):%m-%d %H:%M} UTC</tg-time>'
