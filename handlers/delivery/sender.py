"""Makes the planned calls, and gives each of Telegram's errors its outcome."""

import asyncio
from dataclasses import dataclass

from handlers.delivery.plan import Job, Planner
from handlers.delivery.record import LAST_PAGE, Delivery, Reminder, Slot
from handlers.logs import count, log_bug, logger
from handlers.messages import PANEL_LIMIT, Room, Screen, clip, escape, plain
from handlers.ports import Services, TelegramFault, Trouble

RECHECK_AFTER = 30
LONGEST_BACKOFF = 300

_POSTING_ORDER = ("picture", "board", "call", "reminder")


@dataclass
class Sender:
    """One round of calls, under the lease. Results go into `delivery`."""

    services: Services
    planner: Planner
    delivery: Delivery
    stop_at: float
    throttled_for: float = 0
    """How long the game's own chat asked us to wait."""
    new_chat: int = 0

    async def run(self, jobs: list[Job]) -> None:
        """Calls go out together, except new posts to the game's chat, whose order people see."""
        chat = self.planner.table.room.chat
        posts = [job for job in jobs if job.slot.chat == chat and not job.slot.message]
        others = [job for job in jobs if job.slot.chat != chat or job.slot.message]
        posts.sort(key=lambda job: _POSTING_ORDER.index(job.kind))
        async with asyncio.TaskGroup() as calls:
            for job in others:
                calls.create_task(self._attempt(job))
            for job in posts:
                if not self.throttled_for and self.services.now() < self.stop_at:
                    await self._attempt(job)

    def mark_done(self, job: Job) -> None:
        delivery, slot = self.delivery, job.slot
        match job.kind:
            case "picture":
                delivery.pictured = job.key
            case "reminder":
                delivery.reminders.append(Reminder(job.prompts, slot.message))
            case "call":
                delivery.calling = ()
            case "trash":
                delivery.trash = [other for other in delivery.trash if other is not slot]
            case "board" | "panel":
                slot.digest, slot.cue = job.digest, job.cue
                if job.kind == "board" and job.key != LAST_PAGE:
                    delivery.pictured = max(delivery.pictured, job.key - 1)
                slot.stale_since = slot.retry_at = slot.failures = 0
                if slot.recheck_at <= self.services.now():
                    slot.recheck_at = 0

    async def _attempt(self, job: Job) -> None:
        try:
            try:
                await self._call(job, job.screen)
            except TelegramFault as fault:
                if fault.trouble is not Trouble.REJECTED or job.kind not in ("board", "panel"):
                    raise
                # Too long, or markup that Telegram will not take: the buttons matter most.
                text = escape(clip(plain(job.screen.text), PANEL_LIMIT))
                await self._call(job, Screen(text, job.screen.keyboard))
        except TelegramFault as fault:
            logger.warning("call failed", game_id=self.planner.table.id, call=job.kind, trouble=str(fault))
            self._recover(job, fault)
        else:
            self.mark_done(job)

    async def _call(self, job: Job, screen: Screen) -> None:
        telegram, slot, room = self.services.telegram, job.slot, self.planner.table.room
        if job.kind == "picture":
            await self._send_picture(room, job.key)
        elif job.kind == "trash" and slot.receiver:
            await telegram.delete_whisper(slot.chat, slot.receiver, slot.message)
        elif job.kind == "trash":
            await telegram.delete(slot.chat, slot.message)
        elif slot.receiver:
            await telegram.edit_whisper(slot.chat, slot.receiver, slot.message, screen)
        elif slot.message:
            await telegram.edit(slot.chat, slot.message, screen)
        else:
            to = Room(job.key) if job.kind == "panel" else room
            slot.message = await telegram.send(to, screen, silent=bool(slot.asked_at))

    async def _send_picture(self, room: Room, in_round: int) -> None:
        # Drawing blocks the loop, so the other calls get on their way first.
        await self.services.sleep(0.01)
        try:
            from handlers.screens import picture

            scene = self.planner.public
            image, caption = picture.reveal(scene, in_round), picture.caption(scene, in_round)
        except Exception as error:
            # The next board waits behind the picture, and the text says it all anyway.
            log_bug(error, game_id=self.planner.table.id)
        else:
            await self.services.telegram.send_photo(room, image, caption)

    def _recover(self, job: Job, fault: TelegramFault) -> None:
        table, slot, now = self.planner.table, job.slot, self.services.now()
        if fault.trouble is Trouble.THROTTLED:
            count("Throttled")
            slot.retry_at = now + max(1, fault.wait)
            if slot.chat == table.room.chat:
                self.throttled_for = max(self.throttled_for, fault.wait, 1)
        elif fault.trouble is Trouble.MIGRATED and slot.chat == table.room.chat:
            self.new_chat = fault.new_chat
        elif fault.trouble is Trouble.UNKNOWN and job.kind in ("board", "panel", "trash"):
            _back_off(slot, now)
        elif job.kind == "panel":
            self._lose_panel(job, fault)
        elif job.kind == "board" and fault.trouble is Trouble.MESSAGE_GONE:
            slot.message = slot.digest = 0
            if not table.live and table.state is None:
                self.mark_done(job)  # a closed lobby is not worth posting again
        elif job.kind == "board" and fault.trouble is Trouble.CHAT_CLOSED:
            self.delivery.halted_at = table.touched_at
        else:
            # A picture, reminder or call is sent at most once, and a rejected board when it next changes.
            self.delivery.no_photos |= fault.trouble is Trouble.NO_PHOTOS
            self.mark_done(job)

    def _lose_panel(self, job: Job, fault: TelegramFault) -> None:
        slot = job.slot
        if slot.receiver:
            # What a vanished ephemeral message answers is not known. Its player's next tap opens another.
            del self.delivery.panels[job.key]
        elif fault.trouble is Trouble.MESSAGE_GONE:
            slot.message = slot.digest = 0
        else:
            slot.unreachable = True


def _back_off(slot: Slot, now: float) -> None:
    slot.digest, slot.retry_at = 0, now + min(2**slot.failures, LONGEST_BACKOFF)
    slot.failures = min(slot.failures + 1, 10)
    if slot.message:
        slot.recheck_at = now + RECHECK_AFTER
