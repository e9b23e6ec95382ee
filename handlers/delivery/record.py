"""What the chat shows of a game. It is an item of its own, so delivery never makes a move conflict."""

from typing import Literal

import msgspec
from msgspec import field

from handlers.logs import logger
from handlers.messages import Room
from handlers.ports import TelegramFault
from handlers.storage import format_2
from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository
from handlers.table.model import KEPT_FINISHED, KEPT_IDLE
from handlers.table.seat import Turn
from handlers.table.turns.unattended import Credits

LOBBY_PAGE = 0
LAST_PAGE = 1_000_000
"""Between these two, a board's page is its round."""

UNKNOWN_PICTURE = -1

MENTIONS = 5
"""Telegram alerts only this many of the people that one message mentions."""

GRACE = 5
"""A question that is shown within this many seconds earns no extra time."""


class Slot(msgspec.Struct, omit_defaults=True):
    """One message that the bot keeps up to date."""

    chat: int
    message: int = 0
    """0 until it is sent."""
    receiver: int = 0
    """Set for an ephemeral message."""
    digest: int = 0
    """A digest of what it shows, or 0 if that is not known."""
    cue: int = 0
    """A digest of what it asks people to do."""
    round: int = 0
    """The round in which an ephemeral panel was opened."""
    receipt: int = 0
    """The tap or command that asked for this message."""
    asked_at: float = 0
    """When a board was asked to be posted again."""
    stale_since: float = 0
    failures: int = 0
    retry_at: float = 0
    recheck_at: float = 0
    """An edit that got no answer could still land after a later one, so edit again then."""
    unreachable: bool = False
    """Telegram refuses this private panel, as it does until the player has started the bot."""
    progress: int = 0
    """A digest of whom a board waits for."""
    picture: int = 0
    """A digest of the picture that it shows. It is 0 for a text message."""
    text_only: bool = False
    """This board's picture could not be drawn or sent, so it is text."""
    revealed: bool = False
    """This board has shown its round's reveal."""
    visiting: bool = False
    """This panel is in the private chat of a player whose hand belongs in the group."""
    alert: Turn | None = None
    """The turn that this panel announces, until it has been sent."""
    replaces: "Slot | None" = None
    """The player's earlier panel, which stays until the alert has been sent."""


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

    kind: Literal["board", "placeholder", "private", "redraw", "failed"]
    """Post the board again, fill a placeholder, post or redraw a panel, or note that none could open."""
    receipt: int
    user: int = 0
    message: int = 0
    round: int = 0
    failure: Failure | None = None
    """Why a placeholder could not be sent."""


class Hold(msgspec.Struct, array_like=True):
    """Time added to a player's clock because their prompt was late."""

    seat: int
    prompt: int
    total: float = 0
    since: float = 0
    """Set while the prompt is still not shown."""

    def owed(self, now: float | None) -> float:
        delay = now - self.since if now and self.since else 0
        return self.total + (delay if delay > GRACE else 0)


class Reminder(msgspec.Struct, array_like=True):
    prompts: tuple[tuple[int, int], ...]
    """By seat and id. The message is deleted once all are answered."""
    message: int = 0
    seats: tuple[int, ...] = ()
    """Whom it mentions."""


class Delivery(msgspec.Struct, omit_defaults=True):
    lease: int = 0
    """A random mark of its holder. It stays set if the holder dies."""
    lease_until: float = 0
    requests: list[Refresh] = field(default_factory=list)

    version: int = 0
    """Of the game, when this was last written."""
    room: Room | None = None
    boards: dict[int, Slot] = field(default_factory=dict)
    """By page. A finished page is dropped once its last text is shown."""
    panels: dict[int, Slot] = field(default_factory=dict)
    trash: list[Slot] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)
    reminders: list[Reminder] = field(default_factory=list)
    alerted: dict[int, int] = field(default_factory=dict)
    """By seat, the latest turn for which a private alert was tried."""
    undelivered: dict[int, int] = field(default_factory=dict)
    """By seat, the latest turn whose private alert Telegram refused."""
    reachable: set[int] = field(default_factory=set)
    """The players who have received a private alert."""
    posted: dict[int, int] = field(default_factory=dict)
    """The message of each page that is still in the chat."""
    round_post: int = 0
    """The message with which the newest page was first posted."""
    busy: bool = False
    """People wrote so much during the last round that they buried its board."""
    whispers: list[int] = field(default_factory=list)
    """When the latest ephemeral messages were sent or edited."""
    refusals: int = 0
    """How many hands in a row Telegram has refused to show in the group."""
    last_error: Failure | None = None
    no_photos: bool = False
    throttled: bool = False
    """Telegram has slowed this game down repeatedly. The board says so to the end, or until panels move."""
    halted: bool = False
    """The chat refuses even a plain post."""
    halted_at: float = 0
    """When it last began to. A game that was paused for this reason has the same `paused_at`."""

    told: int = 0
    """How many of the people in `lobby.calling` have been called."""
    wake_at: float = 0
    """When the last wake-up that delivery queued is due."""
    hops: int = 0
    """How many wake-ups in a row have been queued without a move."""
    failed_call: Slot | None = None
    """The message to the next people in `calling`, if it has failed and waits for another try."""

    @property
    def slots(self) -> list[Slot]:
        return [*self.boards.values(), *self.panels.values()]

    def extra_time(self, now: float | None) -> Credits:
        """Without `now`, only holds that are over, so that the result does not change by the second."""
        return {(hold.seat, hold.prompt): owed for hold in self.holds if (owed := hold.owed(now))}

    def note_whisper(self, now: float) -> None:
        self.whispers = [*self.whispers[-19:], int(now)]

    def panel_round(self, user: int) -> int:
        """The round in which this person last opened a panel; 0 if they have none."""
        opened = [r.round for r in self.requests if r.kind == "placeholder" and r.user == user]
        return max([*opened, self.panels[user].round if user in self.panels else 0])

    def has_seen(self, receipt: int) -> bool:
        return any(r.receipt == receipt for r in self.requests) or any(
            s.receipt == receipt for s in self.slots
        )


DELIVERIES = Repository(
    Delivery,
    "game",
    "delivery",
    lambda _, now: now + KEPT_IDLE + KEPT_FINISHED,
    (ADDS_FIELDS, format_2.DELIVERY),
)
