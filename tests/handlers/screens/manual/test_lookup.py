"""Finding a page by a name, a number or a symbol."""

import unicodedata

import pytest

from game import PLACES
from handlers.screens import taps
from handlers.screens.manual.lookup import exact
from handlers.screens.manual.manual import look_up
from handlers.screens.play.board import board
from handlers.screens.play.panel import panel
from handlers.screens.story.ending import ending
from handlers.table.scene import Claim
from tests.handlers.screens.scenes import LANGUAGES, buttons, labels_of, open_page, scene_of, states, text_of


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("query", "name"),
    [
        *(
            (query, "jungle")
            for query in ("叢林", "丛林", "jungle", " The  JUNGLE ", "２", "2", "②", "叢　林")
        ),
        *((query, "wrong_track") for query in ("wrong-track", "Wrong Track", "wrongtrack", "「誤導」")),
        *((query, "jungle") for query in ("2號", "第2", "二", "第二号", "#2", "No. 2", "place 02")),
        *((query, "tokens") for query in ("🪐", "👾", "被抓", "Caught!")),
        *((query, "board") for query in ("失效", "無效", "无效", "no power", "⛔", "🦊", "遭侵襲")),
        *((query, "editions") for query in ("A面", "side b")),
        *((query, "claims") for query in ("💬", "Bluff", "claim", "放話", "放话")),
        ("🍄", "jungle"),
        ("❤️", "will"),
        ("🚀", "goal"),
        ("🐢", "symbols"),
        ("轉捩點", "titles"),
        ("10", "artefact"),
        ("Give up", "will"),
        ("阿特米亚星标记", "tokens"),
    ],
)
def test_a_name_finds_its_entry(query, name, language):
    assert look_up(query, taps.Manual(language, "rulebook", "")) == open_page(name, language, "rulebook")


@pytest.mark.parametrize(
    ("query", "name"),
    [("jungel", "jungle"), ("wrong trak", "wrong_track"), ("adren", "adrenaline"), ("從林", "jungle")],
)
def test_a_near_miss_suggests_one_entry(query, name):
    screen = look_up(query, taps.Manual("en", "voyage", ""))
    assert "Did you mean" in screen.text
    assert [taps.decode(button.data).page for button in buttons(screen)] == [name, ""]


def test_every_symbol_that_a_game_shows_can_be_looked_up():
    shown = set()
    for state in states(4, 1, pace="strict"):
        said = {
            "claims": (Claim(state.round, 1, PLACES[0]),),
            "plans": (("pass", False), ("wait", True), ("stasis", False)),
        }
        public = scene_of(state, None, **said)
        screens = [board(public), *(panel(scene_of(state, seat, **said)) for seat in (0, 1))]
        screens += [ending(scene_of(state, None))] if state.winner else []
        shown.update(*(text_of(screen) + "".join(labels_of(screen)) for screen in screens))
    symbols = {character for character in shown if unicodedata.category(character) == "So"}
    assert len(symbols) > 20
    assert {symbol for symbol in symbols if exact(symbol) is None} == set()


@pytest.mark.parametrize(
    ("query", "name"),
    [("🚀+1", "goal"), ("🌀＋１", "goal"), ("❤️−1", "will"), ("+1", None), ("②🍄", "jungle")],
)
def test_a_number_beside_a_symbol_is_no_place(query, name):
    assert exact(query) == name


@pytest.mark.parametrize("query", ["hint", "提示", "clock", "wait for me", "lesson"])
def test_the_page_that_is_found_speaks_of_what_was_asked(query):
    assert query in text_of(open_page(exact(query), "en" if query.isascii() else "zh")).lower()
