"""How each of a table's settings is shown: its choices, their labels, and what each means in a line."""

from collections.abc import Iterable
from typing import NamedTuple

from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator, later
from handlers.messages import Button, Keyboard
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.table.settings import Settings


class Wording(NamedTuple):
    label: str
    meaning: str


_CLOCK = later("Then the computer decides for you.")
_SLOW_CLOCK = later("I alert you when it is your turn.")
_LEVEL = later("How well the computer plays.")

_SETTINGS: dict[str, dict[object, Wording]] = {
    "edition": {
        "voyage": Wording(later("📖 Voyage"), later("The Chinese edition's rules.")),
        "rulebook": Wording(later("📖 Rulebook"), later("The 2016 English rules.")),
    },
    "side": {
        "A": Wording(later("Side A"), later("🪐 joins the hunt for Rescue's last 6 spaces.")),
        "B": Wording(later("Side B"), later("🪐 joins the hunt at odd spaces, from 11.")),
    },
    "expert": {
        False: Wording(later("Expert: off"), later("A collapse returns 3 Will.")),
        True: Wording(later("Expert: on"), later("A collapse returns only 2 Will.")),
    },
    "pace": {
        "quick": Wording(later("Pace: quick"), later("Only those who can play a card are asked.")),
        "strict": Wording(later("Pace: strict"), later("All with a card are asked, so waits tell nothing.")),
    },
    "clock": {
        180: Wording(later("⏱ 3 min"), _CLOCK),
        60: Wording(later("⏱ 1 min"), _CLOCK),
        600: Wording(later("⏱ 10 min"), _CLOCK),
        7200: Wording(later("⏱ 2 h"), _SLOW_CLOCK),
        43200: Wording(later("⏱ 12 h"), _SLOW_CLOCK),
        86400: Wording(later("⏱ 24 h"), _SLOW_CLOCK),
        0: Wording(later("⏱ No clock"), later("Take as long as you like.")),
    },
    "level": {
        "normal": Wording(later("🤖 Normal"), _LEVEL),
        "hard": Wording(later("🤖 Hard"), _LEVEL),
        "easy": Wording(later("🤖 Easy"), _LEVEL),
    },
    "language": {
        code: Wording(f"🌐 {language.name}", later("The language of the board."))
        for code, language in LANGUAGES.items()
    },
    "hints": {
        True: Wording(later("Hints: on"), later("A button suggests a move.")),
        False: Wording(later("Hints: off"), later("Nobody gets suggestions.")),
    },
    "claims": {
        True: Wording(later("Claims: on"), later("The Hunted may say where they go, or lie.")),
        False: Wording(later("Claims: off"), later("Nobody announces a place.")),
    },
    "panels": {
        "group": Wording(later("Hands: in group"), later("Only you see yours.")),
        "private": Wording(later("Hands: in private"), later("I send you yours.")),
    },
    "board": {
        "picture": Wording(later("Board: picture"), later("Each round is one picture.")),
        "text": Wording(later("Board: text"), later("For screen readers and slow connections.")),
    },
    "keep": {
        "all": Wording(later("Keep: all boards"), later("None is deleted.")),
        "two": Wording(later("Keep: last two"), later("Older boards are deleted.")),
    },
}
"""By field of `Settings`, then by value. A tap moves on to the next value."""

NAMES = tuple(_SETTINGS)
GROUPS_ONLY = ("panels", "keep")


def label(t: Translator, values: Settings, name: str) -> str:
    return t(_wording(values, name).label)


def explained(t: Translator, values: Settings, name: str) -> str:
    """The present value and what it means, as plain text."""
    return f"{label(t, values, name)}\n{t(_wording(values, name).meaning)}"


def lines(t: Translator, values: Settings, names: Iterable[str]) -> list[str]:
    return [f"<b>{label(t, values, name)}</b> · {t(_wording(values, name).meaning)}" for name in names]


def keyboard(t: Translator, game_id: str | None, values: Settings, names: Iterable[str]) -> Keyboard:
    """Without a game, the buttons change what the chat's next games start with."""
    buttons = [_button(t, game_id, values, name) for name in names]
    return tuple(tuple(buttons[n : n + 2]) for n in range(0, len(buttons), 2))


def differences(t: Translator, values: Settings, usual: Settings) -> list[str]:
    """The labels of the settings that change the game itself, where they are not the usual ones."""
    names = ("clock", "edition", "side", "expert", "pace")
    return [label(t, values, name) for name in names if getattr(values, name) != getattr(usual, name)]


def rules_line(t: Translator, values: Settings) -> str:
    """The settings that change the rules, in one line."""
    names = ("edition", "side", *(("expert",) if values.expert else ()), "pace")
    return " · ".join(label(t, values, name) for name in names)


def _wording(values: Settings, name: str) -> Wording:
    return _SETTINGS[name][getattr(values, name)]


def _button(t: Translator, game_id: str | None, values: Settings, name: str) -> Button:
    """Shows the present value, and sets the next."""
    choices = list(_SETTINGS[name])
    following = choices[(choices.index(getattr(values, name)) + 1) % len(choices)]
    value = str(int(following) if isinstance(following, bool) else following)
    return button(
        label(t, values, name), taps.Set(game_id, name, value) if game_id else taps.GroupSet(name, value)
    )
