"""What the chat shows of a game. It is an item of its own, so delivery never makes a move conflict."""

from typing import Literal

import msgspec
from msgspec import field

from handlers.messages import Room
from handlers.storage.repository import Repository
from handlers.table.clock import Holds
from handlers.table.model import KEPT_FINISHED, KEPT_IDLE, Person
from handlers.table.settings import Settings

LOBBY_PAGE = 0
LAST_PAGE = 1_000_000
"""Between these two, a board's page is its round."""

LONGEST_HOLD = 120


class Slot(msgspec.Struct, omit_defaults=True):
    """One message that the bot keeps up to date."""

    chat: int
    message: int = 0
    """0 until it is sent."""
    receiver: int = 0
    """Set for an ephemeral message."""
    digest: int = 0
    """Of what it shows; 0 if that is not known."""
    cue: int = 0
    """Of what it asks people to do."""
    round: int = 0
    receipt: int = 0
    """The tap or command that asked for this message."""
    asked_at: float = 0
    stale_since: float = 0
    failures: int = 0
    retry_at: float = 0
    recheck_at: float = 0
    """An edit that got no answer could still land after a later one, so edit again then."""
    unreachable: bool = False


class Refresh(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something a person asked for, left for whoever holds the lease."""

    kind: Literal["board", "placeholder", "private", "redraw"]
    receipt: int
    user: int = 0
    message: int = 0
    round: int = 0


class Hold(msgspec.Struct, array_like=True):
    """Time added to a player's clock because their prompt was late."""

    seat: int
    prompt: int
    total: float = 0
    since: float = 0
    """Set while the prompt is still not shown."""


class Reminder(msgspec.Struct, array_like=True):
    prompts: tuple[tuple[int, int], ...]
    """By seat and id. The message is deleted once all are answered."""
    message: int = 0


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
    pictured: int = 0
    no_photos: bool = False
    throttled: bool = False
    """Telegram has slowed this game down repeatedly. The board says so to the end, or until panels move."""
    halted_at: float = 0
    """The game's `touched_at` when its chat refused a post. Nothing goes there until someone acts."""

    remembered: Settings | None = None
    called: bool = False
    calling: tuple[Person, ...] = ()
    counted: bool = False

    wake_at: float = 0
    hops: int = 0

    def extra_time(self, now: float | None) -> Holds:
        """Without `now`, only holds that are over, so that the result does not change by the second."""
        return {
            (hold.seat, hold.prompt): min(
                LONGEST_HOLD, hold.total + (now - hold.since if now and hold.since else 0)
            )
            for hold in self.holds
        }

    def panel_round(self, user: int) -> int:
        """The round in which this person last opened a panel; 0 if they have none."""
        opened = [r.round for r in self.requests if r.kind == "placeholder" and r.user == user]
        return max([*opened, self.panels[user].round if user in self.panels else 0])

    def has_seen(self, receipt: int) -> bool:
        slots = (*self.boards.values(), *self.panels.values())
        return any(r.receipt == receipt for r in self.requests) or any(s.receipt == receipt for s in slots)


DELIVERIES = Repository(Delivery, "game", "delivery", lambda _, now: now + KEPT_IDLE + KEPT_FINISHED)
