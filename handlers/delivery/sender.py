"""Makes the planned calls, and decides from how they end what to do next.

Telegram's list of error texts is open, so the sender goes by outcome. When a call is refused it tries the
next simplest way to show the message, and a chat that refuses even a plain post is unreachable.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from handlers.delivery import alerts, slots
from handlers.delivery.plan import Job, Planner
from handlers.delivery.record import MENTIONS, UNKNOWN_PICTURE, Delivery, Reminder, Slot, failure
from handlers.delivery.render import digest
from handlers.logs import count, log_bug
from handlers.messages import PANEL_LIMIT, Room, Screen, clip, escape, plain
from handlers.ports import Services, TelegramFault, Trouble
from handlers.screens import picture

RECHECK_AFTER = 30
LONGEST_BACKOFF = 300
FIRST_PROBE = 10
"""Seconds until a chat that refused a post is tried again. Each further wait is twice as long."""

MOST_TRIES = 3
"""Failures after which a finished round's board is left as it is, and an upload gives way to text."""

_POSTING_ORDER = ("board", "call", "reminder")


@dataclass
class Sender:
    """One round of calls, under the lease. Results go into `delivery`."""

    services: Services
    planner: Planner
    delivery: Delivery
    stop_at: float
    throttled_for: float = 0
    """How long the game's own chat asked us to wait."""
    moved_to: Room | None = None
    """Where the game must go on, if its group was upgraded or its topic is gone."""
    _images: dict[object, bytes | None] = field(default_factory=dict)

    async def run(self, jobs: list[Job]) -> None:
        """Calls go out together, except new posts to the game's chat, whose order people see."""
        posts = []
        async with asyncio.TaskGroup() as calls:
            for job in jobs:
                if job.slot.chat == self.planner.table.room.chat and (job.repost or not job.slot.message):
                    posts.append(job)
                else:
                    calls.create_task(self._attempt(job))
            for job in sorted(posts, key=lambda job: (_POSTING_ORDER.index(job.kind), job.key)):
                if not self.throttled_for and self.services.now() < self.stop_at:
                    await self._attempt(job)

    def draw_ahead(self, jobs: list[Job]) -> None:
        """Draw the pictures that these jobs will upload."""
        for job in jobs:
            if _is_new_picture(job.screen, job.slot):
                with suppress(TelegramFault):
                    self._draw(job.screen)

    def mark_done(self, job: Job) -> None:
        delivery, slot = self.delivery, job.slot
        match job.kind:
            case "reminder":
                delivery.reminders.append(Reminder(job.prompts, slot.message, job.seats))
            case "call":
                delivery.told, delivery.failed_call = delivery.told + MENTIONS, None
            case "trash":
                delivery.trash = [other for other in delivery.trash if other is not slot]
            case "board" | "panel":
                slot.digest, slot.cue, slot.progress = digest(job.screen), job.cue, job.progress
                slot.stale_since = slot.retry_at = slot.failures = 0
                slot.revealed |= job.reveals
                if slot.recheck_at <= self.services.now():
                    slot.recheck_at = 0

    async def _attempt(self, job: Job) -> None:
        for call in self._ways(job):
            try:
                await call()
            except TelegramFault as error:
                fault = error
                self.delivery.last_error = failure(self.services.now(), job.kind, fault)
                self.delivery.no_photos |= fault.trouble is Trouble.NO_PHOTOS
                if not self._may_try_another_way(job, fault):
                    break
            else:
                return self._succeed(job)
        return self._recover(job, fault)

    def _ways(self, job: Job) -> Iterator[Callable[[], Awaitable[None]]]:
        """The ways to do a job, from the best to the simplest."""
        slot, room = job.slot, self.planner.table.room
        if job.kind == "trash":
            yield partial(self._delete, slot)
            return
        if slot.message and not job.repost:
            # A text can become a photo, but never the reverse.
            if job.screen.picture or not slot.picture:
                yield partial(self._edit, job, job.screen)
            if not (job.screen.picture or slot.picture) or self._is_past(job):
                yield partial(self._edit, job, _plainest(job.screen))
            if slot.receiver or self._is_past(job):
                return
        to = Room(job.key) if job.kind == "panel" else room
        yield partial(self._post, job, to, job.screen)
        if job.screen.picture and job.as_text:
            yield partial(self._post, job, to, job.as_text().screen)
        text = job.as_text().screen if job.as_text else job.screen
        yield partial(self._post, job, to, _plainest(text))
        if job.kind == "board" and room.topic and not self._is_past(job):
            yield partial(self._post, job, Room(room.chat), text)

    def _may_try_another_way(self, job: Job, fault: TelegramFault) -> bool:
        if fault.trouble is Trouble.UNKNOWN:
            # An upload may fail where a text gets through, such as on a poor connection.
            in_time = self.services.now() < self.stop_at - 2
            return in_time and job.screen.picture is not None and job.slot.failures >= MOST_TRIES
        return fault.trouble not in (Trouble.THROTTLED, Trouble.MIGRATED, Trouble.CHAT_CLOSED)

    def _is_past(self, job: Job) -> bool:
        """Whether the job is for a finished round or a closed lobby, which is not worth posting again."""
        table = self.planner.table
        closed_lobby = not table.live and table.state is None
        return job.kind == "board" and (closed_lobby or job.key != slots.current_page(table))

    async def _delete(self, slot: Slot) -> None:
        if slot.receiver:
            await self.services.telegram.delete_whisper(slot.chat, slot.receiver, slot.message)
        else:
            await self.services.telegram.delete(slot.chat, slot.message)

    async def _edit(self, job: Job, screen: Screen) -> None:
        telegram, slot = self.services.telegram, job.slot
        if slot.receiver:
            self.delivery.note_whisper(self.services.now())
            await telegram.edit_whisper(slot.chat, slot.receiver, slot.message, screen)
        elif _is_new_picture(screen, slot):
            image = self._draw(screen)
            try:
                await telegram.edit(slot.chat, slot.message, screen, image=image)
            except TelegramFault as fault:
                # While a recheck is due, an earlier upload may have landed after the last known one.
                if fault.trouble is Trouble.UNKNOWN or slot.recheck_at:
                    slot.picture = UNKNOWN_PICTURE
                raise
            slot.picture = digest(screen.picture)
        else:
            await telegram.edit(slot.chat, slot.message, screen, caption=bool(slot.picture))

    async def _post(self, job: Job, to: Room, screen: Screen) -> None:
        """Send the job's message anew, and discard the one that it replaces."""
        slot, room = job.slot, self.planner.table.room
        image = self._draw(screen) if screen.picture else None
        # An alert whose first try may have arrived does not ring a second time.
        is_alert = job.kind == "reminder" or (slot.alert is not None and not slot.failures)
        hushed = alerts.is_hushed(self.planner.table, self.services.now(), is_alert=is_alert)
        silent = bool(slot.asked_at or slot.message or hushed)
        message = await self.services.telegram.send(to, screen, silent=silent, image=image)
        slots.discard(self.delivery, slot)
        slot.message, slot.picture = message, digest(screen.picture) if screen.picture else 0
        if job.screen.picture and not screen.picture and job.as_text:
            slot.text_only, job.screen = True, job.as_text().screen
        if job.kind == "board" and to != room:
            self.moved_to = self.delivery.room = to

    def _draw(self, screen: Screen) -> bytes:
        if screen.picture not in self._images:
            try:
                self._images[screen.picture] = picture.draw(screen.picture)
            except Exception as error:
                log_bug(error)
                self._images[screen.picture] = None
        if image := self._images[screen.picture]:
            return image
        raise TelegramFault(Trouble.REJECTED, "the picture could not be drawn")

    def _succeed(self, job: Job) -> None:
        if job.kind == "panel" and job.slot.receiver and not job.slot.cue:
            self.delivery.refusals = 0
        if job.slot.alert:
            alerts.delivered(self.delivery, job.slot)
        if job.kind == "board":
            self.delivery.halted = False
        if self._still_owes_picture(job):
            _back_off(job.slot, self.services.now() + FIRST_PROBE * 2**job.slot.failures)
            job.slot.revealed |= job.reveals
        else:
            self.mark_done(job)

    def _still_owes_picture(self, job: Job) -> bool:
        """Whether a finished round got only its caption, and its picture is worth another try."""
        is_outdated = job.screen.picture and job.slot.picture not in (0, digest(job.screen.picture))
        return bool(is_outdated) and job.slot.failures < MOST_TRIES and not self.delivery.no_photos

    def _recover(self, job: Job, fault: TelegramFault) -> None:
        table, delivery, slot, now = self.planner.table, self.delivery, job.slot, self.services.now()
        if fault.trouble is Trouble.THROTTLED:
            count("Throttled")
            slot.retry_at = now + max(1, fault.wait)
            if slot.chat == table.room.chat:
                self.throttled_for = max(self.throttled_for, fault.wait, 1)
        elif fault.trouble is Trouble.MIGRATED and slot.chat == table.room.chat:
            self.moved_to = Room(fault.new_chat)
        elif job.kind == "call":
            # These people were promised an alert, so a second one is better than none.
            _back_off(slot, now + FIRST_PROBE * 2**slot.failures)
            delivery.failed_call = slot
        elif job.kind == "reminder":
            # A reminder is sent at most once. Editing the board finds out what is wrong with the chat.
            self.mark_done(job)
            if slot.chat == table.room.chat:
                delivery.boards[slots.current_page(table)].digest = 0
        elif fault.trouble is Trouble.UNKNOWN:
            _back_off(slot, now + min(2**slot.failures, LONGEST_BACKOFF))
            slot.recheck_at = now + RECHECK_AFTER if slot.message else 0
        elif job.kind == "panel" and slot.receiver:
            # Its player's next tap opens another. One that never showed a hand counts as a refusal.
            del delivery.panels[job.key]
            delivery.refusals += not slot.cue
        elif slot.alert:
            alerts.refused(delivery, slot, slot.alert)
        elif job.kind == "panel":
            slot.unreachable = True
        elif job.kind == "trash" or (self._is_past(job) and slot.failures >= MOST_TRIES):
            self.mark_done(job)
        else:
            _back_off(slot, now + FIRST_PROBE * 2**slot.failures)
            slot.revealed |= job.repost
            if not (self._is_past(job) or delivery.halted):
                delivery.halted, delivery.halted_at = True, now


def _is_new_picture(screen: Screen, slot: Slot) -> bool:
    """Whether the screen has a picture that the message is not known to show."""
    return screen.picture is not None and (digest(screen.picture) != slot.picture or slot.recheck_at > 0)


def _plainest(screen: Screen) -> Screen:
    """The screen as short text without markup. The buttons matter most."""
    return Screen(escape(clip(plain(screen.text), PANEL_LIMIT)), screen.keyboard)


def _back_off(slot: Slot, until: float) -> None:
    slot.digest, slot.retry_at, slot.failures = 0, until, min(slot.failures + 1, 10)
