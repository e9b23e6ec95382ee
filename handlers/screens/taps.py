"""What a button carries. Buttons stay in chats for years, so tags and field order never change.

Any member can read a public button, and a client can send any data: none of this is secret or trusted.
A tap with an `asker` answers a question that the bot put to that person. With 0, anyone may answer.
"""

from typing import Annotated, Literal

import msgspec

from handlers.i18n.languages import Language
from handlers.messages import GameId
from handlers.table.settings import Page

Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
Minute = Annotated[int, msgspec.Meta(ge=0, lt=24 * 60)]
Word = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_]{0,24}\Z")]
LobbyVerb = Literal[
    "join", "leave", "volunteer", "random", "computer", "add", "remove", "begin", "settings", "done"
]


class _Tap(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class _AtGame(_Tap, frozen=True):
    game: GameId


class Lay(_AtGame, frozen=True, tag="l"):
    """A place on the board."""

    exploration: Count
    place: Annotated[int, msgspec.Meta(ge=1, le=10)]


class Answer(_AtGame, frozen=True, tag="a"):
    """An option on a panel."""

    seat: Count
    question: Word
    code: str


class Go(_AtGame, frozen=True, tag="y"):
    """The Creature's button on the board."""

    exploration: Count
    code: Literal["ready", "confirm"]


class Talk(_AtGame, frozen=True, tag="t"):
    """Offer me the places to claim in this Exploration. With 0, show my question again."""

    exploration: Count


class Claim(_AtGame, frozen=True, tag="c"):
    """Tell the table where I am going. Place 0 withdraws the claim."""

    exploration: Count
    place: Annotated[int, msgspec.Meta(ge=0, le=10)]


class Hand(_AtGame, frozen=True, tag="h"):
    """Show my panel afresh, and give me my seat back if the computer has it."""


class Hint(_AtGame, frozen=True, tag="i"):
    pass


class Redraft(_AtGame, frozen=True, tag="u"):
    """Take back what I chose ahead in this round."""

    round: Count


class MovePanel(_AtGame, frozen=True, tag="p"):
    to: Literal["private", "group"]


class Lobby(_AtGame, frozen=True, tag="o"):
    verb: LobbyVerb


class Set(_AtGame, frozen=True, tag="s"):
    """Carries the new value and no toggle, so that a doubled tap changes nothing."""

    name: Word
    value: Annotated[str, msgspec.Meta(pattern=r"\A-?[A-Za-z0-9_]{0,24}\Z")]


class SettingsPage(_AtGame, frozen=True, tag="sg"):
    page: Page


class Kick(_AtGame, frozen=True, tag="k"):
    user: int
    asker: int = 0
    sure: Literal[0, 1] = 0
    """Whoever removes themselves is asked first."""


class End(_AtGame, frozen=True, tag="e"):
    sure: Literal["yes", "no"]
    asker: int = 0


class Rematch(_AtGame, frozen=True, tag="n"):
    pass


class StartMatch(_AtGame, frozen=True, tag="ms"):
    """Make this lobby, or this finished game, the first of a match."""


class EndMatch(_AtGame, frozen=True, tag="me"):
    """The host is asked first, if a score would be cut short."""


class ReallyEndMatch(_AtGame, frozen=True, tag="my"):
    asker: int = 0


class Readmit(_AtGame, frozen=True, tag="kb"):
    """Let back someone who was removed."""

    user: int
    asker: int = 0


class Admit(_AtGame, frozen=True, tag="ad"):
    """The host's answer to a latecomer: a seat, or -1 for no."""

    user: int
    seat: Annotated[int, msgspec.Meta(ge=-1, le=6)]


class Resume(_AtGame, frozen=True, tag="re"):
    pass


class AtTable(_AtGame, frozen=True, tag="at"):
    """Run a command at this table."""

    command: Word
    asker: int = 0
    player: int = 0
    """The player whom the command named, if any."""


class Another(_AtGame, frozen=True, tag="an"):
    """Open one more table, if `game` is still the room's latest."""

    rematch_of: Word
    asker: int = 0


class DropLesson(_AtGame, frozen=True, tag="dl"):
    """End this guided game, and start what was asked for instead."""

    kind: Literal["hunted", "creature", "lobby"]


class Forget(_Tap, frozen=True, tag="fo"):
    user: int
    asked_at: int


class Dismiss(_Tap, frozen=True, tag="no"):
    """Say no to a question."""

    asker: int


class Quiet(_Tap, frozen=True, tag="q"):
    """Set a chat's quiet hours, in minutes after midnight. Equal times switch them off."""

    begins: Minute
    ends: Minute


class StopWaiting(_Tap, frozen=True, tag="sw"):
    """Take me off this group's /nextgame list."""


class Stats(_Tap, frozen=True, tag="st"):
    page: Literal["all", "month", "recent"]
    post: Literal[0, 1] = 0


class GroupSet(_Tap, frozen=True, tag="gs"):
    """Change what a chat's next games start with. An empty `name` only shows the page named `value`."""

    name: Word
    value: Word


class Replay(_AtGame, frozen=True, tag="r"):
    """A round of a finished game. Page 0 is the first round."""

    page: Count


class Shared(_AtGame, frozen=True, tag="sha"):
    """What a shared link carries. Anyone may follow it."""


class Review(_AtGame, frozen=True, tag="rev"):
    """Show me the review of my own decisions."""


class SeeRound(_AtGame, frozen=True, tag="see"):
    """Open the replay at this round. Unlike `Replay`, it leaves the tapped message as it is."""

    round: Annotated[int, msgspec.Meta(ge=1, le=1000)]


class Story(_AtGame, frozen=True, tag="w"):
    """A page of the game so far, for the one who taps. Page 0 is the newest."""

    part: Literal["story", "board"] = "story"
    page: Count = 0


class Back(_AtGame, frozen=True, tag="b"):
    """Return to the game, from a page or from a hand that is out of play. It does what `Hand` does."""


class Manual(_Tap, frozen=True, tag="m", omit_defaults=True, repr_omit_defaults=True):
    language: Language
    edition: Literal["voyage", "rulebook"]
    page: Word
    game: Word = ""
    """The game that the reader came from, if any."""


class Solo(_Tap, frozen=True, tag="g"):
    """Start in a private chat: a guided game on either side, or a lobby."""

    kind: Literal["hunted", "creature", "lobby"]


class Speak(_Tap, frozen=True, tag="la"):
    """Choose my own language."""

    language: Language


class Plan(_AtGame, frozen=True, tag="pa"):
    """Answer this round's card windows ahead, or take that back. `choice` is one of a scene's `plans`."""

    round: Count
    on: Literal[0, 1]
    choice: Word = "pass"


class StopLessons(_AtGame, frozen=True, tag="sl"):
    pass


class More(_AtGame, frozen=True, tag="mo"):
    """Show all of my hand, with every option, or fold it again."""

    on: Literal[0, 1]


class Pass(_AtGame, frozen=True, tag="ps"):
    """The board's answer to a card window, for those whom it names."""

    events: Count
    """How much had happened in public, so that nobody passes on a card that they have not seen."""


Move = Lay | Answer | Go | Pass | Talk | Claim | Redraft | Plan | StopLessons | More
MoveTap = Move | Hand | Hint | MovePanel
PageTap = Manual | Replay | Shared | Story | Back
ReviewTap = Review | SeeRound
MatchTap = StartMatch | EndMatch | ReallyEndMatch
Tap = (
    (MoveTap | PageTap | Lobby | Set | GroupSet | Kick | Readmit | Admit | Resume | End | AtTable | Dismiss)
    | (Solo | Rematch | Another | DropLesson | Forget | Stats | Speak | Quiet | StopWaiting | SettingsPage)
    | (ReviewTap | MatchTap)
)
"""Every tap. The type check fails while one of them has no handler."""


def encode(tap: Tap) -> str:
    return ":".join(map(str, msgspec.to_builtins(tap)))


def decode(data: str) -> Tap | None:
    if len(data) > 64:
        return None
    try:
        tap: Tap = msgspec.convert(data.split(":"), Tap, strict=False)
    except msgspec.ValidationError:
        return None
    return tap


def to_payload(tap: Tap) -> str:
    """The tap in the alphabet of a deep link."""
    return encode(tap).replace(":", "-")


def from_payload(payload: str) -> Tap | None:
    return decode(payload.replace("-", ":"))
