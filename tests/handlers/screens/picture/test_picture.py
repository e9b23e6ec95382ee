import io
import random
import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from game import Card, Happened, Token
from handlers.i18n.translator import Translator
from handlers.messages import units
from handlers.screens import picture, words
from handlers.screens.picture import lettering, paint
from handlers.screens.picture.faces import FACES
from handlers.screens.picture.layout import Fate, lay_out, vocabulary
from handlers.screens.story.rounds import was_revealed
from local.standin.markup import parse_html
from tests.game.redraw import redraw_secrets
from tests.game.scenario import ARTEFACT, BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario
from tests.handlers.screens.story_games import HOSTILE, NAMES, SEEDS, finished, scene_of, states

LANGUAGES = ("en", "zh")


def pictured(scene):
    return [round for round in range(1, scene.view.round + 1) if was_revealed(scene.view, round)]


def drawn(table, **options):
    return lay_out(scene_of(table.finish_round().state, **options), 1)


def visitors(layout):
    return {tile.place: dict(tile.visitors) for tile in layout.tiles if tile.visitors}


def crowd():
    """Six Hunted, three tokens and the Marker, all on the Beach."""
    table = Scenario(hunted=6).board(rescue_left=5, marker=True).give(0, Card.TOXIN).explore(*[BEACH] * 6)
    return table.play(Card.TOXIN).hunt(BEACH, artemia=BEACH, target=BEACH).finish_round()


def test_it_shows_who_went_where_who_was_caught_and_both_tracks():
    layout = drawn(Scenario(hunted=2).explore(LAIR, BEACH).hunt(LAIR))
    assert visitors(layout) == {LAIR: {1: Fate.CAUGHT}, BEACH: {2: Fate.SAFE}}
    assert [tile.place for tile in layout.tiles if tile.tokens] == [LAIR]
    assert [(one.name, one.outcome, one.will) for one in layout.crew] == [
        ("Amy", "caught!", 1),
        ("Bob", "safe", 3),
    ]
    tracks = [(track.length, track.left, track.moved) for track in (layout.rescue, layout.assimilation)]
    assert tracks == [(14, 13, 1), (8, 7, 1)]
    assert layout.headline == "1 caught"


def test_a_dodge_is_not_drawn_as_a_catch():
    table = Scenario(hunted=2).give(1, Card.DODGE).explore(RIVER, RIVER).hunt(RIVER).play(Card.DODGE)
    assert visitors(drawn(table)) == {RIVER: {1: Fate.DODGED, 2: Fate.CAUGHT}}


def test_a_moved_visit_stands_where_it_ended():
    table = Scenario(hunted=1).give(0, Card.DETOUR).explore(JUNGLE).hunt(RIVER).play(Card.DETOUR)
    assert visitors(drawn(table.move(0, 1, JUNGLE, RIVER))) == {RIVER: {1: Fate.CAUGHT}}


def test_two_visits_are_two_pieces_each_with_its_own_fate():
    table = Scenario(hunted=1, edition="rulebook").seat(1, lays_two=ARTEFACT)
    layout = drawn(table.explore((JUNGLE, ROVER)).hunt(ROVER))
    assert visitors(layout) == {JUNGLE: {1: Fate.SAFE}, ROVER: {1: Fate.CAUGHT}}
    assert layout.crew[0].fate is Fate.CAUGHT


def test_ineffective_places_say_so():
    table = Scenario(hunted=1).give(0, Card.INTERFERENCE).explore(BEACH).play(Card.INTERFERENCE).hunt(LAIR)
    layout = drawn(table)
    assert [tile.place for tile in layout.tiles if tile.ineffective] == [BEACH, WRECK]
    assert layout.crew[0].outcome == "no power"


def test_the_target_goes_by_its_card():
    table = Scenario(hunted=1).give(0, Card.CLONE).explore(BEACH).play(Card.CLONE).hunt(LAIR, target=BEACH)
    layout = drawn(table)
    assert layout.clone
    assert dict(layout.key)[Token.TARGET] == "Clone"


def test_nobody_under_the_creature_is_called_safe_when_the_game_ends_first():
    layout = drawn(Scenario(hunted=2).board(assimilation_left=1).explore(RIVER, RIVER).hunt(RIVER))
    assert [one.outcome for one in layout.crew] == ["caught!", ""]
    assert layout.headline == "Victory for the Creature"


def test_there_is_a_picture_just_for_rounds_that_ended_after_a_reveal():
    for seed in SEEDS[:12]:
        for state in [*states(seed)[::7], states(seed)[-1]]:
            scene = scene_of(state)
            turned = {event.round for event in state.journal if event.kind is Happened.REVEALED}
            assert pictured(scene) == sorted(turned if state.winner else turned - {state.round})
            with pytest.raises(ValueError, match="no picture"):
                picture.reveal(scene, len(pictured(scene)) + 1)


def test_random_games_are_drawn_as_the_engine_saw_them():
    for seed in SEEDS:
        last = states(seed)[-1]
        scene = scene_of(last)
        for round in pictured(scene):
            layout = lay_out(scene, round)
            (summary,) = [event.summary for event in last.journal if event.round == round and event.summary]
            pieces = {(seat, tile.place): fate for tile in layout.tiles for seat, fate in tile.visitors}
            assert set(pieces) == {(visit.seat, visit.place) for visit in summary.visits}
            caught = {piece for piece, fate in pieces.items() if fate is Fate.CAUGHT}
            assert caught == {(visit.seat, visit.place) for visit in summary.visits if visit.caught}
            for token in Token:
                assert tuple(one.place for one in layout.tiles if token in one.tokens) == summary.tokens.of(
                    token
                )
            kinds = [event.kind for event in last.journal if event.round <= round]
            assert layout.rescue.length - layout.rescue.left == kinds.count(Happened.RESCUE_MOVED)
            taken = layout.assimilation.length - layout.assimilation.left
            assert taken == kinds.count(Happened.ASSIMILATION_MOVED)


def test_it_uses_no_secret_and_never_changes_afterwards():
    for seed in SEEDS[:12]:
        middle = states(seed)[len(states(seed)) * 2 // 3]
        public = scene_of(middle)
        others = [scene_of(middle, seat=seat) for seat in range(len(middle.seats))]
        others += [scene_of(redraw_secrets(middle, None, random.Random(seed))), scene_of(states(seed)[-1])]
        for round in pictured(public):
            assert {lay_out(scene, round) for scene in others} == {lay_out(public, round)}
            assert {picture.caption(scene, round) for scene in others} == {picture.caption(public, round)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_pictures_are_jpegs_under_150_kb(language):
    for state in [crowd().state, *finished()[:24]]:
        scene = scene_of(state, language, NAMES if state.round % 2 else HOSTILE)
        for round in pictured(scene)[-2:]:
            data = picture.reveal(scene, round)
            assert len(data) < 150_000
            assert Image.open(io.BytesIO(data)).format == "JPEG"


def test_in_the_thickest_crowd_no_piece_hides_another(monkeypatch):
    (tile,) = [tile for tile in drawn(crowd()).tiles if tile.visitors]
    boxes = []
    monkeypatch.setattr(paint, "_put", lambda _, sprite, x, y: boxes.append((x, y, sprite.width / 2)))
    paint._furnish(Image.new("RGB", (paint.TILE, paint.ART)), tile, 0, 0, False)
    assert len(boxes) == 6 + 3 + 1
    for index, (x, y, half) in enumerate(boxes):
        assert half <= x <= paint.TILE - half
        assert half <= y <= paint.ART - half
        assert all(max(abs(x - u), abs(y - v)) >= half + other - 2 for u, v, other in boxes[:index])


def test_every_badge_in_the_text_has_its_face():
    assert tuple(FACES) == words.BADGES[1:]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_character_drawn_is_in_the_font(language, monkeypatch):
    """If this fails, run scripts/cut_font.py."""
    written = vocabulary(Translator(language))
    monkeypatch.setattr(paint, "write", lambda _, at, text, *rest, **more: written.append(text) or 0)
    for state in finished()[:12]:
        scene = scene_of(state, language, HOSTILE if state.round % 2 else ("",) * 7)
        picture.reveal(scene, pictured(scene)[-1])
    assert words.seat_name(Translator(language), scene_of(state, names=("",) * 7), 1) in written
    assert set("".join(written)) - set(map(chr, TTFont(lettering.FONT).getBestCmap())) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_place_names_fit_their_tiles_whole(language):
    for tile in drawn(crowd(), language=language).tiles:
        assert lettering.fit(tile.label, 30, paint.TILE - 10)[0] == tile.label


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("陳怡君", "陳怡君"),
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_caption_ties_every_badge_to_its_name_as_text(language):
    for state in finished():
        scene = scene_of(state, language, HOSTILE)
        for round in pictured(scene):
            caption = parse_html(picture.caption(scene, round))
            assert units(caption.plain) <= 1024
            assert len(caption.entities) == 1
            for seat in range(1, len(scene.seats)):
                assert words.BADGES[seat] + HOSTILE[seat] in caption.plain


def test_the_story_and_the_replay_do_not_load_pillow():
    check = "import sys; from handlers.screens.story import ending, replay; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_caption_lists_those_caught_without_a_clash_of_punctuation():
    scene = scene_of(Scenario().explore(RIVER, RIVER).hunt(RIVER).finish_round().state, "zh")
    assert "🦊Amy（被抓）、🐼Bob（被抓）" in picture.caption(scene, 1)
