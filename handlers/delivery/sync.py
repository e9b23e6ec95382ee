"""Brings the chat up to date with a saved game, and sets the next wake-up.

One invocation at a time edits a game's messages, under a lease. Whoever finds the lease taken just leaves:
the holder reads the game again after letting go, and a wake-up covers a holder that dies.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from handlers.delivery import holds, slots
from handlers.delivery.plan import Job, Planner
from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import DELIVERIES, UNKNOWN_PICTURE, Delivery, Refresh
from handlers.delivery.sender import Sender
from handlers.delivery.snapshot import Snapshot
from handlers.limits import LEASE, LONGEST_DELAY, MOST_HOPS
from handlers.logs import logger
from handlers.messages import Room
from handlers.ports import Conflict, Services, Unavailable
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table.model import Table

CLOCK_SKEW = 2
"""A wake-up due this soon may be the one that is running."""


class Sync:
    """One invocation's delivery of one game. Each pass is `read`, `plan`, and `send` inside `lease`."""

    def __init__(
        self,
        services: Services,
        game_id: str,
        stop_at: float,
        refreshes: list[Refresh],
        woken: bool,
        known: Snapshot | None,
    ) -> None:
        self.services = services
        self.id = game_id
        self.stop_at = stop_at
        self.refreshes = refreshes
        self.woken = woken
        self.known = known
        """The records as this invocation last saw them. Setting it to None makes `read` fetch them anew."""
        self.planner: Planner | None = None
        self.has_sent = False
        self.queued_for = 0.0
        """When the last wake-up that this invocation queued is due."""

    async def read(self, chat: int) -> Delivery:
        self.snapshot = self.known = self.known or await Snapshot.read(self.services, self.id, chat)
        self.delivery = self.snapshot.delivery
        if not (self.woken or self.has_sent):
            _retry_now(self.delivery, self.services.now())
        return self.delivery

    async def plan(self, stored: Stored[Table], *, other_work: bool) -> bool:
        """Whether there is anything to do under the lease now. If not, a wake-up is set for the rest."""
        services, delivery, table = self.services, self.delivery, stored.value
        as_read = msgspec.msgpack.encode(delivery)
        delivery.requests += self.refreshes
        if delivery.lease_until > services.now():
            await self._leave_to_holder(table)
            return False

        if self.planner is None or self.planner.table is not table:
            self.planner = Planner(table)
        planner = self.planner
        budget = (await self.snapshot.budget_of(services, table.room.chat)).value
        now = self.planned_at = services.now()
        slots.arrange(delivery, table, now)
        delivery.throttled |= budget.crowded(now)
        if delivery.lease:
            self._take_over(planner, delivery, now)
        holds.open_new(delivery, stored, now)
        if delivery.version != stored.version:
            delivery.version, delivery.hops = stored.version, 0
        jobs = self.jobs = planner.jobs(delivery, budget, now)
        _note_outdated(delivery, table, jobs)
        holds.update(delivery, table, jobs, now)
        due = (
            now if other_work else min((planner.earliest(job, budget, now) for job in jobs), default=math.inf)
        )
        if due <= now < self.stop_at:
            return True
        await self._set_wake_up(table, min(due, planner.next_event(delivery, now) or math.inf), now)
        # Values are compared, not bytes, since a field that was read as 0.0 may have been set to 0.
        if delivery != msgspec.msgpack.decode(as_read, type=Delivery):
            await self._write()
        return False

    @asynccontextmanager
    async def lease(self) -> AsyncIterator[None]:
        """Keep other invocations out. Changes to the delivery record are saved on the way out."""
        await self._take_lease()
        self.refreshes, self.has_sent = [], True
        try:
            yield
        finally:
            await self._let_go()

    async def send(self, tapper: int) -> Room | None:
        """Make the calls that may go now, `tapper`'s first. Returns the game's new room, if it must move."""
        services, planner, delivery = self.services, self.planner, self.delivery
        assert planner is not None, "plan comes first"
        sender = Sender(services, planner, delivery, self.stop_at + 2)
        budget = (await self.snapshot.budget_of(services, planner.table.room.chat)).value
        now = services.now()
        free = [job for job in self.jobs if not job.paced and planner.earliest(job, budget, now) <= now]
        free.sort(key=lambda job: (job.kind, job.key) != ("panel", tapper))
        paced, _ = planner.affordable([job for job in self.jobs if job.paced], budget, now)
        # While the budget is being charged, the calls that cost nothing go out, and pictures are drawn.
        charging = asyncio.create_task(self._afford(planner, paced))
        sending = await services.telegram.start(sender.run(free))
        try:
            sender.draw_ahead(paced)
            await sender.run(await charging)
        finally:
            await sending
        holds.update(delivery, planner.table, self.jobs, self.planned_at)
        if wait := sender.throttled_for:
            self.snapshot.budget = None
            await BUDGETS.update(
                services,
                planner.table.room.chat,
                lambda budget: (budget or Budget()).throttled(services.now(), wait, delivery.whispers),
            )
        return sender.moved_to

    async def wake_in(self, delay: int) -> bool:
        """Queue a wake-up, unless one from this invocation will come by then. Returns whether it did.

        A pass starts over when it loses a race. If each pass queued its own, racing wake-ups would multiply.
        """
        now = self.services.now()
        if now < self.queued_for < now + delay + 1:
            return False
        await self.services.queue.wake(self.id, delay)
        self.queued_for = now + delay
        return True

    async def _write(self) -> None:
        written = await DELIVERIES.write(self.services, self.id, self.delivery, self.snapshot.version)
        self.snapshot.version = written.version

    async def _leave_to_holder(self, table: Table) -> None:
        if table.guard_at < self.delivery.lease_until + CLOCK_SKEW:
            delay = math.ceil(self.delivery.lease_until - self.services.now())
            await self.wake_in(max(1, delay))
        if self.refreshes:
            await self._write()

    def _take_over(self, planner: Planner, delivery: Delivery, now: float) -> None:
        """Recover from a holder that died. Any of its calls may have been made."""
        delivery.lease, delivery.lease_until = 0, 0
        for slot in delivery.slots:
            slot.digest, slot.picture = 0, slot.picture and UNKNOWN_PICTURE
        sender = Sender(self.services, planner, delivery, self.stop_at)
        for job in planner.mentions(delivery, now):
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
            self.snapshot.version += 1

    async def _let_go(self) -> None:
        """Save the results and free the lease, with retries: a lost message id means a doubled message."""
        delivery, faults = self.delivery, 0
        mark, delivery.lease, delivery.lease_until = delivery.lease, 0, 0
        for attempt in range(ATTEMPTS):
            try:
                if attempt:
                    read = await DELIVERIES.read(self.services, self.id)
                    if read.value is None or read.value.lease != mark:
                        self.known = None
                        return
                    delivery.requests, self.snapshot.version = read.value.requests, read.version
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
        chat = planner.table.room.chat
        for _ in range(ATTEMPTS):
            stored = await self.snapshot.budget_of(self.services, chat)
            granted, budget = planner.affordable(jobs, stored.value, self.services.now())
            try:
                if budget is not stored.value:
                    self.snapshot.budget = await BUDGETS.write(self.services, chat, budget, stored.version)
                return granted
            except Conflict:
                self.snapshot.budget = None
        raise Unavailable("contention")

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
        if await self.wake_in(delay):
            delivery.wake_at, delivery.hops = now + delay, delivery.hops + 1


def _retry_now(delivery: Delivery, now: float) -> None:
    """A tap or a command has come through, so the calls that failed are worth trying again at once."""
    for slot in delivery.slots:
        if slot.failures:
            slot.retry_at = min(slot.retry_at, now)
            slot.failures = 0 if delivery.halted else slot.failures
    delivery.halted = False


def _note_outdated(delivery: Delivery, table: Table, jobs: list[Job]) -> None:
    """Record since when each message has been out of date, and forget the past boards that are final."""
    since = {id(job.slot): job.stale_since for job in jobs}
    for slot in delivery.slots:
        slot.stale_since = since.get(id(slot), 0)
    delivery.boards = {
        page: slot
        for page, slot in delivery.boards.items()
        if page == slots.current_page(table) or slot.stale_since or slot.recheck_at
    }
