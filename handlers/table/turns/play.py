"""Applying actions, and keeping the table in step with the rules' state."""

import hashlib
import random

from msgspec.structs import replace

import game
from handlers.table import quiet
from handlers.table.model import Table, Turn
from handlers.table.scene import Note
from handlers.table.turns import drafts, forced, log, passing

SHORTEST_WINDOW = 20


def apply(table: Table, action: game.Action) -> Table:
    """One action, and then whatever was chosen ahead and has come due."""
    due: game.Action | None = action
    while due is not None:
        state, events = game.reduce(table.begun(), due)
        table = _after_events(table, due, events)
        table, due = drafts.take_due(replace(table, state=state, log=log.extended(table.log, due)))
        due = due or passing.due(table)
    return table


def _after_events(table: Table, action: game.Action, events: tuple[game.Event, ...]) -> Table:
    """Note the moves that the rules made for someone, and drop the claims about cards that came back."""
    for event in events:
        if event.kind is game.Happened.LAID_CARDS_RETURNED:
            table = replace(table, claims=tuple(c for c in table.claims if c.round != event.round))
        elif event.seat and (kind := forced.kind_of(event, action)):
            note = Note(event.round, event.seat, kind)
            table = table if note in table.notes else replace(table, notes=(*table.notes, note))
    return table


def settle(table: Table, now: float) -> Table:
    """Finish, pause, or put each new decision on the clock. A decision that goes on keeps its deadline."""
    table = _with_host(table)
    state = table.begun()
    waiting = game.waiting_for(state)
    if not waiting:
        return replace(table, stage="over", ended_at=now, turns=(), drafts=(), paused_at=0)
    if table.paused_at or all(player.presence != "here" for player in table.players):
        return pause(table, now)
    known = {turn.seat: turn for turn in (*table.answered, *table.turns)}
    turns: list[Turn] = []
    answered: list[Turn] = []
    for seat, player in enumerate(table.players):
        prompt = game.prompt(state, seat)
        if not (table.settings.clock and prompt and player.presence == "here"):
            continue
        moment = "" if prompt.window else f"{state.exploration} {state.phase.value}"
        turn = known.get(seat)
        # A window, or a turn stored without its moment, is known by its prompt.
        if turn and (turn.moment == moment if moment and turn.moment else turn.prompt == prompt.id):
            (turns if seat in waiting else answered).append(turn)
        elif seat in waiting:
            deadline = int(quiet.after(table.settings, int(now) + 1, time_allowed(table, prompt.window)))
            turns.append(Turn(seat, prompt.id, deadline, prompt.window, moment))
    return replace(table, turns=tuple(turns), answered=tuple(answered))


def time_allowed(table: Table, window: bool) -> int:
    return max(SHORTEST_WINDOW, table.settings.clock // 6) if window else table.settings.clock


def pause(table: Table, now: float) -> Table:
    return replace(table, turns=(), answered=(), paused_at=table.paused_at or now)


def dice(table: Table, *purpose: object) -> random.Random:
    """The same numbers for the same purpose, so that a retry decides as the first try did."""
    digest = hashlib.blake2b(" ".join(map(str, purpose)).encode(), key=table.seed, digest_size=16).digest()
    return random.Random(int.from_bytes(digest))


def _with_host(table: Table) -> Table:
    """Pass the role on if its holder is absent. With nobody to take it, it stays."""
    for presence in ("here", "away"):
        if able := [user for user, player in table.people if player.presence == presence]:
            return table if table.host in able else _hand_to(table, able[0])
    return table


def _hand_to(table: Table, user: int) -> Table:
    return replace(table, host=user).with_note(table.seat_of(user) or 0, "host")
