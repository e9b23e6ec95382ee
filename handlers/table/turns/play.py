"""Applying actions, and keeping the table in step with the rules' state."""

import hashlib
import random
from collections.abc import Container

from msgspec.structs import replace

import game
from game.ai import Claim
from handlers.table.clock import Clock, Pause, PauseReason
from handlers.table.model import Table
from handlers.table.seat import Turn
from handlers.table.turns import drafts, guide, log, obvious, windows


def apply(table: Table, action: game.Action, *, in_person: bool = False) -> Table:
    """One action, and then whatever was chosen ahead and has come due.

    `in_person` says that the seat's person chose it. That counts for their review if they had a free choice.
    """
    due: game.Action | None = action
    while due is not None:
        state, events = game.reduce(table.begun(), due)
        table = log.extended(table, due, in_person=in_person and not guide.holds_back(table, due.seat))
        if lapsed := [claim for claim in table.claims if any(map(claim.lapses_at, events))]:
            table = without_claims(table, lapsed)
        table, draft = drafts.take_due(replace(table, state=state))
        due = draft.action if draft else _given_by_table(table)
        in_person = draft is not None and drafts.is_up_to_date(draft, state)
    return table


def settle(table: Table, now: float) -> Table:
    """Finish the game, or put each new decision on the clock. With nobody there, the game pauses."""
    table = _with_host(apply(table, due) if (due := _given_by_table(table)) else table)
    if not game.waiting_for(table.begun()):
        return table.finished("over", now)
    if not table.pause and all(player.presence != "here" for player in table.players):
        table = pause(table, "nobody_here", now)
    for number, seat in enumerate(table.seats):
        if (turn := _turn_of(table, number, now)) != seat.turn:
            table = table.with_seat(number, turn=turn)
    return table


def _given_by_table(table: Table) -> game.Action | None:
    return windows.due(table) or obvious.due(table)


def _turn_of(table: Table, number: int, now: float) -> Turn | None:
    """The decision that a seat is making. One that goes on keeps its clock."""
    state, seat = table.begun(), table.seats[number]
    prompt = game.prompt(state, number)
    allowed = windows.time_allowed(table, prompt) if prompt and seat.player.presence == "here" else 0
    if not (prompt and allowed):
        return None
    beat = windows.is_beat(table, prompt)
    if beat:
        moment = f"beat {prompt.id} {len(state.played)}"  # Each card that is played earns a new one.
    else:
        moment = f"window {prompt.id}" if prompt.window else f"{state.exploration} {state.phase.value}"
    if seat.turn and seat.turn.moment == moment:
        return seat.turn
    clock = Clock(allowed, None if table.pause else int(now) + 1)
    return Turn(number, prompt.id, prompt.window, moment, clock, beat) if prompt.awaited else None


def pause(table: Table, reason: PauseReason, now: float) -> Table:
    stopped = table.with_clocks(lambda clock: clock.stop(table.settings, now))
    return replace(stopped, pause=Pause(reason, now))


def resume(table: Table, now: float) -> Table:
    """Each clock goes on with the time that it had left."""
    return settle(replace(table.with_clocks(lambda clock: clock.start(now)), pause=None), now)


def dice(table: Table, *purpose: object) -> random.Random:
    """The same numbers for the same purpose, so that a retry decides as the first try did."""
    digest = hashlib.blake2b(" ".join(map(str, purpose)).encode(), key=table.seed, digest_size=16).digest()
    return random.Random(int.from_bytes(digest))


def without_claims(table: Table, withdrawn: Container[Claim]) -> Table:
    seats = (replace(s, claims=tuple(one for one in s.claims if one not in withdrawn)) for s in table.seats)
    return replace(table, seats=tuple(seats))


def _with_host(table: Table) -> Table:
    """Pass the role on if its holder is absent. With nobody to take it, it stays."""
    for presence in ("here", "away"):
        if able := [user for user, player in table.people if player.presence == presence]:
            if table.host in able:
                return table
            return replace(table, host=able[0]).with_note(table.seat_of(able[0]) or 0, "host")
    return table
