"""What a player's own taps do in a running game."""

from __future__ import annotations

from msgspec.structs import replace

import game
import game.ai
from handlers.table import drafts, passing, play, seats
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.scene import question


def lay(table: Table, user: int, exploration: int, place: int, now: float) -> tuple[Table, bool]:
    """Lay a place card, and say whether that changed anything. The rules may raise `game.IllegalAction`."""
    table, seat = _show_up(table, user, now)
    state = table.begun()
    if game.view(state, None).exploration != exploration:
        raise Refused(Denial.STALE)
    actions = game.lay(state, seat, game.Place(place))
    for action in actions:
        table = play.apply(table, action)
    return play.settle(table, now), bool(actions)


def answer(table: Table, user: int, seat: int, asked: str, code: str, now: float) -> tuple[Table, Answered]:
    table, own = _show_up(table, user, now)
    if seat != own:
        raise Refused(Denial.NOT_YOURS)
    prompt, ahead = drafts.question_for(table, seat)
    if prompt is None or question(prompt) != asked:
        raise Refused(Denial.STALE)
    action = next((option for option in prompt.options if option.code == code), None)
    if action is None:
        raise Refused(Denial.STALE)
    if table.taught is not None:
        table = replace(table, taught=table.taught + lessons(table, seat))
    table = drafts.note(table, prompt, action) if ahead else play.apply(table, action)
    return play.settle(table, now), (action, ahead)


Answered = tuple[game.Action, bool]
"""The action, and whether it was chosen ahead."""


def redraft(table: Table, user: int, in_round: int, now: float) -> Table:
    table, seat = _show_up(table, user, now)
    if not drafts.draft_of(table, seat) or table.begun().round != in_round:
        raise Refused(Denial.STALE)
    return drafts.discard(table, seat)


def pass_ahead(table: Table, user: int, in_round: int, on: bool, now: float) -> Table:
    """Pass this round's card windows in advance, the open one included, or ask to be asked again."""
    table, seat = _show_up(table, user, now)
    if table.begun().round != in_round or (on and not passing.is_offered(table, seat)):
        raise Refused(Denial.STALE)
    table = table.with_player(seat, passes_in=in_round if on else 0)
    return play.settle(play.apply(table, action) if (action := passing.due(table)) else table, now)


def hint(table: Table, user: int) -> game.ai.Hint:
    seats.require_live(table)
    state = table.begun()
    seat = seats.own_seat(table, user)
    if not table.settings.hints:
        raise Refused(Denial.HINTS_OFF)
    prompt, ahead = drafts.question_for(table, seat)
    if prompt is None or not (prompt.awaited or ahead) or table.players[seat].presence != "here":
        raise Refused(Denial.NOTHING_TO_DECIDE)
    # A hint has dice of its own, so it says nothing of what the computer will do for any seat.
    return game.ai.hint(
        replace(game.view(state, seat), prompt=prompt), play.dice(table, "hint", seat, prompt.id)
    )


def lessons(table: Table, seat: int) -> tuple[str, ...]:
    if table.taught is None:
        return ()
    from handlers.table import guide

    return guide.due(game.view(table.begun(), seat), table.taught)


def _show_up(table: Table, user: int, now: float) -> tuple[Table, int]:
    seats.require_live(table)
    seat = seats.own_seat(table, user)
    if table.players[seat].presence == "left":
        raise Refused(Denial.LEFT)
    if table.on_hold:
        raise Refused(Denial.ON_HOLD)
    table = seats.come_back(table, user, now)
    # An answer in a window counts for everyone, or the timing of the next alert would show who was asked.
    in_window = any(turn.window and turn.seat == seat for turn in table.turns)
    for mover in range(len(table.players)) if in_window else (seat,):
        table = table.with_player(mover, acted_at=now)
    return table.with_player(seat, missed=0, idle=False), seat
