"""Checks that nobody lost a turn which they could not see."""

import itertools

import game
from dev.simulation.cloud import Save
from dev.simulation.group import Group, require
from dev.simulation.leaks import taps_in
from handlers.screens import taps
from handlers.table.model import Table
from handlers.table.seat import Turn
from local.standin import Call


def check(group: Group) -> int:
    """Before each deadline that passed, Telegram had accepted the question. Returns how many passed."""
    saves, passed = group.saves, 0
    accepted = [call for call in group.cloud.api.calls if call.status == 200]
    for index, (before, after) in enumerate(itertools.pairwise(saves)):
        for turn in before.table.turns:
            if _timed_out(turn, before.table, after):
                passed += 1
                asked_at = _asked_at(turn, saves[: index + 1])
                calls = (call for call in accepted if asked_at <= call.time <= after.at)
                require(
                    any(_shows(call, group.game, turn.seat) for call in calls),
                    "no deadline passes while its question is undelivered",
                )
    return passed


def _timed_out(turn: Turn, before: Table, after: Save) -> bool:
    """Whether the seat of a person who was present moved in this save, although they did not tap."""
    player, still = before.players[turn.seat], after.table.players[turn.seat]
    tapper = (after.by.update or {}).get("callback_query", {}).get("from", {}).get("id")
    moved = any(action.seat == turn.seat for action in after.table.log[len(before.log) :])
    left = still.presence in ("left", "kicked")
    return moved and tapper != player.user and not left and after.at >= before.deadline(turn)


def _asked_at(turn: Turn, saves: list[Save]) -> float:
    """Since when the game has waited for the seat without a break, in this phase of this round."""

    def standing(save: Save) -> object:
        state = save.table.state
        return state and (state.exploration, state.phase, turn.seat in game.waiting_for(state))

    wanted = standing(saves[-1])
    return [*itertools.takewhile(lambda save: standing(save) == wanted, reversed(saves))][-1].at


def _shows(call: Call, game_id: str, seat: int) -> bool:
    """Whether the call sends the game's board, or this seat's options."""
    return any(
        (isinstance(tap, taps.Lay) or (isinstance(tap, taps.Answer) and tap.seat == seat))
        and tap.game == game_id
        for tap in taps_in(call)
    )
