"""How pictures come out."""

import io
import itertools
import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from game import Card
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture import draw, lettering
from handlers.screens.picture.board import live, result
from handlers.screens.story import ending
from handlers.table.people.names import computer_name
from tests.handlers.screens.story_games import HOSTILE, NAMES, scene_of, states


def pictures(seed, language, names):
    """A game's first board, one from its middle, the result of a round, and its ending."""
    game = states(seed)
    first, middle, last = (scene_of(game[at], language, names) for at in (0, len(game) // 2, -1))
    return [live(first), live(middle), result(last, last.view.round), ending.photo(last).picture]


@pytest.mark.parametrize("language", LANGUAGES)
def test_pictures_are_wide_jpegs_under_150_kb(language):
    for seed in (0, 2, 5):
        for picture in pictures(seed, language, NAMES if seed % 2 else HOSTILE):
            data = draw(picture)
            image = Image.open(io.BytesIO(data))
            assert (image.format, len(data) < 150_000, image.height / image.width < 0.77) == (
                "JPEG",
                True,
                True,
            )


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from itertools.chain.from_iterable(map(strings, value))
    elif hasattr(value, "__struct_fields__"):
        yield from strings(tuple(getattr(value, field) for field in value.__struct_fields__))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_character_drawn_is_in_the_font(language):
    """If this fails, run scripts/generate/cut_font.py."""
    t = Translator(language)
    written = [words.card_name(t, card) for card in Card] + [t("closed"), t("Best bluff")]
    names = tuple(computer_name(seat, language, ()) for seat in range(7))
    written += strings(tuple(picture for seed in range(24) for picture in pictures(seed, language, names)))
    assert names[1] in written
    written += [computer_name(seat, language, names) for seat in range(7)]
    beyond_the_first = set("".join(written)) - set(map(chr, TTFont(lettering.FONTS[0]).getBestCmap()))
    assert all(letter.isalpha() and lettering.legible(letter) == letter for letter in beyond_the_first)


def test_describing_a_picture_does_not_load_pillow():
    check = "import sys, handlers.screens.story.replay; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
