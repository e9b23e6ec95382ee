"""Applying actions, and keeping the table in step with the rules' state."""

import hashlib
import random

from msgspec.structs import replace

import game
from handlers.table import drafts
from handlers.table.model import Table, Turn

SHORTEST_WINDOW = 20


def apply(table: Table, action: game.Action) -> Table:
    """One action, and then whatever was chosen ahead and has come due."""
    due: game.Action | None = action
    while due is not None:
        state, _ = game.reduce(table.begun(), due)
        table, due = drafts.take_due(replace(table, state=state, log=(*table.log, due)))
    return table


def settle(table: Table, now: float) -> Table:
    """Finish, pause, or put each new question on the clock. A question that stays keeps its deadline."""
    table = _with_host(table)
    state = table.begun()
    waiting = game.waiting_for(state)
    if not waiting:
        return replace(table, stage="over", ended_at=now, turns=(), drafts=(), paused_at=0)
    if table.paused_at or all(player.presence != "here" for player in table.players):
        return pause(table, now)
    running = {(turn.seat, turn.prompt): turn for turn in table.turns}
    turns = []
    for seat in waiting:
        prompt = game.prompt(state, seat)
        if table.settings.clock and prompt and table.players[seat].presence == "here":
            fresh = Turn(seat, prompt.id, int(now) + 1 + time_allowed(table, prompt.window), prompt.window)
            turns.append(running.get((seat, prompt.id), fresh))
    return replace(table, turns=tuple(turns))


def time_allowed(table: Table, window: bool) -> int:
    return max(SHORTEST_WINDOW, table.settings.clock // 6) if window else table.settings.clock


def pause(table: Table, now: float) -> Table:
    return replace(table, turns=(), paused_at=table.paused_at or now)


def dice(table: Table, *purpose: object) -> random.Random:
    """The same numbers for the same purpose, so that a retry decides as the first try did."""
    digest = hashlib.blake2b(" ".join(map(str, purpose)).encode(), key=table.seed, digest_size=16).digest()
    return random.Random(int.from_bytes(digest))


def _with_host(table: Table) -> Table:
    """Pass the role on if its holder is absent. With nobody to take it, it stays."""
    for presence in ("here", "away"):
        if able := [user for user, player in table.people if player.presence == presence]:
            return table if table.host in able else replace(table, host=able[0])
    return table
