"""Checks that nobody lost a turn which they could not see, or in which they could not be heard."""

import itertools
import math
from bisect import bisect_right
from collections.abc import Iterator

import game
from dev.simulation.cloud import TAP_LIFETIME, Cloud, Save
from dev.simulation.group import Group, require
from dev.simulation.leaks import taps_in
from handlers.screens import taps
from handlers.table.model import Table
from handlers.table.seat import Turn
from local.standin import Call


def check(group: Group) -> int:
    """Each player who ran out of time had the question and the time. Returns how many did, beats aside."""
    saves, passed = group.saves, 0
    accepted = [call for call in group.cloud.api.calls if call.status == 200]
    for index, (before, after) in enumerate(itertools.pairwise(saves)):
        for turn in before.table.turns:
            if _timed_out(turn, before.table, after):
                passed += not turn.beat
                asked_at = _asked_at(turn, saves[: index + 1])
                first, last = (
                    bisect_right(accepted, at, key=lambda call: call.time)
                    for at in (asked_at - 1e-6, after.at)
                )
                calls = accepted[first:last]
                require(
                    any(_shows(call, group.game, turn.seat) for call in calls),
                    "no deadline passes while its question is undelivered",
                )
                _check_hearing(group, turn, after)
    return passed


def _check_hearing(group: Group, turn: Turn, timed_out: Save) -> None:
    cloud, user = group.cloud, timed_out.table.players[turn.seat].user
    same = (turn.key, turn.moment)
    began, allowed = next(
        (save.at, one.clock.left)
        for save in group.saves
        for one in save.table.turns
        if (one.key, one.moment) == same
    )
    for delay in cloud.delays:
        is_theirs = delay.update.get("callback_query", {}).get("from", {}).get("id") == user
        # Even a tap from before the turn counts, since a person's later taps queue behind it at Telegram.
        was_waiting = delay.first_failed < timed_out.by.began and timed_out.at < delay.taken < math.inf
        require(not (is_theirs and was_waiting), "a tap that was made in time counts")
    heard, at = 0.0, began
    for start, end in [*sorted(_unheard(cloud, began)), (math.inf, math.inf)]:
        heard += max(0, min(start, timed_out.at) - at)
        at = max(at, end)
    require(heard >= allowed - 1, "downtime costs no time", turn, heard)


def _unheard(cloud: Cloud, since: float) -> Iterator[tuple[float, float]]:
    """The restarts, the outages in which a tap could expire, and the tries of each tap since that did."""
    for service, start, end in cloud.outages:
        if service == "poll" or (service in ("Lambda", "DynamoDB") and end - start > TAP_LIFETIME):
            yield start, end
    expired = (delay for delay in cloud.delays if delay.taken == math.inf and delay.first_failed > since)
    yield from ((delay.first_failed, delay.last_failed) for delay in expired)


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
        (isinstance(tap, taps.Story) or (isinstance(tap, taps.Answer) and tap.seat == seat))
        and tap.game == game_id
        for tap in taps_in(call)
    )
