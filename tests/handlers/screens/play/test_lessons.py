"""How a guided game's lessons are shown."""

import pytest

import game
from handlers.i18n.translator import Translator
from handlers.messages import TEXT_LIMIT
from handlers.screens import words
from handlers.screens.layout import SCREEN_LINES, height
from handlers.screens.play.lessons import LESSONS
from handlers.screens.play.panel import private_panel, solo_photo
from handlers.table.turns.guide import due
from tests.handlers.screens.scenes import LANGUAGES, assert_sendable, scene_of, states, text_of
from tests.handlers.table.solo import Solo


def test_games_teach_every_lesson_at_most_once_and_two_at_a_time():
    ever = set()
    for seed in range(30):
        seat, taught = seed % 2, ()
        for state in states(2, seed):
            if lessons := due(game.view(state, seat), taught):
                assert len(lessons) <= 2
                assert not set(lessons) & set(taught)
                for language in LANGUAGES:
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_caption_says_what_each_place_does(language):
    t, scene = Translator(language), Solo("hunted", 0, guided=True, language=language).scene
    for place in scene.view.hand:
        assert words.place_gist(t, place, scene.view.options.edition) in text_of(solo_photo(scene))
