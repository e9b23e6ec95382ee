import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from handlers.table import quiet
from handlers.table.settings import Settings, changed

HOUR = 3600
NIGHTS = Settings(clock=7200, zone="Europe/Berlin", quiet=(23 * 60, 8 * 60))


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2027-01-10 12:00", 2, "2027-01-10 14:00"),
        ("2027-01-10 22:30", 2, "2027-01-11 09:30"),
        ("2027-01-11 01:30", 2, "2027-01-11 10:00"),
        ("2027-01-10 12:00", 24, "2027-01-11 21:00"),
        # The night on which summer time begins is an hour shorter, and the one on which it ends is longer.
        ("2027-03-27 22:30", 2, "2027-03-28 09:30"),
        ("2027-10-30 22:30", 2, "2027-10-31 09:30"),
    ],
)
def test_a_slow_clock_stops_for_the_night(start, hours, end):
    assert quiet.after(NIGHTS, berlin(start), hours * HOUR) == berlin(end)
    assert quiet.remaining(NIGHTS, berlin(start), berlin(end)) == hours * HOUR


def test_a_quick_clock_runs_at_any_hour():
    quick, night = Settings(clock=600, zone="Europe/Berlin", quiet=NIGHTS.quiet), berlin("2027-01-11 01:30")
    assert (quiet.after(quick, night, 600), quiet.next_loud(quick, night)) == (night + 600, night)


def test_no_deadline_falls_in_the_quiet_hours_in_any_zone():
    rng = random.Random(1)
    zones = ("Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "UTC-03:30", "UTC")
    for _ in range(500):
        begins = rng.randrange(0, 1440, 30)
        hours = (begins, (begins + rng.randrange(30, quiet.LONGEST + 1, 30)) % 1440)
        settings = Settings(clock=86400, zone=rng.choice(zones), quiet=hours)
        now, seconds = 1_800_000_000 + rng.randrange(366 * 24 * HOUR), rng.randrange(1, 24 * HOUR)
        deadline = quiet.after(settings, now, seconds)
        assert quiet.next_loud(settings, deadline) == deadline
        assert quiet.remaining(settings, now, deadline) == seconds


def test_a_forged_button_cannot_store_a_zone_that_does_not_exist():
    assert changed(Settings(), "zone", "Atlantis") is None
