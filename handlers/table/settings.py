"""What a table can choose. A chat remembers these from one game to the next."""

from typing import Literal

import msgspec

from handlers.i18n.languages import SOURCE, Language

DURING_PLAY = ("language", "clock", "hints", "claims", "panels", "board", "keep")
"""The settings that are not rules, and so may change in a running game."""

_TYPED = ("zone", "quiet")
"""The settings that a command sets, after checking them, and that no button may carry."""


class Settings(msgspec.Struct, frozen=True):
    language: Language = SOURCE
    edition: Literal["voyage", "rulebook"] = "voyage"
    side: Literal["A", "B"] = "A"
    expert: bool = False
    pace: Literal["quick", "strict"] = "quick"
    clock: Literal[0, 60, 180, 600, 7200, 43200, 86400] = 180
    """Seconds a decision; 0 is off."""
    level: Literal["easy", "normal", "hard"] = "normal"
    hints: bool = True
    panels: Literal["group", "private"] = "group"
    board: Literal["picture", "text"] = "picture"
    keep: Literal["all", "two"] = "all"
    """Whether the chat keeps the board of every round, or only the last two and the ending."""
    zone: str = "UTC"
    """The time zone of the quiet hours, in a form that `quiet.zone_of` reads."""
    quiet: tuple[int, int] | None = None
    """The minutes after midnight at which the quiet hours begin and end."""
    claims: bool = True

    @property
    def slow(self) -> bool:
        """Whether the game is played over days, by people who are not watching the chat."""
        return self.clock > 3600

    @property
    def is_quick(self) -> bool:
        """People play it in one sitting, and so use up their group's messages."""
        return bool(self.clock) and not self.slow


def changed(settings: Settings, name: str, value: str) -> Settings | None:
    """The settings with one value replaced, or None if there is no such setting or value."""
    if name not in Settings.__struct_fields__ or name in _TYPED:
        return None
    try:
        return msgspec.convert({**msgspec.structs.asdict(settings), name: value}, Settings, strict=False)
    except msgspec.ValidationError:
        return None
