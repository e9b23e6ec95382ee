"""What a table can choose. A chat remembers most of these from one game to the next."""

import enum
from typing import Annotated, Literal, NamedTuple, get_args

import msgspec

from handlers.i18n.languages import LANGUAGES, SOURCE, Language
from handlers.i18n.translator import later


class Choice(NamedTuple):
    """A value that a setting's button offers. The button shows the present choice, and sets the next."""

    value: object
    label: str
    meaning: str


class Page(enum.StrEnum):
    """Where a setting is listed. The main page has the few that a newcomer needs, and leads to the others."""

    MAIN = "main"
    RULES = "rules"
    DISPLAY = "display"


class Trait(enum.Enum):
    FIXED = "It cannot change once the game has begun."
    RULE = "It is a rule of the game: fixed once that begins, and pointed out to the players."
    GROUPS_ONLY = "A private chat does not offer it."
    ONE_TABLE = "What suits one table is wrong for the next, so a chat does not remember it."


_CLOCK = later("Then the computer decides for you.")
_SLOW_CLOCK = later("I alert you when it is your turn.")
_LEVEL = later("How well the computer plays.")
_RESCUE_AHEAD = later("Rescue has that much less to go, which helps the Hunted.")
_ASSIMILATION_AHEAD = later("Assimilation has that much less to go, which helps the Creature.")
_LANGUAGES = [
    Choice(key, f"🌐 {one.name}", later("The language of the board.")) for key, one in LANGUAGES.items()
]


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each setting has its type, choices, traits, page and default here, in the order of the buttons.

    An unknown field is refused, so that an older release cannot drop a newer one's setting by saving.
    """

    edition: Annotated[
        Literal["voyage", "rulebook"],
        Choice("voyage", later("📖 Voyage"), later("The Chinese edition's rules.")),
        Choice("rulebook", later("📖 Rulebook"), later("The 2016 English rules.")),
        Trait.RULE,
        Page.RULES,
    ] = "voyage"
    side: Annotated[
        Literal["A", "B"],
        Choice("A", later("Side A"), later("🪐 joins the hunt for Rescue's last 6 spaces.")),
        Choice("B", later("Side B"), later("🪐 joins the hunt at odd spaces, from 11.")),
        Trait.RULE,
        Page.RULES,
    ] = "A"
    expert: Annotated[
        bool,
        Choice(False, later("Expert: off"), later("A collapse returns 3 Will.")),
        Choice(True, later("Expert: on"), later("A collapse returns only 2 Will.")),
        Trait.RULE,
        Page.RULES,
    ] = False
    pace: Annotated[
        Literal["quick", "strict"],
        Choice("quick", later("Pace: quick"), later("A short pause at each reveal. Ask if you need longer.")),
        Choice(
            "strict", later("Pace: strict"), later("All with a card are asked at every chance to play one.")
        ),
        Trait.RULE,
        Page.RULES,
    ] = "quick"
    clock: Annotated[
        Literal[0, 60, 180, 600, 7200, 43200, 86400],
        Choice(180, later("⏱ 3 min"), _CLOCK),
        Choice(60, later("⏱ 1 min"), _CLOCK),
        Choice(600, later("⏱ 10 min"), _CLOCK),
        Choice(7200, later("⏱ 2 h"), _SLOW_CLOCK),
        Choice(43200, later("⏱ 12 h"), _SLOW_CLOCK),
        Choice(86400, later("⏱ 24 h"), _SLOW_CLOCK),
        Choice(0, later("⏱ No clock"), later("Take as long as you like.")),
        Page.MAIN,
    ] = 180
    level: Annotated[
        Literal["easy", "normal", "hard"],
        Choice("normal", later("🤖 Normal"), _LEVEL),
        Choice("hard", later("🤖 Hard"), _LEVEL),
        Choice("easy", later("🤖 Easy"), _LEVEL),
        Trait.FIXED,
        Page.MAIN,
    ] = "normal"
    language: Annotated[Language, *_LANGUAGES, Page.MAIN] = SOURCE
    head_start: Annotated[
        Literal[-3, -2, -1, 0, 1, 2, 3],
        Choice(0, later("Head start: none"), later("Both tracks are as long as the rules say.")),
        Choice(1, later("Head start: 🚀+1"), _RESCUE_AHEAD),
        Choice(2, later("Head start: 🚀+2"), _RESCUE_AHEAD),
        Choice(3, later("Head start: 🚀+3"), _RESCUE_AHEAD),
        Choice(-1, later("Head start: 🌀+1"), _ASSIMILATION_AHEAD),
        Choice(-2, later("Head start: 🌀+2"), _ASSIMILATION_AHEAD),
        Choice(-3, later("Head start: 🌀+3"), _ASSIMILATION_AHEAD),
        Trait.RULE,
        Trait.ONE_TABLE,
        Page.MAIN,
    ] = 0
    hints: Annotated[
        bool,
        Choice(True, later("Hints: on"), later("A button suggests a move.")),
        Choice(False, later("Hints: off"), later("Nobody gets suggestions.")),
        Page.RULES,
    ] = True
    claims: Annotated[
        bool,
        Choice(True, later("Claims: on"), later("The Hunted may say where they go, or lie.")),
        Choice(False, later("Claims: off"), later("Nobody announces a place.")),
        Page.RULES,
    ] = True
    panels: Annotated[
        Literal["group", "private"],
        Choice("group", later("Hands: in group"), later("Only you see yours.")),
        Choice("private", later("Hands: in private"), later("I send you yours.")),
        Trait.GROUPS_ONLY,
        Page.DISPLAY,
    ] = "group"
    board: Annotated[
        Literal["picture", "text"],
        Choice("picture", later("Board: picture"), later("Each round is one picture.")),
        Choice("text", later("Board: text"), later("For screen readers and slow connections.")),
        Page.DISPLAY,
    ] = "picture"
    keep: Annotated[
        Literal["all", "two"],
        Choice("all", later("Keep: all boards"), later("None is deleted.")),
        Choice("two", later("Keep: last two"), later("Older boards are deleted.")),
        Trait.GROUPS_ONLY,
        Page.DISPLAY,
    ] = "all"
    # These have no choices, so no button may carry them. A command sets each, after checking it.
    zone: str = "UTC"
    """The time zone of the quiet hours, in a form that `quiet.zone_of` reads."""
    quiet: tuple[int, int] | None = None
    """The minutes after midnight at which the quiet hours begin and end."""

    @property
    def slow(self) -> bool:
        """Whether the game is played over days, by people who are not watching the chat."""
        return self.clock > 3600

    @property
    def is_quick(self) -> bool:
        """People play it in one sitting, and so use up their group's messages."""
        return bool(self.clock) and not self.slow


_DECLARED = {field.name: get_args(field.type) for field in msgspec.structs.fields(Settings)}
CHOICES = {
    name: choices
    for name, marks in _DECLARED.items()
    if (choices := [mark for mark in marks if isinstance(mark, Choice)])
}
"""By setting, for those that have a button."""
PAGES = {name: next(mark for mark in _DECLARED[name] if isinstance(mark, Page)) for name in CHOICES}


def having(*traits: Trait) -> list[str]:
    """The settings that have any of these traits."""
    return [name for name in CHOICES if any(trait in _DECLARED[name] for trait in traits)]


DURING_PLAY = [name for name in CHOICES if name not in having(Trait.FIXED, Trait.RULE)]


def usual(language: Language, *, solo: bool) -> Settings:
    """What a chat starts with. Someone who plays alone keeps nobody waiting, and so has no clock."""
    return Settings(language=language, clock=0) if solo else Settings(language=language)


def lasting(settings: Settings) -> Settings:
    """What a later game inherits: these settings, without those that were chosen for one table."""
    defaults = {name: getattr(Settings(), name) for name in having(Trait.ONE_TABLE)}
    return msgspec.structs.replace(settings, **defaults)


def changed(settings: Settings, name: str, value: str) -> Settings | None:
    """The settings with one value replaced, or None if no button offers that setting or value."""
    if name not in CHOICES:
        return None
    try:
        return msgspec.convert({**msgspec.structs.asdict(settings), name: value}, Settings, strict=False)
    except msgspec.ValidationError:
        return None
