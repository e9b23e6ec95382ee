"""How a guided game's lessons are shown."""

import pytest

import game
from handlers.i18n.translator import Translator
from handlers.messages import TEXT_LIMIT
from handlers.screens import words
from handlers.screens.layout import SCREEN_LINES, height
from handlers.screens.play.lessons import LESSONS
from handlers.screens.play.private_panel import private_panel
from handlers.screens.play.solo_panel import solo_photo
from handlers.table.turns.guide import Moment, due
from tests.game.scenario import BEACH, LAIR, Scenario
from tests.handlers.screens.scenes import LANGUAGES, assert_sendable, scene_of, states, text_of, told
from tests.handlers.table.solo import Solo


def test_games_teach_every_lesson_at_most_once():
    ever = set()
    for seed in range(30):
        seat, taught = seed % 2, ()
        for state in states(2, seed):
            view = game.view(state, seat)
            plans = ("wait", *(card for card in view.cards if card.phase is game.Phase.END))
            if lessons := view.prompt and due(Moment(view, view.prompt, plans=plans), taught)[:2]:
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_creature_is_shown_the_places_among_which_it_guesses(language):
    t, table = Translator(language), Scenario(hunted=1).explore(BEACH).hunt(LAIR).finish_round().explore(LAIR)
    shown = text_of(solo_photo(scene_of(table.state, 0, language, solo=True, lessons=("read_discards",))))
    assert [p for p in game.PLACES if words.place_gist(t, p, "voyage") in shown] == [1, 2, 3, 5]


def test_each_side_has_its_own_lesson_on_claims():
    table = Scenario()
    assert "helps a teammate" in told(table, 1, lessons=("claims",))
    assert "helps a teammate" not in told(table, 0, lessons=("claims",))
