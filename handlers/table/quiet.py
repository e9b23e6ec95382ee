"""A group's quiet hours, in which slow clocks stop and nothing alerts. Times are Unix times."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import count
from zoneinfo import ZoneInfo

from handlers.table.settings import Settings

LONGEST = 12 * 60
"""The most quiet minutes in a day. It bounds how long a deadline can be put off."""


def zone_of(name: str) -> tzinfo:
    """`name` is a zone of the IANA database, "UTC", or a fixed offset such as "UTC+05:30"."""
    if offset := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return UTC if name == "UTC" else ZoneInfo(name)


def next_loud(settings: Settings, at: float) -> float:
    """The first moment from `at` on that is outside the quiet hours."""
    start, end = next(_spells(settings, at))
    return end if start <= at else at


def after(settings: Settings, now: float, seconds: float) -> float:
    """When a clock that starts `now` will have run for `seconds`."""
    for start, end in _spells(settings, now):
        if now + seconds < start:
            break
        seconds -= max(0, start - now)
        now = end
    return now + seconds


def remaining(settings: Settings, now: float, deadline: float) -> float:
    """How long the clock runs between `now` and `deadline`. This is the inverse of `after`."""
    seconds = max(0, deadline - now)
    for start, end in _spells(settings, now):
        if start >= deadline:
            break
        seconds -= max(0, min(end, deadline) - max(start, now))
    return seconds


def _spells(settings: Settings, now: float) -> Iterator[tuple[float, float]]:
    """The start and end of each quiet spell that ends after `now`. A quick table's first never comes."""
    if settings.quiet is None or not settings.slow:
        yield float("inf"), float("inf")
        return
    begins, ends = settings.quiet
    today = datetime.fromtimestamp(now, zone_of(settings.zone)).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    for day in count(-1):
        # Adding to a local time moves the wall clock, so the hours keep their place when summer time changes.
        start = (today + timedelta(days=day, minutes=begins)).timestamp()
        end = (today + timedelta(days=day + (ends < begins), minutes=ends)).timestamp()
        if end > max(now, start):
            yield start, end
