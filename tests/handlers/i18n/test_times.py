from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from handlers.i18n import times
from handlers.table import quiet


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        (" new  york ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("ＴＡＩＰＥＩ", "Asia/Taipei"),
        ("臺北", "Asia/Taipei"),
        ("北京时间", "Asia/Shanghai"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
        ("GMT +8", "UTC+08:00"),
        ("UTC−3:30", "UTC-03:30"),
        ("+0545", "UTC+05:45"),
        ("utc +5.5", "UTC+05:30"),
        ("UTC+25", None),
        ("../../etc/passwd", None),
        ("?", None),
    ],
)
def test_a_zone_is_found_as_people_write_it(typed, zone):
    assert times.zone_named(typed) == zone
    if zone:
        assert quiet.zone_of(zone) is not None


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Taipie", "Asia/Taipei"),
        ("europe/londn", "Europe/London"),
        ("Amster", "Europe/Amsterdam"),
        ("CST", "Asia/Shanghai"),
    ],
)
def test_a_mistyped_zone_has_the_right_one_as_its_first_suggestion(typed, zone):
    assert times.zone_named(typed) is None
    assert times.zones_like(typed)[0] == zone


@pytest.mark.parametrize(
    "typed",
    [
        "23-8",
        "23:00 – 08:00",
        "２３：００～８：００",
        "11pm to 8 AM",
        "23 8",
        "23點到8點",
        "晚上11點到早上8點",
        "from 23h until 8h",
        "23.00-8.00",
        "2300-0800",
    ],
)
def test_hours_are_read_as_people_write_them(typed):
    assert times.hours_in(typed) == (23 * 60, 8 * 60)


def test_midnight_and_half_hours():
    assert (
        times.hours_in("24-7点半")
        == times.hours_in("12am-7:30am")
        == times.hours_in("晚上12点至早上7点半")
        == (0, 450)
    )


@pytest.mark.parametrize("typed", ["23", "238", "8-8", "25-8", "23:70-8", "13pm-8", "night", "23-8-9"])
def test_anything_else_is_not_hours(typed):
    assert times.hours_in(typed) is None


def test_every_name_of_the_database_works():
    # Those that never change to summer time stand for the places that people mean by them.
    for zone in available_timezones() - {"localtime", "posixrules", "Factory", "EST", "CET"}:
        found = quiet.zone_of(times.zone_named(zone.lower()))
        for day in (datetime(2027, 1, 15), datetime(2027, 7, 15)):
            assert found.utcoffset(day) == ZoneInfo(zone).utcoffset(day), zone


@pytest.mark.parametrize(
    ("typed", "begins", "ends"),
    [
        ("midnight to 8am", 0, 8),
        ("12 midnight till noon", 0, 12),
        ("between eleven p.m. and 7 o'clock", 23, 7),
        ("晚上十一點到早上八點", 23, 8),
        ("晚上1點到早上9點", 1, 9),
        ("從半夜11點半到隔天早上七點三十分", 23.5, 7.5),
        ("午夜到八点钟", 0, 8),
        ("凌晨两点至中午十二点", 2, 12),
        ("中午1點到下午3點", 13, 15),
        ("二十三點到八點", 23, 8),
    ],
)
def test_hours_are_read_in_words(typed, begins, ends):
    assert times.hours_in(typed) == (begins * 60, ends * 60)


def test_a_start_without_a_part_of_the_day_is_the_one_that_makes_sense():
    assert [times.hours_in(text) for text in ("11-7am", "1-7am", "11-7")] == [
        (1380, 420),
        (60, 420),
        (660, 420),
    ]
