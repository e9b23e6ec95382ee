"""A game's delivery record and its chat's budget, as one invocation last read or wrote them.

Working from these saves reads. If they are out of date, the next conditional write finds out.
"""

import asyncio
from dataclasses import dataclass

from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import DELIVERIES, Delivery
from handlers.ports import Services, Unavailable
from handlers.storage.repository import Stored


@dataclass
class Snapshot:
    delivery: Delivery
    version: int
    budget: Stored[Budget] | None
    """None if it has to be read again."""

    @classmethod
    async def read(cls, services: Services, game_id: str, chat: int | None) -> "Snapshot":
        """Without a `chat`, the budget is left until it is needed."""
        reading = DELIVERIES.read(services, game_id)
        if chat is None:
            stored, budget = await reading, None
        else:
            stored, budget = await asyncio.gather(reading, _read_budget(services, chat))
        return cls(stored.value or Delivery(), stored.version, budget)

    @classmethod
    async def read_early(cls, services: Services, game_id: str, chat: int | None) -> "Snapshot | None":
        """Read before a move has been saved. None means that it must be read again afterwards."""
        try:
            snapshot = await cls.read(services, game_id, chat)
        except Unavailable:
            return None
        # A lease's holder may let go and look at the game before the move is there, and so miss it.
        return None if snapshot.delivery.lease else snapshot

    async def budget_of(self, services: Services, chat: int) -> Stored[Budget]:
        self.budget = self.budget or await _read_budget(services, chat)
        return self.budget


async def _read_budget(services: Services, chat: int) -> Stored[Budget]:
    stored = await BUDGETS.read(services, chat)
    return Stored(stored.value or Budget(), stored.version)
