"""A match's score and its podium, in words and as a picture."""

import pytest
from msgspec.structs import replace

from handlers.messages import PANEL_LIMIT, Screen, units
from handlers.screens import picture
from handlers.screens.layout import height
from handlers.screens.lobby import match
from handlers.screens.story import ending
from handlers.table.match import MatchScore, Placing
from handlers.table.people.rating import Change, Rating, Verdict
from handlers.table.settings import Settings
from handlers.table.summary import TableSummary
from local.standin.markup import parse_html
from tests.handlers.screens import scenes
from tests.handlers.screens.story_games import GAME, HOSTILE, scene_of, states


def score(names, points):
    places = [1 + sum(other > one for other in points) for one in points]
    standings = tuple(map(Placing, places, names, points, points))
    return MatchScore(standings, games=len(names), due=(), games_left=0, over=True)


def podium(names, points, as_photo):
    summary = TableSummary(GAME, "over", Settings(), (), 1, "random", True, False, "en")
    return match.podium(replace(summary, match=score(names, points)), as_photo=as_photo)


def test_the_text_podium_shares_a_medal_and_skips_the_next():
    screen = podium(("Ann", "Bob", "Cho", "Dee"), (5, 5, 0, -10), as_photo=False)
    title, _, *lines = parse_html(screen.text).plain.replace("\xa0", " ").splitlines()
    assert title == "🏆 Ann, Bob share the match!"
    assert lines == ["🥇 Ann +5", "🥇 Bob +5", "🥉 Cho ±0", "4. Dee −10"]


def test_names_stay_text_on_the_podium():
    for as_photo in (True, False):
        shown = parse_html(podium(HOSTILE, [0] * 7, as_photo).text).plain
        assert all(name in shown for name in HOSTILE)


@pytest.mark.parametrize("points", [(1, -1), (3, 3, 3, 0, -9), (6, 3, 1, -1, -2, -3, -4)])
def test_the_picture_shows_every_name(points):
    names = list(HOSTILE[: len(points)])
    drawn = {picture.draw(podium(names, points, as_photo=True).picture)}
    for index in range(len(names)):
        drawn.add(picture.draw(podium([*names[:index], "Zed", *names[index + 1 :]], points, True).picture))
    assert len(drawn) == len(names) + 1


def test_the_longest_score_fits_an_endings_caption():
    state = max((states(seed)[-1] for seed in range(6)), key=lambda state: len(state.seats))
    longest = replace(score(HOSTILE * 14, range(999, 901, -1)), over=False, due=HOSTILE)
    caption = parse_html(ending.photo(replace(scene_of(state, names=HOSTILE), match=longest)).text).plain
    assert units(caption) <= PANEL_LIMIT
    assert "and 90 more" in caption


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("players", [3, 7])
def test_an_ending_keeps_its_score_and_every_rating_within_a_small_phone(players, language):
    *_, last = scenes.states(players, 2)
    scene, names = scenes.scene_of(last, None, language), scenes.NAMES[:players]
    change = Change(Rating(), Rating(1534))
    seats = tuple(replace(seat, verdict=Verdict(change, change)) for seat in scene.seats)
    screen = ending.photo(replace(scene, seats=seats, match=score(names, [12] * players)))
    caption = parse_html(screen.text).plain
    assert height(Screen(screen.text)) <= 10
    assert all(f"{name}\xa0+12" in caption and f"{name} 1534" in caption for name in names)
