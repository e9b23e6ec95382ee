"""The store and the queue, in memory. They pass the same contract tests as DynamoDB and SQS."""

import heapq
from collections.abc import Callable

from handlers.limits import LONGEST_DELAY
from handlers.ports import Conflict, Item, Key, Unavailable


class MemoryStore:
    def __init__(self) -> None:
        self.items: dict[Key, Item] = {}

    async def get(self, key: Key) -> Item | None:
        return self.items.get(key)

    async def put(self, key: Key, item: Item) -> None:
        if (self.items[key].version if key in self.items else 0) != item.version - 1:
            raise Conflict
        self.items[key] = item


class MemoryQueue:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.pending: list[tuple[float, str]] = []
        """A heap of due times and game ids."""

    async def wake(self, game: str, delay: int) -> None:
        if not 0 <= delay <= LONGEST_DELAY:
            raise Unavailable("InvalidParameterValue")
        heapq.heappush(self.pending, (self._now() + delay, game))

    def take_due(self) -> list[str]:
        due = []
        while self.pending and self.pending[0][0] <= self._now():
            due.append(heapq.heappop(self.pending)[1])
        return due
