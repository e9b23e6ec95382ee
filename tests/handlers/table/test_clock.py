from msgspec.structs import replace

from handlers.table.clock import Clock
from handlers.table.model import DAY, HOUR
from handlers.table.settings import Settings

QUICK = Settings()
NIGHTS = Settings(clock=43200, quiet=(23 * 60, 8 * 60))


def test_a_stopped_clock_keeps_the_time_that_was_left():
    stopped = Clock(180, 1000).stop(QUICK, 1050)
    assert stopped.stop(QUICK, 4000).start(5000).deadline(QUICK) == 5130


def test_time_used_on_credit_stays_used_across_a_pause():
    assert Clock(60, 0).stop(QUICK, 80).start(1000).deadline(QUICK, credit=30) == 1010


def test_credit_does_not_run_in_the_quiet_hours():
    assert Clock(HOUR, 21.5 * HOUR).deadline(NIGHTS, credit=HOUR) == DAY + 8.5 * HOUR


def test_new_quiet_hours_do_not_give_back_a_night_that_has_passed():
    by_day = replace(NIGHTS, quiet=None)
    assert Clock(12 * HOUR, 22 * HOUR).as_of(by_day, DAY + 9 * HOUR).deadline(NIGHTS) == DAY + 10 * HOUR
