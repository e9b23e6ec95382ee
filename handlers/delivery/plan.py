"""The calls that would bring the chat up to date, and when each may be made. No I/O."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import game
from handlers.delivery import alerts
from handlers.delivery.rate import Budget, Urgency
from handlers.delivery.record import LAST_PAGE, LOBBY_PAGE, MENTIONS, Delivery, Slot
from handlers.delivery.render import Rendered, Renderer
from handlers.delivery.slots import board_url, current_page, is_buried
from handlers.messages import Screen
from handlers.screens.lobby import replies
from handlers.table import quiet
from handlers.table.model import Table
from handlers.table.summary import summary_of
from handlers.table.turns import unattended

PATIENCE = 4
"""Seconds after which an outdated board goes before everything but prompts and reveals."""

MOST_PROBES = 8
"""Tries at a chat that refuses posts, over 21 minutes. After that, only a tap or a command tries again."""

MOST_PANEL_FAILURES = 8
"""A panel that has failed this often, about four minutes, stops holding up its player's clock."""

_NOTHING = Screen("")


@dataclass
class Job:
    kind: Literal["board", "panel", "trash", "reminder", "call"]
    slot: Slot
    screen: Screen = _NOTHING
    urgency: Urgency = Urgency.PROMPT
    paced: bool = False
    """It uses the group's budget."""
    key: int = 0
    """A board's page, or a panel's user."""
    cue: int = 0
    progress: int = 0
    prompts: tuple[tuple[int, int], ...] = ()
    """The questions, by seat and id, that nobody can see until this is done; or those it reminds of."""
    seats: tuple[int, ...] = ()
    """Whom a reminder mentions."""
    not_before: float = 0
    stale_since: float = 0
    """Since when the message has been out of date."""
    as_text: Callable[[], Rendered] | None = None
    """Renders a board as text, for when its picture cannot be shown."""
    reveals: bool = False
    """It is the first to show where everyone went in its round."""
    repost: bool = False
    """It is posted at the bottom of the chat, in place of the message that it would have edited."""

    @property
    def may_wait(self) -> bool:
        """It needs the budget, or has failed before, so it cannot be counted on to go out at once."""
        return self.paced or bool(self.slot.retry_at)


class Planner:
    """Plans for one version of a game."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.render = Renderer(table)

    def jobs(self, delivery: Delivery, budget: Budget, now: float) -> list[Job]:
        """Most urgent first. The arguments are left as they are."""
        jobs = [*self._panels(delivery, budget.crowded(now), now), *self._trash(delivery)]
        jobs += [*self._boards(delivery, jobs, now), *self.mentions(delivery, now)]
        probe = delivery.boards.get(current_page(self.table))
        for job in jobs:
            job.stale_since = job.slot.stale_since or now
            probes = job.slot is probe and job.slot.failures < MOST_PROBES
            if delivery.halted and job.slot.chat == self.table.room.chat and not probes:
                job.not_before = math.inf
        return sorted(jobs, key=lambda job: (job.urgency, job.stale_since, -job.key))

    def earliest(self, job: Job, budget: Budget, now: float) -> float:
        blocked_until = budget.blocked_until if job.slot.chat == self.table.room.chat else 0
        at = max(now, job.not_before, job.slot.retry_at, blocked_until)
        if not job.paced:
            return at
        free = budget.next_free(now, job.urgency, self.table.id)
        if job.kind == "board" and job.urgency is not Urgency.TALK:
            overdue = max(job.stale_since + PATIENCE, budget.next_free(now, Urgency.NEXT, self.table.id))
            free = min(free, overdue)
        return max(at, free)

    def affordable(self, jobs: list[Job], budget: Budget, now: float) -> tuple[list[Job], Budget]:
        """Those of these paced jobs that may go now, and the budget once it has been charged for them."""
        granted = []
        for job in jobs:
            if self.earliest(job, budget, now) <= now:
                granted.append(job)
                budget = budget.spend(now, self.table.id)
        return granted, budget

    def next_event(self, delivery: Delivery, now: float) -> float | None:
        """When the clock, a reminder or a second edit is next due."""
        holds = delivery.extra_time(now)
        times = [unattended.next_event(self.table, holds) or 0, *alerts.due_times(delivery, self.table, now)]
        times += [slot.recheck_at for slot in delivery.slots]
        return min((at for at in times if at > now), default=None)

    def mentions(self, delivery: Delivery, now: float) -> list[Job]:
        """The messages that alert people, and are never edited: reminders, and the call to a new lobby."""
        table, jobs = self.table, []
        paced = not table.room.private
        if (untold := table.lobby.calling[delivery.told :]) and table.stage == "lobby":
            screen = replies.call(summary_of(table), untold[:MENTIONS])
            morning = quiet.next_loud(table.settings, now)
            failed = delivery.failed_call or Slot(0)
            slot = Slot(table.room.chat, failures=failed.failures, retry_at=failed.retry_at)
            jobs.append(Job("call", slot, screen, paced=paced, not_before=morning))
        for seats, turns, window in alerts.mentions(delivery, table, now):
            screen = replies.reminder(self.render.public, seats, window=window)
            prompts = tuple((turn.seat, turn.prompt) for turn in turns)
            jobs.append(
                Job("reminder", Slot(table.room.chat), screen, paced=paced, prompts=prompts, seats=seats)
            )
        return jobs

    def _trash(self, delivery: Delivery) -> list[Job]:
        """The messages to delete. A board that is being posted again stays until the new one is out."""
        current = delivery.boards.get(current_page(self.table))
        reposting = current is not None and current.asked_at and not (current.message or current.digest)
        chat = self.table.room.chat
        return [Job("trash", s) for s in delivery.trash if not reposting or s.receiver or s.chat != chat]

    def _boards(self, delivery: Delivery, panels: list[Job], now: float) -> list[Job]:
        table, jobs = self.table, []
        current = current_page(table)
        photos = table.settings.board == "picture" and not delivery.no_photos
        for page, slot in delivery.boards.items():
            # A past round keeps the form in which it was posted.
            as_photo = photos and not slot.text_only if page == current else bool(slot.picture)
            render = partial(self.render.page, page, delivery, now)
            screen, digest, cue, progress = render(as_photo=as_photo)
            if not _is_stale(slot, digest, now):
                continue
            job = Job("board", slot, screen, Urgency.TALK, not table.room.private, page, cue, progress)
            job.as_text = partial(render, as_photo=False)
            job.reveals = not slot.revealed and self._is_revealed(page)
            is_last = page == current or not delivery.boards[current].message
            job.repost = job.reveals and is_last and is_buried(delivery, slot)
            unserved = self._without_panel(delivery, panels)
            if page == current and (not slot.message or (cue != slot.cue and unserved)):
                job.urgency, job.prompts = Urgency.PROMPT, unserved
            elif job.reveals:
                job.urgency = Urgency.PROMPT
            elif page == LOBBY_PAGE:
                job.urgency = Urgency.NEXT if page == current else Urgency.READY
            elif page != current or cue != slot.cue:
                job.urgency = Urgency.PHASE
            elif progress != slot.progress or not slot.digest:
                job.urgency = Urgency.READY
            jobs.append(job)
        return jobs

    def _is_revealed(self, page: int) -> bool:
        return LOBBY_PAGE < page < LAST_PAGE and any(
            event.round == page and event.kind is game.Happened.REVEALED
            for event in reversed(self.render.public.view.journal)
        )

    def _without_panel(self, delivery: Delivery, jobs: list[Job]) -> tuple[tuple[int, int], ...]:
        """The questions that only the board would tell their players about."""
        table = self.table
        if table.stage != "playing":
            return ()
        delayed = {job.key for job in jobs if job.kind == "panel" and job.may_wait}
        served = {user for user, slot in delivery.panels.items() if slot.message and user not in delayed}
        prompts = (game.prompt(table.begun(), seat) for seat in game.waiting_for(table.begun()))
        return tuple((p.seat, p.id) for p in prompts if p and table.players[p.seat].user not in served)

    def _panels(self, delivery: Delivery, crowded: bool, now: float) -> list[Job]:
        jobs, holds = [], delivery.extra_time(now)
        for user, slot in delivery.panels.items():
            seat = self.table.seat_of(user)
            if slot.unreachable or seat is None:
                continue
            screen, digest, cue, _ = self.render.panel(
                user, holds, private=not slot.receiver, board_url="" if slot.receiver else board_url(delivery)
            )
            if _is_stale(slot, digest, now):
                job = Job("panel", slot, screen, Urgency.READY, crowded and bool(slot.receiver), user, cue)
                prompt = game.prompt(self.table.begun(), seat)
                if prompt and prompt.awaited and cue != slot.cue and slot.failures < MOST_PANEL_FAILURES:
                    # The board asks the Hunted where they go too, so it can stand in for a panel that waits.
                    board_asks = prompt.kind is game.Ask.EXPLORE and slot.cue
                    if not board_asks:
                        job.urgency = Urgency.PROMPT
                    if not (board_asks and job.may_wait):
                        job.prompts = ((seat, prompt.id),)
                jobs.append(job)
        return jobs


def _is_stale(slot: Slot, digest: int, now: float) -> bool:
    return slot.digest != digest or 0 < slot.recheck_at <= now
