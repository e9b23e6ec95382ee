"""Finds out whether players could be heard, since a clock runs only while they can.

A bot that is down cannot note that it is. So while a clock runs, its game is woken for a check at intervals
and at the deadline. The bot was down if a check comes late, or if it has missed an update since the last.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from handlers.delivery import credits
from handlers.delivery.record import Delivery
from handlers.limits import LONGEST_DELAY
from handlers.ports import Services, TelegramFault, Trouble
from handlers.table.clock import REDELIVERY
from handlers.table.model import Table
from handlers.table.turns import unattended

QUICK_CHECKS = 60
"""Seconds between checks on a quick clock. An outage in which a tap can expire is longer than two of them."""

LATE = 10
"""A check that comes later than this shows an outage."""


MOST_DOUBTS = 10
"""How often one turn gets time back for a failed update. It may have been any group's, so in a busy bot an
absent player would otherwise never run out of time."""


class Outage(NamedTuple):
    """From one check to the next. When exactly the bot was down in between is not known."""

    began: float
    ended: float
    in_doubt: bool = False
    """The only sign of it is that some update failed."""


def next_check(delivery: Delivery, table: Table, now: float) -> float:
    if not table.turns:
        return table.lobby_deadline if table.stage == "lobby" else math.inf
    interval = LONGEST_DELAY if table.settings.slow else QUICK_CHECKS
    return min(_checked_until(delivery, table) + interval, _next_deadline(delivery, table, now))


async def check(services: Services, delivery: Delivery, table: Table, now: float) -> Outage | None:
    """If a check is due, make it, and note that in the delivery record."""
    due = next_check(delivery, table, now)
    if now < due:
        return None
    since, delivery.wake_ups.checked_at = _checked_until(delivery, table), now
    if now > due + LATE:
        return Outage(since, now)
    # A tap that failed before this clock began to run, as in a pause, may still be waiting for its next try.
    look_back = REDELIVERY if now >= _next_deadline(delivery, table, now) else 0
    return await _failure_since(services, since, now, look_back)


async def _failure_since(services: Services, since: float, now: float, look_back: float) -> Outage | None:
    if services.unheard_until() > since:
        return Outage(since, now)
    try:
        has_failed = await services.telegram.webhook_failed_at() > min(since, now - look_back)
    except TelegramFault as fault:
        return Outage(since, now) if fault.trouble is Trouble.UNKNOWN else None
    return Outage(since, now, in_doubt=True) if has_failed else None


def give_back(table: Table, outage: Outage, delivery: Delivery) -> Table:
    """The table with its clocks stopped for the outage."""
    if table.stage == "lobby" and not outage.in_doubt:
        return replace(table, touched_at=max(table.touched_at, outage.ended + REDELIVERY - table.patience))
    extra = credits.extra_time(delivery, table, None)
    for turn in table.open_turns:
        doubts = turn.doubts + outage.in_doubt
        clock = turn.clock.after_outage(table.settings, outage.began, outage.ended, extra.get(turn.key, 0))
        if clock is not turn.clock and doubts <= MOST_DOUBTS:
            table = table.with_seat(turn.seat, turn=replace(turn, clock=clock, doubts=doubts))
    return table


def _next_deadline(delivery: Delivery, table: Table, now: float) -> float:
    extra = credits.extra_time(delivery, table, now)
    return min((unattended.deadline(table, turn, extra) for turn in table.turns), default=math.inf)


def _checked_until(delivery: Delivery, table: Table) -> float:
    """Nothing before the oldest running clock matters, nor before a lobby's last minute."""
    starts = (turn.clock.running_since or 0 for turn in table.turns)
    return max(delivery.wake_ups.checked_at, min(starts, default=table.lobby_deadline - QUICK_CHECKS))
