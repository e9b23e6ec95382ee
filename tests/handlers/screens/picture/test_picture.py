"""How pictures come out."""

import io
import itertools
import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont
from msgspec.structs import replace
from PIL import Image

from game import PLACES, Card, Token
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture import draw, lettering, paint_board, pieces
from handlers.screens.picture.board import live, result
from handlers.screens.picture.description import Badge, Fate
from handlers.screens.picture.faces import FACES
from handlers.screens.story import ending
from tests.game.scenario import Scenario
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


@pytest.mark.parametrize("revealed", [False, True])
def test_however_crowded_a_place_is_no_piece_hides_another(revealed):
    for hunted in range(1, 7):
        board = live(scene_of(Scenario(hunted=hunted).state))
        extras = ({"marker": True}, {"reserve": 3}, {})
        for count, tokens, warning, extra in itertools.product(
            range(hunted + 1), range(4), ("", "no power"), extras
        ):
            badges = tuple(Badge(seat + 1, Fate.SAFE) for seat in range(count))
            tile = replace(
                board.tiles[0], badges=badges, tokens=tuple(Token)[:tokens], warning=warning, **extra
            )
            placed = paint_board.furnish(paint_board.Stage(hunted, revealed, False), tile)
            assert len(placed) == count + tokens + bool(warning) + len(extra)
            for sprite, x, y in placed:
                assert sprite.width / 2 <= x <= paint_board.TILE - sprite.width / 2
                assert sprite.height / 2 <= y <= paint_board.ART - sprite.height / 2
            for (one, x, y), (other, u, v) in itertools.combinations(placed, 2):
                apart = (
                    abs(x - u) - (one.width + other.width) / 2,
                    abs(y - v) - (one.height + other.height) / 2,
                )
                assert max(apart) >= -2, tile


def test_without_colour_and_at_a_phones_size_no_two_pieces_look_alike():
    def grey(sprite):
        flat = Image.alpha_composite(Image.new("RGBA", sprite.size, "#444"), sprite)
        return flat.convert("L").resize((21, 21)).tobytes()

    marked = [Badge(1, fate) for fate in (Fate.THREATENED, Fate.DODGED, Fate.STRUCK, Fate.CAUGHT)]
    badges = [
        *(Badge(seat, Fate.SAFE) for seat in range(1, 7)),
        *marked,
        Badge(1, Fate.SAFE, True),
        Badge(1, Fate.ELSEWHERE, True),
    ]
    sprites = [*(pieces.badge(badge, 56) for badge in badges), *(pieces.token(token, 56) for token in Token)]
    for one, other in itertools.combinations(map(grey, sprites), 2):
        assert sum(abs(a - b) > 48 for a, b in zip(one, other, strict=True)) >= 20


def test_every_badge_in_the_text_has_its_face():
    assert tuple(FACES) == words.BADGES[1:]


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
    written += strings(
        tuple(picture for seed in range(24) for picture in pictures(seed, language, ("",) * 7))
    )
    assert t("Computer {n}", n=1) in written
    assert set("".join(written)) - set(map(chr, TTFont(lettering.FONT).getBestCmap())) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_place_names_fit_their_tiles_whole(language):
    for place in PLACES:
        label = f"{place.value} {words.place_name(Translator(language), place)}"
        assert lettering.fit(label, 30, paint_board.TILE - 12)[0] == label


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("陳怡君", "陳怡君"),
        ("刘晓东", "刘晓东"),
        ("Zoe\u0308 🌸", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("<b>&", "<b>&"),
        ("\u2068محمد\u2069", ""),
        ("Kim 민수", ""),
        ("😀😀…", ""),
        ("👩‍👩‍👧", ""),
    ],
)
def test_a_name_is_drawn_only_if_the_font_has_all_its_letters(name, shown):
    assert lettering.legible(name) == shown


def test_a_long_name_is_cut_to_its_room():
    text, size = lettering.fit("W" * 14, 30, 200)
    assert text.endswith("W…")
    assert lettering.font(size).getlength(text) <= 200


def test_describing_a_picture_does_not_load_pillow():
    check = "import sys, handlers.screens.story.replay; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
