import pytest
from msgspec.structs import replace

import game
from game import Verb
from handlers.i18n.translator import Translator
from handlers.messages import TEXT_LIMIT
from handlers.screens import words
from handlers.screens.layout import SCREEN_LINES, height
from handlers.screens.play.lessons import LESSONS
from handlers.screens.play.panel import private_panel, solo_photo
from handlers.table.turns.guide import due
from tests.game.scenario import BEACH, LAIR, Scenario
from tests.handlers.screens.scenes import LANGUAGES, assert_sendable, scene_of, states, text_of
from tests.handlers.table.solo import Solo


def test_each_side_starts_with_its_goal():
    table = Scenario(hunted=1).give(0, game.Card.STASIS)
    assert due(table.view(1), ()) == ("hunted_goal", "hide")
    assert due(table.view(0), ()) == ("creature_goal",)


def test_a_lesson_waits_until_it_matters():
    table, taught = Scenario(hunted=1), ("hunted_goal", "hide")
    assert due(table.view(1), taught) == ()
    assert due(table.explore(BEACH).hunt(LAIR).view(1), taught) == ("visit",)
    assert due(Scenario(hunted=1).explore(BEACH).hunt(BEACH).view(1), taught) == ("collapsed",)


def test_nothing_is_taught_while_the_player_has_nothing_to_answer():
    table = Scenario(hunted=1).give(0, game.Card.STASIS).do(1, Verb.LAY, BEACH)
    assert due(table.view(1), ()) == ()


@pytest.mark.parametrize("language", LANGUAGES)
def test_games_teach_every_lesson_at_most_once_and_two_at_a_time(language):
    ever = set()
    for seed in range(30):
        seat, taught = seed % 2, ()
        for state in states(2, seed):
            if lessons := due(game.view(state, seat), taught):
                assert len(lessons) <= 2
                assert not set(lessons) & set(taught)
                screen = private_panel(scene_of(state, seat, language, solo=True, lessons=lessons))
                assert_sendable(screen, TEXT_LIMIT)
                assert screen.text.count("🎓") == len(lessons)
                taught += lessons
        ever |= set(taught)
    assert ever == set(LESSONS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_message_fits_a_phone(language):
    for seed in range(10):
        for side in ("hunted", "creature"):
            scene = Solo(side, seed, guided=True, language=language).scene
            assert height(private_panel(scene)) <= SCREEN_LINES


def test_a_message_too_tall_for_a_phone_repeats_the_tracks_by_the_question():
    scene = scene_of(Scenario(hunted=1).state, 1, solo=True, deadline=None)
    assert "Still to go" not in private_panel(scene).text
    tall = private_panel(replace(scene, lessons=tuple(LESSONS)[:6]))
    assert "Still to go: 🚀 13, 🌀 7\n<b>Where do you hide?" in tall.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_caption_says_what_each_place_does(language):
    t, scene = Translator(language), Solo("hunted", 0, guided=True, language=language).scene
    for place in scene.view.hand:
        assert words.place_gist(t, place, scene.view.options.edition) in text_of(solo_photo(scene))
