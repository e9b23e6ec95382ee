"""What happens with nobody tapping: computer seats move, deadlines pass, lobbies expire."""

from collections.abc import Callable, Mapping

import game
import game.ai
from handlers.table.model import Table
from handlers.table.seat import Turn, TurnKey
from handlers.table.turns import claims, guide, play

MISSES_TO_LOSE_SEAT = 3

Credits = Mapping[TurnKey, float]
"""Extra seconds for the turns whose questions were shown late."""

OnError = Callable[[Exception], None]


def advance(table: Table, now: float, credits: Credits, report: OnError) -> Table:
    """Returns the same object when there is nothing to do. A computer player's error goes to `report`."""
    if table.stage == "lobby" and now >= table.lobby_deadline:
        return table.finished("expired", now)
    while table.stage == "playing" and not table.pause:
        late = [turn for turn in table.turns if deadline(table, turn, credits) <= now]
        unattended = [s for s in game.waiting_for(table.begun()) if table.players[s].presence != "here"]
        if unattended:
            table = _decide(table, unattended[0], report)
        elif late:
            table = _time_out(table, late[0], report)
        else:
            break
        table = play.settle(table, now)
    return table


def deadline(table: Table, turn: Turn, credits: Credits) -> int:
    return table.deadline(turn, credits.get(turn.key, 0))


def _time_out(table: Table, turn: Turn, report: OnError) -> Table:
    if not turn.beat:
        table = table.with_note(turn.seat, "window_missed" if turn.window else "timed_out")
    if turn.window:
        return play.apply(table, game.Action(turn.seat, game.Verb.PASS))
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


def _decide(table: Table, seat: int, report: OnError) -> Table:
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
