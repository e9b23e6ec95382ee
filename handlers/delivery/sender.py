"""Shows a game's changes, and notes in the delivery record how each went."""

import asyncio
from dataclasses import dataclass

from handlers.delivery.record import Delivery, Shown, failure
from handlers.delivery.show import Mode, digest, show
from handlers.delivery.wanted import Change, removal
from handlers.logs import count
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
    stop_at: float
    moved_to: Room | None = None
    """Where the game must go on, if its group was upgraded or its topic is gone."""
    throttled_for: float = 0
    """How long the game's own chat asked us to wait."""

    async def run(self, changes: list[Change]) -> None:
        """Calls go out together, except new posts to the game's chat, whose order people see."""
        posts = []
        async with asyncio.TaskGroup() as calls:
            for change in changes:
                wanted, shown = change
                if shown.chat == self.chat and (wanted.mode is Mode.POST or not shown.message):
                    posts.append(change)
                else:
                    calls.create_task(self._attempt(change))
            for change in posts:
                if not self.throttled_for and self.services.now() < self.stop_at:
                    await self._attempt(change)

    async def _attempt(self, change: Change) -> None:
        (wanted, shown), delivery = change, self.delivery

        def note(fault: TelegramFault) -> None:
            delivery.last_error = failure(self.services.now(), wanted.what, fault)
            delivery.no_photos |= fault.trouble is Trouble.NO_PHOTOS

        is_first_fill = shown.receiver and wanted.mode is Mode.EDIT and not shown.gist.question
        if shown.receiver and wanted.mode is Mode.EDIT:
            delivery.note_whisper(self.services.now())
        try:
            room = await show(self.services, wanted, shown, note, self.stop_at - 2)
        except TelegramFault as fault:
            self._put_off(shown, fault)
            delivery.refusals += bool(is_first_fill and shown.refused_at)
            return
        if room != wanted.to:
            self.moved_to = delivery.room = room
        delivery.refusals = 0 if is_first_fill else delivery.refusals
        delivery.trash = [other for other in delivery.trash if other is not shown]
        shown.gist = wanted.gist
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
            count("Throttled")
            shown.retry_at = now + max(1, fault.wait)
            self.throttled_for = max(self.throttled_for, fault.wait, 1) if in_room else self.throttled_for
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
