"""What happens with nobody tapping: computer seats move, deadlines pass, lobbies expire."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

import game
import game.ai
from handlers.table.model import Table, Turn
from handlers.table.turns import claims, guide, play

MISSES_TO_LOSE_SEAT = 3

Holds = Mapping[tuple[int, int], float]
"""Extra seconds by seat and prompt id, for prompts that Telegram delayed."""


Report = Callable[[Exception], None]


def advance(table: Table, now: float, holds: Holds, report: Report) -> Table:
    """Returns the same object when there is nothing to do. A computer player's error goes to `report`."""
    if table.stage == "lobby" and now >= table.lobby_deadline:
        return replace(table, stage="expired", ended_at=now)
    while table.stage == "playing" and not table.paused_at:
        late = [turn for turn in table.turns if deadline(turn, holds) <= now]
        unattended = [s for s in game.waiting_for(table.begun()) if table.players[s].presence != "here"]
        if unattended:
            table = _decide(table, unattended[0], report)
        elif late:
            table = _time_out(table, late[0], report)
        else:
            break
        table = play.settle(table, now)
    return table


def deadline(turn: Turn, holds: Holds) -> float:
    return turn.deadline + holds.get((turn.seat, turn.prompt), 0)


def reminder_time(table: Table, turn: Turn, holds: Holds) -> float:
    """When a player at a quick table is reminded: after two thirds of their time."""
    return deadline(turn, holds) - play.time_allowed(table, turn.window) / 3


def next_event(table: Table, holds: Holds) -> float | None:
    if table.stage == "lobby":
        return table.lobby_deadline
    return min((deadline(turn, holds) for turn in table.turns), default=None)


def _time_out(table: Table, turn: Turn, report: Report) -> Table:
    table = table.with_note(turn.seat, "window_missed" if turn.window else "timed_out")
    if turn.window:
        options = game.legal_actions(table.begun(), turn.seat)
        return play.apply(table, next(action for action in options if action.verb is game.Verb.PASS))
    # A decision can be several picks, such as a card, each token and the confirmation: finish it.
    before = table.begun()
    while True:
        table = _decide(table, turn.seat, report)
        state = table.begun()
        prompt = game.prompt(state, turn.seat)
        moved_on = (state.round, state.phase) != (before.round, before.phase)
        if moved_on or prompt is None or prompt.window or not prompt.awaited:
            break
    missed = table.players[turn.seat].missed + 1
    if missed < MISSES_TO_LOSE_SEAT:
        return table.with_player(turn.seat, missed=missed)
    return table.with_player(turn.seat, missed=missed, presence="away").with_note(turn.seat, "away")


def _decide(table: Table, seat: int, report: Report) -> Table:
    view = guide.view_of(table, seat)
    assert view.prompt is not None, "an awaited seat has a prompt"
    level = table.settings.level if table.players[seat].user is None else "normal"
    dice = play.dice(table, "move", seat, view.prompt.id)
    try:
        action = game.ai.choose(view, level, dice, table.claims)
        moved = play.apply(table, action)
        return claims.speak_for(moved, seat) if view.phase is game.Phase.EXPLORATION else moved
    except Exception as error:
        # With fixed dice it would fail the same way forever, and a poor move is better than a stuck game.
        report(error)
        return play.apply(table, dice.choice([action for action in view.prompt.options if not action.undoes]))
