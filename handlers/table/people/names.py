"""The names of players and groups. Typed ones are made short, distinct and harmless when they are stored."""

import unicodedata
from collections.abc import Collection

from handlers.i18n.languages import Language
from handlers.i18n.translator import Translator, within

LONGEST = 14
"""In UTF-16 units, so that seven names fit a board and a panel."""

LONGEST_GROUP = 28

_JOINER = "\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
# Telegram would turn /end, @someone or #tag inside a name into something to tap.
_INERT = str.maketrans("/@#", "／＠＃")

_COMPUTERS = (
    (within("a computer player", "Murk"), within("a computer player", "Gloom")),
    (within("a computer player", "Bolt"), within("a computer player", "Rivet")),
    (within("a computer player", "Cog"), within("a computer player", "Piston")),
    (within("a computer player", "Dynamo"), within("a computer player", "Magnet")),
    (within("a computer player", "Gizmo"), within("a computer player", "Radar")),
    (within("a computer player", "Sprocket"), within("a computer player", "Widget")),
    (within("a computer player", "Turbo"), within("a computer player", "Pixel")),
)
"""By seat, from the Creature's: a name, and another for when a person at the table has that one."""


def display_name(name: str, taken: Collection[str] = (), longest: int = LONGEST) -> str:
    """Plain text, not yet escaped, that differs from every name in `taken`."""
    visible = "".join(c for c in " ".join(name.split()) if _shows(c)).translate(_INERT).strip(f" {_JOINER}")
    encoded = visible.encode("utf-16-le")
    if len(encoded) > 2 * longest:
        visible = encoded[: 2 * (longest - 1)].decode("utf-16-le", "ignore").rstrip(f" {_JOINER}") + "…"
    base = "?" if is_blank(visible) else visible
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in base):
        # Isolated, a right-to-left name cannot reorder the numbers beside it.
        base = f"\u2068{base}\u2069"
    folded = {fold(other) for other in taken}
    candidates = (base if n == 1 else f"{base} ({n})" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if fold(candidate) not in folded)


def computer_name(seat: int, language: Language, people: Collection[str]) -> str:
    """What the computer player in a seat is called, which is never what one of the `people` is."""
    names, taken = list(map(Translator(language), _COMPUTERS[seat])), set(map(fold, people))
    return next((name for name in names if fold(name) not in taken), None) or display_name(names[0], people)


def group_name(title: str) -> str:
    """Plain text. A private chat has no title."""
    return title and display_name(title, longest=LONGEST_GROUP)


def is_blank(name: str) -> bool:
    """Whether there is nothing to see. An accent or a variation selector needs a letter to stand on."""
    return all(c == _JOINER or not _shows(c) or unicodedata.category(c)[0] in "MZ" for c in name)


def _shows(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANKS
    return character == _JOINER or not hidden


def fold(name: str) -> str:
    """Names that fold alike look alike."""
    return unicodedata.normalize("NFKC", name).replace(_JOINER, "").casefold()
