"""The outside world, as the handlers see it. `wiring` plugs in the real thing, and simulations their own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from handlers.adapters.botapi import Telegram


class Conflict(Exception):
    """Someone else wrote first."""


class Unavailable(Exception):
    """A passing fault. A write that raises this may have succeeded."""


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


class Queue(Protocol):
    async def wake(self, game: str, delay: int) -> None:
        """Have the wake-up function called for this game, at least once, after `delay` seconds."""


@dataclass(frozen=True)
class Services:
    store: Store
    queue: Queue
    telegram: Telegram
    now: Callable[[], float]
    sleep: Callable[[float], Awaitable[None]]
    new_seed: Callable[[], int]
    secret: str
    """The webhook's secret. It also keys game ids, so that they cannot be guessed."""
    allowed_chats: frozenset[int] = frozenset()
