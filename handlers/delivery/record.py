"""What the chat shows of a game. It is an item of its own, so delivery never makes a move conflict."""

import math
from typing import Literal

import msgspec
from msgspec import field

from handlers.delivery.load import Share
from handlers.logs import logger
from handlers.messages import Room
from handlers.ports import TelegramFault
from handlers.storage import format_2
from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository
from handlers.table.model import KEPT_FINISHED, KEPT_IDLE, Table
from handlers.table.people import matches
from handlers.table.seat import TurnKey

LOBBY = 0
ENDING = 1_000_000
"""Boards are numbered. Between these two, a board's number is its round."""
PODIUM = ENDING + 1
"""It follows the last board of a match, which stays the current one."""

UNKNOWN_PICTURE = -1

MENTIONS = 5
"""Telegram alerts only this many of the people that one message mentions."""


class Gist(msgspec.Struct, frozen=True, array_like=True):
    """What matters in a screen. A change to it is more urgent than any other."""

    question: int = 0
    """A digest of what it asks people to do. It is 0 for a message that has shown nothing yet."""
    progress: int = 0
    """A digest of whom a board waits for, and until when. For a hand, one of its round and cards."""
    revealed: bool = False
    """It shows where everyone went in its round."""
    notices: int = 0
    """A digest of the claims, warnings and settings that a board follows."""


class Shown(msgspec.Struct, omit_defaults=True):
    """One message in a chat, as far as the bot knows it."""

    chat: int
    message: int = 0
    """0 until it is sent."""
    receiver: int = 0
    """Set for an ephemeral message."""
    replaces: "Shown | None" = None
    """The message that stays in the chat until this one is up."""

    digest: int = 0
    """A digest of its screen, or 0 if that is not known."""
    picture: int = 0
    """A digest of its picture. It is 0 for a text message."""
    gist: Gist = Gist()
    text_only: bool = False
    """Its picture could not be drawn or sent, so it is text."""

    stale_since: float = 0
    failures: int = 0
    retry_at: float = 0
    refused_at: float = 0
    """Since when Telegram has refused every way to show it."""
    recheck_at: float = 0
    """An edit that got no answer could still land after a later one, so edit again then."""

    receipt: int = 0
    """The tap or command that asked for it."""
    asked_at: float = 0
    """When it was asked for."""
    round: int = 0
    """The round in which an ephemeral panel was opened."""
    elsewhere: bool = False
    """It is a panel in the private chat of a player whose hand belongs in the group."""
    hushed: bool = False
    """It is a notice from the quiet hours, which is posted again with its mention when they end."""
    undeletable: bool = False
    """It is trash that Telegram would not delete, so its text and buttons are replaced instead."""


class Failure(msgspec.Struct, frozen=True):
    """A call that failed, as the operator sees it. It holds no token and no text of the game."""

    at: float
    call: str
    trouble: str
    reason: str


def failure(now: float, call: str, fault: TelegramFault) -> Failure:
    """Log a failed call, and describe it for the record."""
    logger.warning("call failed", call=call, trouble=fault.trouble.name, reason=fault.reason)
    return Failure(now, call, fault.trouble.name, fault.reason)


class Refresh(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something a person asked for, left for whoever holds the lease."""

    kind: Literal["board", "placeholder", "private", "redraw", "failed", "request", "question"]
    """Post the board again, fill a placeholder, post or redraw a panel, note that none could open, post a
    latecomer's request again, or close a question that the user was asked when the game ends."""
    receipt: int
    user: int = 0
    message: int = 0
    round: int = 0
    failure: Failure | None = None
    """Why a placeholder could not be sent."""


class Credit(msgspec.Struct, array_like=True):
    """Time added to a turn's clock because its question was shown late."""

    total: float = 0
    opened_with: float | None = None
    """While the question is still not shown: the seconds that were on the clock when that began."""


class Alert(msgspec.Struct, array_like=True):
    """The latest turn for which a seat's hand was posted in its player's private chat."""

    prompt: int
    window: bool
    state: Literal["due", "sent", "refused"] = "due"


class Reminder(msgspec.Struct, array_like=True):
    turns: tuple[TurnKey, ...]
    """The message is deleted once all of these are over."""
    seats: tuple[int, ...]
    """Whom it mentions."""
    shown: Shown


NoticeKey = tuple[Literal["call", "pause", "request", "question"], int]
"""A kind of notice, and which one it is: see `notices`."""


class History(msgspec.Struct, omit_defaults=True):
    """Where a game's boards are in its chat."""

    posted: dict[int, int] = field(default_factory=dict)
    """The message of each board that is still there."""
    round_post: int = 0
    """The message with which the newest board was first posted."""
    busy: bool = False
    """People wrote so much during the last round that they buried its board."""
    shown_at: float = 0
    """When Telegram last accepted a board."""
    lingers_until: float = 0
    """A round ended before anyone saw its reveal, so the next board waits until then."""


class WakeUps(msgspec.Struct, omit_defaults=True):
    due: float = 0
    """When the last one that delivery queued is due."""
    hops: int = 0
    """How many in a row have been queued without a move."""
    checked_at: float = 0
    """When the game was last checked for an outage."""


class Lease(msgspec.Struct, frozen=True, array_like=True):
    mark: int
    """A random number of its holder's."""
    until: float


class Delivery(msgspec.Struct, omit_defaults=True):
    lease: Lease | None = None
    """It stays set if its holder dies."""
    requests: list[Refresh] = field(default_factory=list)
    version: int = 0
    """Of the game, when this was last written."""
    wake_ups: WakeUps = field(default_factory=WakeUps)
    share: Share = field(default_factory=Share)

    room: Room | None = None
    boards: dict[int, Shown] = field(default_factory=dict)
    """By number. A finished round's is dropped once its last text is shown."""
    panels: dict[int, Shown] = field(default_factory=dict)
    """By user."""
    reminders: list[Reminder] = field(default_factory=list)
    notices: dict[NoticeKey, Shown] = field(default_factory=dict)
    trash: list[Shown] = field(default_factory=list)
    history: History = field(default_factory=History)

    credits: dict[TurnKey, Credit] = field(default_factory=dict)
    alerts: dict[int, Alert] = field(default_factory=dict)
    """By seat."""
    reachable: set[int] = field(default_factory=set)
    """The players who have received a private alert."""

    whispers: list[int] = field(default_factory=list)
    """When the latest ephemeral messages were sent or edited."""
    refusals: int = 0
    """How many hands in a row Telegram has refused to show in the group."""
    no_photos: bool = False
    throttled: bool = False
    """Telegram has slowed this game down repeatedly. The board says so to the end, or until panels move."""
    last_error: Failure | None = None

    @property
    def kept_up(self) -> list[Shown]:
        """The messages that are edited whenever the game changes."""
        numbered = (*with_stand_ins(self.boards), *with_stand_ins(self.panels))
        return [*(shown for _, shown in numbered), *self.notices.values()]

    def unreachable_since(self, table: Table) -> float:
        """Since when the chat has refused the game's board in even its plainest form, or 0."""
        board = self.boards.get(current_board(table))
        return board.refused_at if board and needs_board(table) else 0

    def discard(self, shown: Shown | None) -> None:
        """Have a message deleted, with any that it was to replace."""
        if shown:
            self.trash += [Shown(shown.chat, shown.message, shown.receiver)] if shown.message else []
            self.discard(shown.replaces)

    def renew(self, old: Shown | None, new: Shown) -> Shown:
        """Have `new` replace `old`, or what `old` was itself still waiting to replace."""
        if old and old.replaces:
            old.replaces, new.replaces = None, old.replaces
            self.discard(old)
        else:
            new.replaces = old
        return new

    def fall_back(self, user: int) -> None:
        """Forget a person's panel, and go back to the one that it was to replace."""
        if old := self.panels.pop(user).replaces:
            self.panels[user] = old

    @property
    def suspect_whispers(self) -> list[int]:
        """Those that could explain a flood wait. In a busy bot the overall limit is the likelier cause."""
        return self.whispers if self.share.rate == math.inf else []

    def note_whisper(self, now: float) -> None:
        """The budget asks only whether there were over 30 in a minute, so the last 31 are enough."""
        self.whispers = [*self.whispers[-30:], int(now)]

    def panel_round(self, user: int) -> int:
        """The round in which this person last opened a panel; 0 if they have none."""
        opened = [r.round for r in self.requests if r.kind == "placeholder" and r.user == user]
        return max([*opened, self.panels[user].round if user in self.panels else 0])

    def has_seen(self, receipt: int) -> bool:
        return receipt in [request.receipt for request in self.requests] + [s.receipt for s in self.kept_up]


def with_stand_ins(messages: dict[int, Shown]) -> list[tuple[int, Shown]]:
    """Each message, and also the one that it replaces for as long as the new one fails to come up."""
    old = ((key, new.replaces) for key, new in messages.items() if new.failures and new.replaces)
    return [*messages.items(), *old]


def needs_board(table: Table) -> bool:
    """Whether a lost board is posted again. A closed lobby is, only if it has a match's Next game button."""
    if table.live or table.state is not None:
        return True
    return matches.goes_on(table) and matches.so_far(table).games > 0


def current_board(table: Table) -> int:
    if table.state is None:
        return LOBBY
    return table.state.round if table.live else ENDING


DELIVERIES = Repository(
    Delivery,
    "game",
    "delivery",
    lambda _, now: now + KEPT_IDLE + KEPT_FINISHED,
    (ADDS_FIELDS, format_2.DELIVERY),
)
