"""The outside world, as the handlers see it. `wiring` plugs in the real thing, and simulations their own."""

import asyncio
import enum
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Protocol

import msgspec

from handlers.messages import MenuEntry, Room, Screen


class Conflict(Exception):
    """Someone else wrote first."""


class Unavailable(Exception):
    """A passing fault. A write that raises this may have succeeded."""


class Trouble(enum.Enum):
    THROTTLED = enum.auto()
    UNKNOWN = enum.auto()
    """No answer, or a server error: the call may or may not have taken effect."""
    UNCHANGED = enum.auto()
    TAP_EXPIRED = enum.auto()
    CHAT_CLOSED = enum.auto()
    """Someone has shut the bot out, so a simpler message would fare no better."""
    MIGRATED = enum.auto()
    NO_PHOTOS = enum.auto()
    REJECTED = enum.auto()
    """Any other refusal. The same call would fail again, but a simpler one may work."""


class TelegramFault(Exception):
    """A failed call. `reason` is the start of Telegram's description, and never holds the token."""

    def __init__(self, trouble: Trouble, reason: str = "", *, wait: float = 0, new_chat: int = 0) -> None:
        super().__init__(f"{trouble.name} ({reason})" if reason else trouble.name)
        self.reason = reason
        self.trouble = trouble
        self.wait = wait
        self.new_chat = new_chat

    @property
    def passing(self) -> bool:
        return self.trouble in (Trouble.THROTTLED, Trouble.UNKNOWN)


class Key(NamedTuple):
    pk: str
    sk: str


class Item(NamedTuple):
    version: int
    format: int
    body: bytes
    expires: int


class Store(Protocol):
    async def get(self, key: Key) -> Item | None:
        """A consistent read."""

    async def put(self, key: Key, item: Item) -> None:
        """Write version n over version n - 1, or version 1 over nothing; otherwise raise `Conflict`."""


PERSON = "user#"
"""Followed by a Telegram id, this names a person in a wake-up, whose record has groups left to update."""


class WakeUp(msgspec.Struct):
    """The body of a message in the queue."""

    game: Annotated[str, msgspec.Meta(pattern=rf"\A([a-z2-7]{{12}}|{PERSON}[0-9]{{1,16}})\Z")]
    """A game's id, or a `PERSON`."""


class Queue(Protocol):
    async def wake(self, game: str, delay: int) -> None:
        """Have the wake-up function called for this game, at least once, after `delay` seconds."""


class Telegram(Protocol):
    """Every method raises `TelegramFault` and nothing else. A whisper is an ephemeral message."""

    menus_wait_until: float
    """Telegram has asked this process to write no menu before then."""

    async def start(self, calls: Coroutine[object, object, object]) -> asyncio.Task[object]:
        """Run `calls` as a task, and return it once its first request has gone out or it has ended.

        From then on, work that keeps the event loop busy no longer holds that request up.
        """

    async def username(self) -> str: ...

    async def webhook_failed_at(self) -> float:
        """When Telegram last failed to hand the bot an update, or 0."""

    async def is_admin(self, chat: int, user: int) -> bool: ...

    async def username_of(self, chat: int, user: int) -> str:
        """A member's username, or nothing if they have none."""

    async def set_own_menu(self, chat: int, user: int, code: str, menu: list[MenuEntry]) -> None:
        """Give one person a menu in one chat, while their app has this language code. Empty removes it.

        Nothing is written if they have that menu already.
        """

    async def is_outside(self, chat: int, user: int) -> bool:
        """Whether Telegram says that this person is not a member of the group."""

    async def answer(
        self, tap: str, text: str = "", *, alert: bool = False, url: str | None = None
    ) -> None: ...

    async def send(
        self, room: Room, screen: Screen, *, silent: bool = False, image: bytes | None = None
    ) -> int:
        """Post a text, or with `image` a photo, and return its id."""

    async def whisper(
        self, room: Room, screen: Screen, user: int, *, tap: str | None = None, command: int | None = None
    ) -> tuple[int | None, int]:
        """Answer a tap or an ephemeral command in the group, for one person's eyes.

        Returns the ephemeral id, and the ordinary id that the message has if it came out public after all.
        Since it can, `screen` must hold no secret.
        """

    async def edit(
        self,
        chat: int,
        message: int,
        screen: Screen,
        *,
        receiver: int = 0,
        image: bytes | None = None,
        caption: bool = False,
    ) -> None:
        """Change a text. With `image` it becomes that photo; with `caption` a photo keeps its own.

        With a `receiver`, `message` is the id of an ephemeral message to that person.
        """

    async def delete(self, chat: int, message: int, receiver: int = 0) -> None: ...


@dataclass(frozen=True)
class Services:
    store: Store
    queue: Queue
    telegram: Telegram
    now: Callable[[], float]
    new_seed: Callable[[], int]
    secret: str
    """The webhook's secret. It also keys game ids, so that they cannot be guessed."""
    allowed_chats: frozenset[int] = frozenset()
    games_per_day: int = 0
    """How many games may be opened in a day, or 0 for any number."""
    unheard_until: Callable[[], float] = lambda: 0
    """For a bot that fetches its own updates: the last moment at which it could not."""
