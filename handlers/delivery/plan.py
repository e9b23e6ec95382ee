"""The calls that would bring the chat up to date, and when each may be made. No I/O."""

import math
import zlib
from dataclasses import dataclass, field
from typing import Literal

import msgspec
from msgspec.structs import replace

import game
from handlers.delivery.rate import Budget, Urgency
from handlers.delivery.record import LAST_PAGE, LOBBY_PAGE, Delivery, Slot
from handlers.delivery.slots import current_page
from handlers.messages import Screen
from handlers.screens.lobby import lobby, replies
from handlers.screens.play import board, panel
from handlers.screens.story.ending import ending
from handlers.screens.story.rounds import was_revealed
from handlers.table import clock
from handlers.table.model import Table
from handlers.table.scene import Scene, question
from handlers.table.summary import summary_of
from handlers.table.viewing import scene_for

PATIENCE = 4
"""A board that has been out of date this long is as urgent as a prompt."""

WAIT_FOR_PICTURE = 3
"""How long a new board waits for the budget to afford the last round's picture above it."""


@dataclass
class Job:
    kind: Literal["board", "panel", "trash", "picture", "reminder", "call"]
    slot: Slot
    screen: Screen = field(default_factory=lambda: Screen(""))
    urgency: Urgency = Urgency.PROMPT
    paced: bool = False
    """It uses the group's budget."""
    key: int = 0
    """A board's page, a panel's user, a picture's round."""
    digest: int = 0
    cue: int = 0
    not_before: float = 0
    stale_since: float = 0
    """Since when the message has been out of date."""
    prompts: tuple[tuple[int, int], ...] = ()
    """The questions, by seat and id, that nobody can see until this is done; or those it reminds of."""


class Planner:
    """Plans for one version of a game, and renders each of its screens once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._drawn: dict[object, tuple[Screen, int, int]] = {}
        self._public = scene_for(table, None) if table.state is not None else None

    @property
    def public(self) -> Scene:
        assert self._public is not None, "a lobby has no scene"
        return self._public

    def jobs(self, delivery: Delivery, budget: Budget, now: float) -> list[Job]:
        """Most urgent first. The arguments are left as they are."""
        table = self.table
        crowded = budget.crowded(now)
        jobs = [*self._panels(delivery, crowded, now), *self._trash(delivery)]
        jobs += [*self._boards(delivery, jobs, now), *self.extras(delivery, now)]
        for job in jobs:
            job.stale_since = job.slot.stale_since or now
            if delivery.halted_at == table.touched_at and job.slot.chat == table.room.chat:
                job.not_before = math.inf
        jobs.sort(key=lambda job: (job.urgency, job.stale_since, -job.key))
        picture = next((job for job in jobs if job.kind == "picture"), None)
        if picture is None:
            return jobs
        # Below the new board, a picture would push it off a phone's screen: it goes above, or not at all.
        jobs.remove(picture)
        below = next(job for job in jobs if job.kind == "board" and job.key == current_page(table))
        at = self.earliest(picture, budget, now)
        if table.live and at > max(now, below.stale_since + WAIT_FOR_PICTURE):
            return jobs
        below.not_before = max(below.not_before, at)
        return [picture, *jobs]

    def earliest(self, job: Job, budget: Budget, now: float) -> float:
        blocked_until = budget.blocked_until if job.slot.chat == self.table.room.chat else 0
        at = max(now, job.not_before, job.slot.retry_at, blocked_until)
        if not job.paced:
            return at
        slot = budget.next_slot(now, job.urgency)
        if job.kind == "board":
            slot = min(slot, max(job.stale_since + PATIENCE, budget.next_slot(now, Urgency.PROMPT)))
        return max(at, slot)

    def next_event(self, delivery: Delivery, now: float) -> float | None:
        """When the clock, a reminder or a second edit is next due."""
        holds = delivery.extra_time(now)
        times = [clock.next_event(self.table, holds) or 0, *self._reminders(delivery, now).values()]
        times += [slot.recheck_at for slot in (*delivery.boards.values(), *delivery.panels.values())]
        return min((at for at in times if at > now), default=None)

    def extras(self, delivery: Delivery, now: float) -> list[Job]:
        """Messages that are sent once and never edited."""
        table, jobs = self.table, []
        paced = not table.room.private
        if delivery.calling and table.stage == "lobby":
            screen = replies.call(summary_of(table), delivery.calling)
            jobs.append(Job("call", Slot(table.room.chat), screen, paced=paced))
        if late := tuple(key for key, at in self._reminders(delivery, now).items() if at <= now):
            in_window = any(turn.window for turn in table.turns)
            screen = replies.reminder(self.public, None if in_window else [seat for seat, _ in late])
            jobs.append(Job("reminder", Slot(table.room.chat), screen, paced=paced, prompts=late))
        if table.stage in ("playing", "over") and not delivery.no_photos:
            view = self.public.view
            last = view.round if not table.live and was_revealed(view, view.round) else view.round - 1
            below = delivery.boards[current_page(table)]
            if last > delivery.pictured and not (below.message or below.digest):
                jobs.append(
                    Job("picture", Slot(table.room.chat), urgency=Urgency.NEXT, paced=paced, key=last)
                )
        return jobs

    def _reminders(self, delivery: Delivery, now: float) -> dict[tuple[int, int], float]:
        holds = delivery.extra_time(now)
        reminded = {key for reminder in delivery.reminders for key in reminder.prompts}
        return {
            (turn.seat, turn.prompt): at
            for turn in self.table.turns
            if (turn.seat, turn.prompt) not in reminded
            and (at := clock.reminder_time(self.table, turn, holds))
        }

    def _trash(self, delivery: Delivery) -> list[Job]:
        """A board that is being posted again stays until the new one is out."""
        current = delivery.boards.get(current_page(self.table))
        reposting = current is not None and current.asked_at and not (current.message or current.digest)
        chat = self.table.room.chat
        return [Job("trash", s) for s in delivery.trash if not reposting or s.receiver or s.chat != chat]

    def _boards(self, delivery: Delivery, panels: list[Job], now: float) -> list[Job]:
        table, jobs = self.table, []
        current = current_page(table)
        for page, slot in delivery.boards.items():
            screen, digest, cue = self._board(page, delivery, now)
            if not _is_stale(slot, digest, now):
                continue
            job = Job("board", slot, screen, Urgency.READY, not table.room.private, page, digest, cue)
            unserved = self._without_panel(delivery, panels)
            if page == current and (not slot.message or (cue != slot.cue and unserved)):
                job.urgency, job.prompts = Urgency.PROMPT, unserved
            elif page == current == LOBBY_PAGE:
                job.urgency = Urgency.NEXT
            elif page != LOBBY_PAGE and (page != current or cue != slot.cue):
                job.urgency = Urgency.REVEAL
            jobs.append(job)
        return jobs

    def _without_panel(self, delivery: Delivery, jobs: list[Job]) -> tuple[tuple[int, int], ...]:
        """The questions that only the board would tell their players about."""
        table = self.table
        if table.stage != "playing":
            return ()
        delayed = {job.key for job in jobs if job.kind == "panel" and (job.paced or job.slot.retry_at)}
        served = {user for user, slot in delivery.panels.items() if slot.message and user not in delayed}
        prompts = (game.prompt(table.begun(), seat) for seat in game.waiting_for(table.begun()))
        return tuple((p.seat, p.id) for p in prompts if p and table.players[p.seat].user not in served)

    def _board(self, page: int, delivery: Delivery, now: float) -> tuple[Screen, int, int]:
        table = self.table
        if page == current_page(table) and table.room.private and table.stage == "playing":
            return self._panel(table.people[0][0], True, delivery.extra_time(now))
        holds = delivery.extra_time(None)
        lost = [user for user, slot in delivery.panels.items() if slot.unreachable]
        unreachable = tuple(n for n, p in enumerate(table.players) if p.user in lost and p.presence == "here")
        key = (page, unreachable, delivery.throttled, *holds.items())
        if key not in self._drawn:
            cue = ""
            if page == LOBBY_PAGE:
                screen = lobby.lobby(summary_of(table))
            elif page == LAST_PAGE:
                screen = ending(self.public) if table.stage == "over" else lobby.stopped(summary_of(table))
            elif page != current_page(table):
                viewer = table.seat_of(table.people[0][0]) if table.room.private else None
                screen = board.finished_round(scene_for(table, viewer), page)
            else:
                scene = scene_for(table, None, holds) if any(holds.values()) else self.public
                throttled = delivery.throttled and table.settings.panels == "group"
                screen, cue = (
                    board.board(replace(scene, unreachable=unreachable, throttled=throttled)),
                    _cue(scene),
                )
            self._drawn[key] = screen, _digest(screen), _digest(cue)
        return self._drawn[key]

    def _panels(self, delivery: Delivery, crowded: bool, now: float) -> list[Job]:
        jobs = []
        for user, slot in delivery.panels.items():
            seat = self.table.seat_of(user)
            if slot.unreachable or seat is None:
                continue
            screen, digest, cue = self._panel(user, not slot.receiver, delivery.extra_time(now))
            if _is_stale(slot, digest, now):
                job = Job(
                    "panel", slot, screen, Urgency.READY, crowded and bool(slot.receiver), user, digest, cue
                )
                prompt = game.prompt(self.table.begun(), seat)
                # The board itself asks the Hunted where they go.
                if (
                    prompt
                    and prompt.awaited
                    and cue != slot.cue
                    and (prompt.kind is not game.Ask.EXPLORE or not slot.cue)
                ):
                    job.urgency, job.prompts = Urgency.PROMPT, ((seat, prompt.id),)
                jobs.append(job)
        return jobs

    def _panel(self, user: int, private: bool, holds: clock.Holds) -> tuple[Screen, int, int]:
        seat = self.table.seat_of(user)
        key = (user, private, *(item for item in holds.items() if item[0][0] == seat))
        if key not in self._drawn:
            scene = scene_for(self.table, seat, holds)
            if not self.table.live:
                screen = replies.closed_panel(scene.settings.language)
            else:
                screen = panel.private_panel(scene) if private else panel.panel(scene)
            self._drawn[key] = screen, _digest(screen), _digest(scene.prompt and question(scene.prompt))
        return self._drawn[key]


def _is_stale(slot: Slot, digest: int, now: float) -> bool:
    return slot.digest != digest or 0 < slot.recheck_at <= now


def _cue(scene: Scene) -> str:
    """Changes when the board asks something new of someone, and not when someone is merely ready."""
    view = scene.view
    asked = () if view.phase is game.Phase.EXPLORATION else view.waiting
    return f"{view.exploration} {view.phase.value} {view.window} {asked} {scene.paused_until}"


def _digest(content: object) -> int:
    return zlib.crc32(msgspec.msgpack.encode(content)) + 1
