"""Brings the chat up to date with a saved game, and sets the next wake-up.

One invocation at a time edits a game's messages, under a lease. Whoever finds the lease taken just leaves:
the holder reads the game again after letting go, and a wake-up covers a holder that dies.
"""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from handlers.delivery import holds, slots
from handlers.delivery.plan import Job, Planner
from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import DELIVERIES, Delivery, Refresh
from handlers.delivery.sender import Sender
from handlers.limits import LEASE, LONGEST_DELAY, MOST_HOPS
from handlers.logs import logger
from handlers.ports import Conflict, Services, Unavailable
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table.model import Table

CLOCK_SKEW = 2
"""A wake-up due this soon may be the one that is running."""


class Sync:
    """One invocation's delivery of one game. Each pass is `read`, `plan`, and `send` inside `lease`."""

    def __init__(
        self, services: Services, game_id: str, stop_at: float, requests: list[Refresh], woken: bool
    ) -> None:
        self.services = services
        self.id = game_id
        self.stop_at = stop_at
        self.requests = requests
        self.woken = woken
        self.planner: Planner | None = None

    async def read(self) -> Delivery:
        read = await DELIVERIES.read(self.services, self.id)
        self.delivery, self.version = read.value or Delivery(), read.version
        return self.delivery

    async def plan(self, stored: Stored[Table], *, other_work: bool) -> bool:
        """Whether there is anything to do under the lease now. If not, a wake-up is set for the rest."""
        services, delivery, table = self.services, self.delivery, stored.value
        as_read = msgspec.msgpack.encode(delivery)
        delivery.requests += self.requests
        if delivery.lease_until > services.now():
            await self._leave_to_holder(table)
            return False

        if self.planner is None or self.planner.table is not table:
            self.planner = Planner(table)
        planner = self.planner
        budget = await BUDGETS.get(services, table.room.chat) or Budget()
        now = self.planned_at = services.now()
        slots.arrange(delivery, table, now)
        delivery.throttled |= budget.crowded(now)
        if delivery.lease:
            self._take_over(planner, delivery, now)
        if delivery.version != stored.version:
            delivery.version, delivery.hops = stored.version, 0
        jobs = self.jobs = planner.jobs(delivery, budget, now)
        _note_outdated(delivery, table, jobs)
        holds.hold_clocks(delivery, table, jobs, budget, now)
        due = (
            now if other_work else min((planner.earliest(job, budget, now) for job in jobs), default=math.inf)
        )
        if due <= now < self.stop_at:
            return True
        await self._set_wake_up(table, min(due, planner.next_event(delivery, now) or math.inf), now)
        if msgspec.msgpack.encode(delivery) != as_read:
            await self._write()
        return False

    @asynccontextmanager
    async def lease(self) -> AsyncIterator[None]:
        """Keep other invocations out. Changes to the delivery record are saved on the way out."""
        await self._take_lease()
        self.requests = []
        try:
            yield
        finally:
            await self._let_go()

    async def send(self) -> int:
        """Make the planned calls that may go now. Returns the group's new id if it was upgraded, or 0."""
        services, planner = self.services, self.planner
        assert planner is not None, "plan comes first"
        sender = Sender(services, planner, self.delivery, self.stop_at + 2)
        await sender.run(await self._afford(planner, self.jobs))
        holds.release_holds(self.delivery, self.jobs, self.planned_at)
        if wait := sender.throttled_for:
            chat = planner.table.room.chat
            await BUDGETS.update(services, chat, lambda b: (b or Budget()).throttled(services.now(), wait))
        return sender.new_chat

    async def _write(self) -> None:
        self.version = (await DELIVERIES.write(self.services, self.id, self.delivery, self.version)).version

    async def _leave_to_holder(self, table: Table) -> None:
        if table.guard_at < self.delivery.lease_until + CLOCK_SKEW:
            delay = math.ceil(self.delivery.lease_until - self.services.now())
            await self.services.queue.wake(self.id, max(1, delay))
        if self.requests:
            await self._write()

    def _take_over(self, planner: Planner, delivery: Delivery, now: float) -> None:
        """Recover from a holder that died. Any of its calls may have been made."""
        delivery.lease, delivery.lease_until = 0, 0
        for slot in (*delivery.boards.values(), *delivery.panels.values()):
            slot.digest = 0
        sender = Sender(self.services, planner, delivery, self.stop_at)
        for job in planner.extras(delivery, now):
            sender.mark_done(job)

    async def _take_lease(self) -> None:
        self.delivery.lease = self.services.new_seed() % 2**48 + 1
        self.delivery.lease_until = self.services.now() + LEASE
        try:
            await self._write()
        except (Conflict, Unavailable):
            # A write that reports failure may have succeeded, and the game would then wait out our lease.
            found = await DELIVERIES.get(self.services, self.id)
            if not found or found.lease != self.delivery.lease:
                raise
            self.version += 1

    async def _let_go(self) -> None:
        """Save the results and free the lease, with retries: a lost message id means a doubled message."""
        delivery, faults = self.delivery, 0
        mark, delivery.lease, delivery.lease_until = delivery.lease, 0, 0
        for attempt in range(ATTEMPTS):
            try:
                if attempt:
                    read = await DELIVERIES.read(self.services, self.id)
                    if read.value is None or read.value.lease != mark:
                        return
                    delivery.requests, self.version = read.value.requests, read.version
                await self._write()
                return
            except Conflict:
                continue
            except Unavailable:
                if (faults := faults + 1) == 3:
                    raise
        raise Unavailable("contention")

    async def _afford(self, planner: Planner, jobs: list[Job]) -> list[Job]:
        """The jobs that may go now. The budget is charged first, so that a crash cannot overspend it."""
        granted: list[Job] = []

        def charge(stored: Budget | None) -> Budget | None:
            budget, now = stored or Budget(), self.services.now()
            granted.clear()
            for job in jobs:
                if planner.earliest(job, budget, now) <= now:
                    granted.append(job)
                    budget = budget.spend(now) if job.paced else budget
            return budget if any(job.paced for job in granted) else None

        await BUDGETS.update(self.services, planner.table.room.chat, charge)
        return granted

    async def _set_wake_up(self, table: Table, due: float, now: float) -> None:
        delivery = self.delivery
        after = now + CLOCK_SKEW if self.woken else now
        if due == math.inf or any(after < at < due + 1 for at in (delivery.wake_at, table.guard_at)):
            return
        if not self.woken:
            delivery.hops = 0
        elif delivery.hops >= MOST_HOPS:
            logger.error("too many wake-ups without a move; waiting for a tap", game_id=self.id)
            return
        delay = min(math.ceil(due - now), LONGEST_DELAY)
        await self.services.queue.wake(self.id, delay)
        delivery.wake_at, delivery.hops = now + delay, delivery.hops + 1


def _note_outdated(delivery: Delivery, table: Table, jobs: list[Job]) -> None:
    """Record since when each message has been out of date, and forget the past boards that are final."""
    since = {id(job.slot): job.stale_since for job in jobs}
    for slot in (*delivery.boards.values(), *delivery.panels.values()):
        slot.stale_since = since.get(id(slot), 0)
    delivery.boards = {
        page: slot
        for page, slot in delivery.boards.items()
        if page == slots.current_page(table) or slot.stale_since or slot.recheck_at
    }
