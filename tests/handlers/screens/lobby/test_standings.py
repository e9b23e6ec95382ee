"""/stats in a large club."""

import msgspec
import pytest

from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.messages import TEXT_LIMIT, plain, units
from handlers.screens.layout import SMALL_PHONE_LINES, height
from handlers.screens.lobby import standings
from handlers.screens.ratings import hint_warning
from handlers.table.people.club import AS_CREATURE, AS_HUNTED, RANKED, UNRATED, Club, Standing, standings_of
from handlers.table.people.rating import SURE_AFTER, Rating
from handlers.table.people.record import OWN, Rated, Record, Score

GROUP, ME, NOW, MONTH = -1, 1, 1_800_000_000, "2027-01"
FULL = tuple(Standing(10**12 + n, "名" * 20, 999, 9999, NOW, 2000 - n) for n in range(RANKED))
CLUB = Club(dict.fromkeys((AS_CREATURE, AS_HUNTED, UNRATED, "2026-12", MONTH), FULL))


def record(points, games=SURE_AFTER, month=MONTH):
    return Record(
        "<Me>",
        (Score(GROUP, True, False, games, 1),),
        monthly=(Score(GROUP, True, False, games, 1, month, points),),
        ratings=(Rated(GROUP, True, Rating(points, 100, games)),),
    )


def page(own, language="en", name="all"):
    club, mine = CLUB.with_record(ME, own, GROUP, NOW), standings_of(ME, own, GROUP, NOW)
    return standings.standings(Translator(language), own, mine, club, name, NOW, "UTC").text


@pytest.mark.parametrize(("points", "rank"), [(2100, "1."), (1999, "2."), (1900, "101."), (1000, "300+")])
def test_my_line_is_there_once_wherever_i_stand(points, rank):
    assert page(record(points)).count(f"<b>{rank} &lt;Me&gt; {points} · 1/5</b>") == 1
    assert page(record(points), name="month").count(f"<b>{rank} &lt;Me&gt; +{points} · 1/5</b>") == 1


def test_only_a_new_rating_is_marked_as_unsure_and_the_mark_is_explained():
    assert "?" not in page(record(1900))
    assert page(record(1900, SURE_AFTER - 1)).count("?") == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_and_the_hints_warning_fit(language):
    assert units(plain(page(record(1900), language))) < TEXT_LIMIT
    assert units(hint_warning(Translator(language))) <= 200


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_of_four_friends_fits_a_small_phone(language):
    four = tuple(Standing(n, "Cleo", 1, 2, NOW, 1500 + n) for n in range(4))
    club, own = Club({AS_CREATURE: four, AS_HUNTED: four}), record(1500)
    rated = tuple(Rated(OWN, creature, Rating(1577, 100, 2), (39, 38)) for creature in (True, False))
    own = msgspec.structs.replace(own, ratings=rated)
    assert (
        height(standings.standings(Translator(language), own, {}, club, "all", NOW, "UTC"))
        <= SMALL_PHONE_LINES
    )


def test_a_club_stays_small_however_many_people_and_months_it_sees():
    club = CLUB
    for user in range(1, 10):
        club = club.with_record(user, record(3000, month=f"2028-0{user}"), GROUP, NOW)
    assert len(club.leaderboards) == len(CLUB.leaderboards)
    assert max(map(len, club.leaderboards.values())) == RANKED
    assert len(msgspec.msgpack.encode(CLUB)) < 150_000
