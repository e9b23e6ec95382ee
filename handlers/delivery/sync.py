"""Brings the chat up to date with a saved game, and sets the next wake-up.

One invocation at a time edits a game's messages, under a lease. Whoever finds the lease taken just leaves:
the holder reads the game again after letting go, and a wake-up covers a holder that dies.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import msgspec

from handlers.delivery import alerts, credits, load, notices, outages, schedule
from handlers.delivery.arrange import arrange
from handlers.delivery.rate import BUDGETS, note_wait
from handlers.delivery.record import (
    DELIVERIES,
    PODIUM,
    UNKNOWN_PICTURE,
    Delivery,
    Lease,
    Refresh,
    current_board,
)
from handlers.delivery.render import Renderer
from handlers.delivery.sender import Sender
from handlers.delivery.snapshot import Snapshot
from handlers.delivery.wanted import Change, changes
from handlers.limits import LEASE, LONGEST_DELAY, MOST_HOPS, WORK_TIME
from handlers.logs import logger
from handlers.messages import Room
from handlers.ports import Conflict, Services, Unavailable
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table.model import Table

CLOCK_SKEW = 2
"""A wake-up due this soon may be the one that is running."""


@dataclass
class Sync:
    """One invocation's delivery of one game. Each pass is `read`, `plan`, and `send` inside `lease`."""

    services: Services
    id: str
    began: float
    refreshes: list[Refresh]
    woken: bool
    known: Snapshot | None
    """The records as this invocation last saw them. Setting it to None makes `read` fetch them anew."""
    render: Renderer | None = None
    has_sent: bool = False
    queued_for: float = 0
    """When the last wake-up that this invocation queued is due."""

    async def read(self, table: Table) -> Delivery:
        self.snapshot = self.known = self.known or await Snapshot.read(
            self.services, self.id, table.room.chat
        )
        self.delivery = self.snapshot.delivery
        if not (self.woken or self.has_sent):
            _retry_now(self.delivery, table, self.services.now())
        self.as_read = msgspec.msgpack.encode(self.delivery)
        return self.delivery

    async def plan(self, stored: Stored[Table]) -> bool:
        """Whether there is anything to do under the lease now. If not, a wake-up is set for the rest."""
        services, delivery, table = self.services, self.delivery, stored.value
        delivery.requests += self.refreshes
        if delivery.lease and delivery.lease.until > services.now():
            await self._leave_to_holder(table, delivery.lease)
            return False
        if delivery.lease:
            _take_over(delivery)
        if self.render is None or self.render.table is not table:
            self.render = Renderer(table)
        self.table, budget = table, (await self.snapshot.budget_of(services, table.room.chat)).value
        now = self.planned_at = services.now()
        if delivery.version != stored.version:
            credits.open_new(delivery, table)
            delivery.version, delivery.wake_ups.hops = stored.version, 0
        delivery.throttled |= budget.crowded(now)
        arrange(delivery, table, now)
        self.changes = changes(self.render, delivery, budget.crowded(now), now)
        _note_outdated(delivery, table, self.changes, now)
        self._update_credits()
        times = (
            max(schedule.earliest(change, table, budget, now), schedule.in_share(change, delivery.share))
            for change in self.changes
        )
        due = now if table.bookkeeping.outbox else min(times, default=math.inf)
        if due <= now < self.began + WORK_TIME:
            return True
        await self._set_wake_up(table, min(due, _next_event(delivery, table, now)), now)
        # Values are compared, not bytes, since a field that was read as 0.0 may have been set to 0.
        if delivery != msgspec.msgpack.decode(self.as_read, type=Delivery):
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
        services, table, delivery = self.services, self.table, self.delivery
        if table.stage == "playing" and not delivery.share.has_begun:
            # The first board brings a rush of hands, so the share must be known before it goes.
            await load.report(services, delivery.share, table.id, table.room.chat, starting=True)
        sender = Sender(services, delivery, table.room.chat, self.began)
        budget, now = (await self.snapshot.budget_of(services, table.room.chat)).value, services.now()
        due = [change for change in self.changes if schedule.earliest(change, table, budget, now) <= now]
        due = schedule.within_share(due, delivery.share, now)
        free = [change for change in due if not change.wanted.uses_budget]
        free.sort(key=lambda change: change.shown is not delivery.panels.get(tapper))
        paced, _ = schedule.affordable([c for c in due if c.wanted.uses_budget], table, budget, now)
        # While the budget is being charged, the calls that cost nothing go out, and pictures are drawn.
        charging = asyncio.create_task(self._afford(paced))
        sending = await services.telegram.start(sender.run(free))
        try:
            for wanted, shown in paced:
                wanted.draw_ahead(shown)
            await sender.run(await charging)
        finally:
            await sending
        self._update_credits()
        await load.report(services, delivery.share, table.id, table.room.chat)
        if sender.waits:
            self.snapshot.budget = None
            worst = max(sender.waits, key=lambda wait: (not wait.held, wait.seconds))
            await note_wait(services, table.room.chat, worst, delivery.suspect_whispers)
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

    def _update_credits(self) -> None:
        unasked = {seat for wanted, shown in self.changes if shown.stale_since for seat in wanted.asks}
        credits.update(self.delivery, self.table, unasked, self.planned_at, self.services.now())

    async def _leave_to_holder(self, table: Table, lease: Lease) -> None:
        if table.bookkeeping.guard_at < lease.until + CLOCK_SKEW:
            await self.wake_in(max(1, math.ceil(lease.until - self.services.now())))
        if self.refreshes:
            await self._write()

    async def _take_lease(self) -> None:
        self.delivery.lease = Lease(self.services.new_seed() % 2**48, self.services.now() + LEASE)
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
        lease, delivery.lease = delivery.lease, None
        for attempt in range(ATTEMPTS):
            try:
                if attempt:
                    read = await DELIVERIES.read(self.services, self.id)
                    if read.value is None or read.value.lease != lease:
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

    async def _afford(self, paced: list[Change]) -> list[Change]:
        """The changes that may go now. The budget is charged first, so that a crash cannot overspend it."""
        chat = self.table.room.chat
        for _ in range(ATTEMPTS):
            stored = await self.snapshot.budget_of(self.services, chat)
            granted, budget = schedule.affordable(paced, self.table, stored.value, self.services.now())
            try:
                if budget is not stored.value:
                    self.snapshot.budget = await BUDGETS.write(self.services, chat, budget, stored.version)
                return granted
            except Conflict:
                self.snapshot.budget = None
        raise Unavailable("contention")

    async def _set_wake_up(self, table: Table, due: float, now: float) -> None:
        wake_ups = self.delivery.wake_ups
        after = now + CLOCK_SKEW if self.woken else now
        if due == math.inf or any(after < at < due + 1 for at in (wake_ups.due, table.bookkeeping.guard_at)):
            return
        if not self.woken:
            wake_ups.hops = 0
        elif wake_ups.hops >= MOST_HOPS:
            logger.error("too many wake-ups without a move; waiting for a tap", game_id=self.id)
            return
        delay = min(max(0, math.ceil(due - now)), LONGEST_DELAY)
        if await self.wake_in(delay):
            wake_ups.due, wake_ups.hops = now + delay, wake_ups.hops + 1


def _retry_now(delivery: Delivery, table: Table, now: float) -> None:
    """A tap or a command has come through, so the calls that failed are worth trying again at once."""
    was_unreachable = delivery.unreachable_since(table)
    for shown in delivery.kept_up:
        if shown.failures:
            shown.retry_at = min(shown.retry_at, now)
            shown.failures = 0 if was_unreachable else shown.failures
    if was_unreachable:
        delivery.boards[current_board(table)].refused_at = 0


def _take_over(delivery: Delivery) -> None:
    """Recover from a lease's holder that died. Any of its calls may have been made."""
    delivery.lease = None
    for shown in delivery.kept_up:
        shown.digest, shown.picture = 0, shown.picture and UNKNOWN_PICTURE
    for reminder in filter(alerts.is_unsent, delivery.reminders):
        reminder.shown.failures = 1


def _note_outdated(delivery: Delivery, table: Table, outdated: list[Change], now: float) -> None:
    """Record since when each message has been out of date, and forget the past boards that are final."""
    stale = {id(change.shown) for change in outdated}
    for shown in delivery.kept_up:
        shown.stale_since = (shown.stale_since or now) if id(shown) in stale else 0
    delivery.boards = {
        number: shown
        for number, shown in delivery.boards.items()
        if number in (current_board(table), PODIUM) or shown.stale_since or shown.recheck_at > now
    }


def _next_event(delivery: Delivery, table: Table, now: float) -> float:
    """When the clock, an alert or a second edit is next due."""
    times = [*alerts.due_times(delivery, table, now), *notices.due_times(delivery, table, now)]
    times += [shown.recheck_at for shown in delivery.kept_up]
    return min([outages.next_check(delivery, table, now), *(at for at in times if at > now)])
