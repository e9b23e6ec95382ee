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
from handlers.ports import Services, TelegramFault
from handlers.table.model import Table
from handlers.table.turns import unattended

QUICK_CHECKS = 60
"""Seconds between checks on a quick clock. An outage in which a tap can expire is longer than two of them."""

LATE = 10
"""A check that comes later than this shows an outage."""


class Outage(NamedTuple):
    """From one check to the next. When exactly the bot was down in between is not known."""

    began: float
    ended: float


def next_check(delivery: Delivery, table: Table, now: float) -> float:
    if not table.turns:
        return math.inf
    interval = LONGEST_DELAY if table.settings.slow else QUICK_CHECKS
    extra = credits.extra_time(delivery, table, now)
    deadlines = (unattended.deadline(table, turn, extra) for turn in table.turns)
    return min(_checked_until(delivery, table) + interval, *deadlines)


async def check(services: Services, delivery: Delivery, table: Table, now: float) -> Outage | None:
    """If a check is due, make it, and note that in the delivery record."""
    due = next_check(delivery, table, now)
    if now < due:
        return None
    since = _checked_until(delivery, table)
    was_down = now > due + LATE or await _failed_since(services, since)
    delivery.checked_at = now
    return Outage(since, now) if was_down else None


async def _failed_since(services: Services, since: float) -> bool:
    try:
        return services.unheard_until() > since or await services.telegram.webhook_failed_at() > since
    except TelegramFault:
        return True


def give_back(table: Table, outage: Outage, delivery: Delivery) -> Table:
    """The table with its clocks stopped for the outage. A credit that is still growing covers it already."""
    extra = credits.extra_time(delivery, table, outage.ended)
    for turn in table.turns:
        credit = delivery.credits.get(turn.key)
        began = outage.ended if credit and credit.since else outage.began
        clock = turn.clock.after_outage(table.settings, began, outage.ended, extra.get(turn.key, 0))
        table = table if clock is turn.clock else table.with_seat(turn.seat, turn=replace(turn, clock=clock))
    return table


def _checked_until(delivery: Delivery, table: Table) -> float:
    """Nothing before the oldest running clock matters."""
    return max(delivery.checked_at, min(turn.clock.running_since or 0 for turn in table.turns))
