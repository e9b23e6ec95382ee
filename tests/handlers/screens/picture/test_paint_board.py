"""Where the pieces stand on a place."""

import itertools

import pytest
from msgspec.structs import replace

from game import PLACES, Token
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture import lettering, paint_board
from handlers.screens.picture.board import live
from handlers.screens.picture.description import Badge, Fate
from tests.game.scenario import Scenario
from tests.handlers.screens.story_games import scene_of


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


@pytest.mark.parametrize("language", LANGUAGES)
def test_place_names_fit_their_tiles_whole(language):
    for place in PLACES:
        label = f"{place.value} {words.place_name(Translator(language), place)}"
        assert lettering.fit(label, 30, paint_board.TILE - 12)[0] == label
