"""Lets the clock and the computer act, then brings the chat up to date, and sets the next wake-up.

One invocation at a time edits a game's messages, under a lease. Whoever finds the lease taken just leaves:
the holder reads the game again after letting go, and a wake-up covers a holder that dies.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import msgspec

from handlers.delivery import slots
from handlers.delivery.plan import Job, Planner
from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import DELIVERIES, Delivery, Hold, Refresh
from handlers.delivery.sender import Sender
from handlers.limits import LEASE, LONGEST_DELAY, MOST_HOPS, WORK_TIME
from handlers.logs import log_bug, logger
from handlers.ports import Conflict, Services, Unavailable
from handlers.service import games, rooms, statistics
from handlers.storage import chats
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table import clock, play
from handlers.table.model import Table

CLOCK_SKEW = 2
"""A wake-up due this soon may be the one that is running."""


async def catch_up(
    services: Services,
    stored: Stored[Table],
    began: float,
    requests: Iterable[Refresh] = (),
    *,
    woken: bool = False,
) -> None:
    """`began` is when the invocation did."""
    sync = _Sync(services, stored, began + WORK_TIME, list(requests), woken)
    for _ in range(ATTEMPTS):
        with suppress(Conflict):
            if await sync.step():
                return
    await services.queue.wake(stored.value.id, 1)


class _Sync:
    def __init__(
        self, services: Services, stored: Stored[Table], stop_at: float, requests: list[Refresh], woken: bool
    ) -> None:
        self.services = services
        self.stored = stored
        self.id = stored.value.id
        self.stop_at = stop_at
        self.requests = requests
        self.woken = woken
        self.planner: Planner | None = None

    async def step(self) -> bool:
        """One round of calls. True when this invocation has nothing more to do."""
        services = self.services
        read = await DELIVERIES.read(services, self.id)
        delivery = read.value or Delivery()
        if read.value is None and self.woken and await self._is_orphan():
            return True
        if delivery.version > self.stored.version:
            self.stored = await games.load(services, self.id)
        self.stored = await games.amend(services, self.stored, lambda table: self._advance(table, delivery))
        table, as_read = self.stored.value, msgspec.msgpack.encode(delivery)
        delivery.requests += self.requests
        if delivery.lease_until > services.now():
            await self._leave_to_holder(delivery, read.version)
            return True

        if self.planner is None or self.planner.table is not table:
            self.planner = Planner(table)
        planner = self.planner
        budget = await BUDGETS.get(services, table.room.chat) or Budget()
        now = services.now()
        slots.arrange(delivery, table, now)
        if delivery.lease:
            self._take_over(planner, delivery, now)
        if delivery.version != self.stored.version:
            delivery.version, delivery.hops = self.stored.version, 0
        jobs = planner.jobs(delivery, budget, now)
        _hold_clocks(delivery, table, jobs, budget, now)
        due = min((planner.earliest(job, budget, now) for job in jobs), default=math.inf)
        if _has_chores(delivery, table):
            due = now

        if due > now or now >= self.stop_at:
            await self._set_wake_up(delivery, min(due, planner.next_event(delivery, now) or math.inf), now)
            if msgspec.msgpack.encode(delivery) != as_read:
                await DELIVERIES.write(services, self.id, delivery, read.version)
            return True
        await self._deliver(planner, delivery, read.version, jobs, now)
        latest = await games.load(services, self.id)
        if latest.version != self.stored.version:
            self.stored = latest
        return False

    def _advance(self, table: Table, delivery: Delivery) -> Table:
        now = self.services.now()
        if table.stage == "playing" and delivery.halted_at == table.touched_at and not table.paused_at:
            return play.pause(table, now)
        return clock.advance(table, now, delivery.extra_time(now), partial(log_bug, game_id=self.id))

    async def _is_orphan(self) -> bool:
        """A lobby that lost the race for its room is never shown."""
        table = self.stored.value
        pointer = await chats.POINTERS.get(self.services, chats.room_name(table.room))
        return pointer is None or pointer.game != table.id

    async def _leave_to_holder(self, delivery: Delivery, version: int) -> None:
        if self.stored.value.guard_at < delivery.lease_until + CLOCK_SKEW:
            delay = math.ceil(delivery.lease_until - self.services.now())
            await self.services.queue.wake(self.id, max(1, delay))
        if self.requests:
            await DELIVERIES.write(self.services, self.id, delivery, version)

    def _take_over(self, planner: Planner, delivery: Delivery, now: float) -> None:
        """The last holder died, and any of its calls may have been made."""
        delivery.lease, delivery.lease_until = 0, 0
        for slot in (*delivery.boards.values(), *delivery.panels.values()):
            slot.digest = 0
        sender = Sender(self.services, planner, delivery, self.stop_at)
        for job in planner.extras(delivery, now):
            sender.mark_done(job)

    async def _deliver(
        self, planner: Planner, delivery: Delivery, over: int, jobs: list[Job], now: float
    ) -> None:
        services, chat = self.services, planner.table.room.chat
        version = await self._take_lease(delivery, over)
        self.requests = []
        sender = Sender(services, planner, delivery, self.stop_at + 2)
        try:
            await sender.run(await self._afford(planner, jobs))
            _release_holds(delivery, jobs, now)
            if wait := sender.throttled_for:
                await BUDGETS.update(
                    services, chat, lambda b: (b or Budget()).throttled(services.now(), wait)
                )
            await self._do_chores(delivery, planner.table)
        finally:
            await self._let_go(delivery, version)
        if sender.new_chat:
            await rooms.migrate(services, chat, sender.new_chat)
            await rooms.move_game(services, await games.load(services, self.id), sender.new_chat)

    async def _take_lease(self, delivery: Delivery, over: int) -> int:
        delivery.lease = self.services.new_seed() % 2**48 + 1
        delivery.lease_until = self.services.now() + LEASE
        try:
            return (await DELIVERIES.write(self.services, self.id, delivery, over)).version
        except (Conflict, Unavailable):
            # A write that reports failure may have succeeded, and the game would then wait out our lease.
            read = await DELIVERIES.read(self.services, self.id)
            if read.value and read.value.lease == delivery.lease:
                return over + 1
            raise

    async def _let_go(self, delivery: Delivery, version: int) -> None:
        """Tries hard, for a message id that is lost here means a doubled message."""
        mark, delivery.lease, delivery.lease_until = delivery.lease, 0, 0
        faults = 0
        for attempt in range(ATTEMPTS):
            try:
                if attempt:
                    read = await DELIVERIES.read(self.services, self.id)
                    if read.value is None or read.value.lease != mark:
                        return
                    delivery.requests, version = read.value.requests, read.version
                await DELIVERIES.write(self.services, self.id, delivery, version)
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

    async def _do_chores(self, delivery: Delivery, table: Table) -> None:
        """Follow-ups in other items. Each is safe to repeat."""
        if delivery.remembered != table.settings:
            if table.taught is None:
                await chats.remember_settings(self.services, table.room.chat, table.settings)
            delivery.remembered = table.settings
        if not delivery.called:
            if table.stage == "lobby":
                waiting = await chats.call_waiting(self.services, table.room.chat, table.id)
                delivery.calling = tuple(person for person in waiting if table.seat_of(person.user) is None)
            delivery.called = True
        if delivery.calling and table.stage != "lobby":
            await chats.keep_waiting(self.services, table.room.chat, table.id)
            delivery.calling = ()
        if table.stage == "over" and not delivery.counted:
            await statistics.count_game(self.services, table)
            delivery.counted = True

    async def _set_wake_up(self, delivery: Delivery, due: float, now: float) -> None:
        after = now + CLOCK_SKEW if self.woken else now
        if due == math.inf or any(
            after < at < due + 1 for at in (delivery.wake_at, self.stored.value.guard_at)
        ):
            return
        if not self.woken:
            delivery.hops = 0
        elif delivery.hops >= MOST_HOPS:
            logger.error("too many wake-ups without a move; waiting for a tap", game_id=self.id)
            return
        delay = min(math.ceil(due - now), LONGEST_DELAY)
        await self.services.queue.wake(self.id, delay)
        delivery.wake_at, delivery.hops = now + delay, delivery.hops + 1


def _has_chores(delivery: Delivery, table: Table) -> bool:
    uncounted = table.stage == "over" and not delivery.counted
    called_too_late = bool(delivery.calling) and table.stage != "lobby"
    return uncounted or called_too_late or not delivery.called or delivery.remembered != table.settings


def _hold_clocks(delivery: Delivery, table: Table, jobs: list[Job], budget: Budget, now: float) -> None:
    """Stop the clock of each player whose prompt Telegram holds up. Our own pacing is too brief to count."""
    slowed = budget.blocked_until > now or budget.crowded(now)
    late = {key for job in jobs if job.slot.retry_at or (slowed and job.paced) for key in job.prompts}
    known = {(hold.seat, hold.prompt): hold for hold in delivery.holds}
    delivery.holds = []
    for turn in table.turns:
        hold = known.get((turn.seat, turn.prompt)) or Hold(turn.seat, turn.prompt)
        if (turn.seat, turn.prompt) in late:
            hold.since = hold.since or now
        else:
            _close(hold, now)
        if hold.since or hold.total:
            delivery.holds.append(hold)


def _release_holds(delivery: Delivery, jobs: list[Job], planned_at: float) -> None:
    """As of `planned_at`, which gives the very deadline that the prompt was drawn with."""
    unseen = {key for job in jobs if job.slot.stale_since for key in job.prompts}
    for hold in delivery.holds:
        if (hold.seat, hold.prompt) not in unseen:
            _close(hold, planned_at)


def _close(hold: Hold, now: float) -> None:
    if hold.since:
        hold.total, hold.since = hold.total + now - hold.since, 0
