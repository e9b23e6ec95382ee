"""Shows a game's changes, and notes in the delivery record how each went."""

import asyncio
from dataclasses import dataclass, field

from handlers.delivery.rate import BRIEF_WAIT, FloodWait
from handlers.delivery.record import Delivery, Shown, failure
from handlers.delivery.show import Mode, digest, show
from handlers.delivery.wanted import Change, removal
from handlers.limits import WORK_TIME
from handlers.messages import Room
from handlers.ports import Services, TelegramFault, Trouble

RECHECK_AFTER = 30
LONGEST_BACKOFF = 300
FIRST_PROBE = 10
"""Seconds until a message that was refused is tried again. Each further wait is twice as long."""


@dataclass
class Sender:
    """One round of calls, under the lease."""

    services: Services
    delivery: Delivery
    chat: int
    began: float
    """When the invocation started."""
    moved_to: Room | None = None
    """Where the game must go on, if its group was upgraded or its topic is gone."""
    waits: list[FloodWait] = field(default_factory=list)
    """In the game's own chat."""

    async def run(self, changes: list[Change]) -> None:
        """Calls go out together, except new posts to the game's chat, whose order people see."""
        if not self._has_time():
            return
        posts = []
        async with asyncio.TaskGroup() as calls:
            for change in changes:
                wanted, shown = change
                if shown.chat == self.chat and (wanted.mode is Mode.POST or not shown.message):
                    posts.append(change)
                else:
                    calls.create_task(self._attempt(change))
            for change in posts:
                if all(wait.held for wait in self.waits) and self._has_time():
                    await self._attempt(change)

    def _has_time(self) -> bool:
        """The extra second is for what was planned just before the work time ran out."""
        return self.services.now() < self.began + WORK_TIME + 1

    async def _attempt(self, change: Change) -> None:
        (wanted, shown), delivery = change, self.delivery

        def note(fault: TelegramFault) -> None:
            delivery.last_error = failure(self.services.now(), wanted.what, fault)
            delivery.no_photos |= fault.trouble is Trouble.NO_PHOTOS

        is_first_fill = shown.receiver and wanted.mode is Mode.EDIT and not shown.gist.question
        if shown.receiver and wanted.mode is Mode.EDIT:
            delivery.note_whisper(self.services.now())
        if wanted.mode is not Mode.DELETE:
            delivery.share.spend(self.services.now())
        started, usual = self.services.now(), BRIEF_WAIT * (2 if wanted.needs_upload(shown) else 1)
        try:
            room = await show(self.services, wanted, shown, note, self.began)
        except TelegramFault as fault:
            self._put_off(shown, fault)
            delivery.refusals += bool(is_first_fill and shown.refused_at)
            return
        if (took := self.services.now() - started) > usual and shown.chat == self.chat:
            self.waits.append(FloodWait(took, held=True))
        if room != wanted.to:
            self.moved_to = delivery.room = room
        delivery.refusals = 0 if is_first_fill else delivery.refusals
        delivery.trash = [other for other in delivery.trash if other is not shown]
        shown.gist = wanted.gist
        if wanted.what == "board":
            history = delivery.history
            history.shown_at = self.services.now()
            history.lingers_until = (
                history.shown_at + wanted.linger if wanted.linger else history.lingers_until
            )
        if wanted.mode is Mode.EDIT and shown.digest != digest(wanted.screen):
            # Only its caption got through, and the picture is worth another try.
            self._put_off(shown, TelegramFault(Trouble.REJECTED))
        else:
            shown.stale_since = shown.retry_at = shown.refused_at = shown.failures = 0
            shown.recheck_at = shown.recheck_at if shown.recheck_at > self.services.now() else 0
        known = len(delivery.trash)
        delivery.discard(shown.replaces)
        shown.replaces = None
        await self.run([removal(old) for old in delivery.trash[known:]])

    def _put_off(self, shown: Shown, fault: TelegramFault) -> None:
        now, in_room = self.services.now(), shown.chat == self.chat
        if fault.trouble is Trouble.THROTTLED:
            shown.retry_at = now + max(1, fault.wait)
            self.waits += [FloodWait(max(1, fault.wait))] if in_room else []
            return
        if fault.trouble is Trouble.MIGRATED and in_room:
            self.moved_to = Room(fault.new_chat)
            return
        if fault.trouble is Trouble.UNKNOWN:
            shown.retry_at = now + min(2**shown.failures, LONGEST_BACKOFF)
            shown.recheck_at = now + RECHECK_AFTER if shown.message else 0
        else:
            shown.retry_at, shown.refused_at = now + FIRST_PROBE * 2**shown.failures, shown.refused_at or now
        shown.digest, shown.failures = 0, min(shown.failures + 1, 10)
