"""Where the pieces stand on a place, and what the tracks and the players' panels show."""

import itertools

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from game import PLACES, Edition, Place, Token
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture import lettering, paint_board
from handlers.screens.picture.board import live
from handlers.screens.picture.description import Badge, Fate, Player, Tile
from handlers.screens.picture.paint_board import ART, TILE, Stage, furnish
from tests.game.scenario import Scenario
from tests.handlers.screens.story_games import scene_of

LANDMARK = (4, 38, 110, 96)
"""The part of a landscape that tells which place it is."""


def board_of(hunted):
    return live(scene_of(Scenario(hunted=hunted).state))


def assert_nothing_is_hidden(stage, tile):
    placed = furnish(stage, tile)
    assert len(placed) == 1 + len(tile.badges) + len(tile.tokens) + tile.marker + (tile.reserve is not None)
    covered = Image.new("1", (TILE, ART))
    for sprite, x, y in placed:
        left, top = round(x - sprite.width / 2), round(y - sprite.height / 2)
        assert 0 <= left <= TILE - sprite.width
        assert 0 <= top <= ART - sprite.height
        shape = sprite.getchannel("A").convert("1", dither=Image.Dither.NONE)
        under = covered.crop((left, top, left + sprite.width, top + sprite.height))
        assert ImageChops.logical_and(shape, under).histogram()[255] <= 12, tile
        covered.paste(255, (left, top), shape)
    assert covered.crop(LANDMARK).getbbox() is None, tile


@pytest.mark.parametrize("revealed", [False, True])
def test_however_crowded_a_place_is_no_piece_hides_another_or_the_landmark(revealed):
    for count, tokens, warning in itertools.product(range(1, 7), range(4), ("", "no power")):
        badges = tuple(Badge(seat + 1, Fate.SAFE) for seat in range(count))
        tile = Tile(Place.WRECK, "", tuple(Token)[:tokens], badges, warning, reserve=3)
        assert_nothing_is_hidden(Stage(count, revealed, False, Edition.VOYAGE), tile)


def test_every_sign_has_room_beside_the_tokens_and_the_marker_or_the_reserve():
    for place, edition, tokens in itertools.product(PLACES, Edition, range(4)):
        reserve = 3 if place > Place.ROVER else None
        tile = Tile(place, "", tuple(Token)[:tokens], (), marker=place is Place.BEACH, reserve=reserve)
        assert_nothing_is_hidden(Stage(1, True, False, edition), tile)


def test_only_the_lair_and_the_artefact_look_different_in_the_other_edition():
    stages = [Stage(1, False, False, edition) for edition in Edition]
    tiles = board_of(1).tiles
    differ = [tile.place for tile in tiles if len({paint_board._tile(s, tile).tobytes() for s in stages}) > 1]
    assert differ == [Place.LAIR, Place.ARTEFACT]
    assert live(scene_of(Scenario(edition="rulebook").state)).edition is Edition.RULEBOOK


def test_without_colour_and_at_a_phones_size_no_two_landmarks_look_alike():
    greys = [paint_board._landscape(place).crop(LANDMARK).convert("L").reduce(3) for place in PLACES]
    for one, other in itertools.combinations(greys, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 30


@pytest.mark.parametrize("others", [(), (Badge(1, Fate.CAUGHT),)])
def test_a_false_claim_stands_clear_of_the_creature(others):
    tile = Tile(Place.RIVER, "", (Token.CREATURE,), (*others, Badge(2, Fate.ELSEWHERE, True)))
    _, (creature, creature_x, _), (claim, x, _), *_ = furnish(Stage(2, True, False, Edition.VOYAGE), tile)
    assert claim.width == paint_board.FALSE_CLAIM
    assert x + claim.width < creature_x - creature.width / 2 - 4


@pytest.mark.parametrize("moved", range(5))
@pytest.mark.parametrize("left", [0, 3])
def test_a_track_has_one_white_space_for_each_step(moved, left):
    track = replace(board_of(2).assimilation, left=left, moved=moved)
    strip = paint_board._track(track, 100, "#ff0000")
    # The digits and the counter's rim are white too, but narrower than a space.
    row = [strip.getpixel((x, 11)) == (255, 255, 255) for x in range(strip.width)]
    assert sum(white and len(list(run)) > 30 for white, run in itertools.groupby(row)) == moved


@pytest.mark.parametrize("language", LANGUAGES)
def test_outcomes_are_whole_words_in_the_narrowest_panel(language, monkeypatch):
    t, written, fit = Translator(language), [], lettering.fit
    monkeypatch.setattr(lettering, "fit", lambda *args: written.append(fit(*args)[0]) or fit(*args))
    outcomes = [t(word) for word in ("collapsed!", "no power", "evaded", "targeted", "struck", "caught!")]
    players = [Player(seat, "Al", 3, outcome=outcome) for seat, outcome in enumerate(outcomes, 1)]
    paint_board._player.cache_clear()
    paint_board.paint(replace(board_of(6), players=(Player(0, "Bo"), *players)))
    assert set(outcomes) <= set(written)


@pytest.mark.parametrize("language", LANGUAGES)
def test_place_names_fit_their_tiles_whole(language):
    for place in PLACES:
        label = f"{place.value} {words.place_name(Translator(language), place)}"
        assert lettering.fit(label, 28, paint_board.TILE - 12)[0] == label
