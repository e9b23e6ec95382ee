import unicodedata

import pytest

from game import PLACES, Card
from handlers.messages import PANEL_LIMIT
from handlers.screens import taps
from handlers.screens.manual.lookup import exact
from handlers.screens.manual.manual import look_up, page
from handlers.screens.play.board import board
from handlers.screens.play.panel import panel
from handlers.screens.story.ending import ending
from handlers.table.scene import Claim
from tests.handlers.screens.scenes import (
    GAME,
    LANGUAGES,
    assert_sendable,
    buttons,
    labels_of,
    scene_of,
    states,
    text_of,
)

ENTRIES = [*(place.name.lower() for place in PLACES), *(card.value for card in Card)]
CHAPTERS = [
    "goal",
    "round",
    "will",
    "tokens",
    "places",
    "hunt",
    "survival",
    "claims",
    "editions",
    "chat",
    "board",
    "symbols",
    "titles",
]
SIMPLIFIED = """母巢 丛林 河流 海滩 登月漫游者 沼泽 避难所 飞船残骸 富饶之地 秘所
绝望 力场 预判 支配 凶猛 禁区 干扰 迫害 突变 恐惧 病毒 分身 幻象 尖啸 毒素 灾变 绕路 停滞 追踪 重现
肾上腺素 巧思 牺牲 第六感 烟幕 反击 漩涡 探测器 闪避 无人机 传送门 全像投影 误导 增幅器 折返
游戏目标 回合流程 神智与弃牌 标记 十个地点 追猎卡 生存者卡
放话与唬人 版本与选项 在聊天室里玩 看懂版面 符号 结局"""


def open_page(name, language="en", edition="voyage"):
    return page(taps.Manual(language, edition, name))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("edition", ["voyage", "rulebook"])
def test_every_page_fits_and_is_reached_from_the_contents(language, edition):
    texts, to_visit = {}, [""]
    while to_visit:
        name = to_visit.pop()
        screen = open_page(name, language, edition)
        assert_sendable(screen, PANEL_LIMIT)
        texts[name] = screen.text
        onward = [taps.decode(button.data) for button in buttons(screen)]
        assert {(tap.language, tap.edition) for tap in onward} == {(language, edition)}
        to_visit += [tap.page for tap in onward if tap.page not in texts]
    assert set(texts) == {"", *CHAPTERS, *ENTRIES}
    assert len(set(texts.values())) == len(texts)


def test_pages_differ_only_where_the_editions_do():
    worded = {
        name
        for name in CHAPTERS + ENTRIES
        if open_page(name).text != open_page(name, edition="rulebook").text
    }
    assert worded == {"lair", "river", "artefact", "places", "round", "will"}


def test_an_unknown_page_and_an_empty_query_give_the_contents():
    assert open_page("gone") == look_up("  ", "en", "voyage") == open_page("")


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
        ("🌴", "jungle"),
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
    assert look_up(query, language, "rulebook") == open_page(name, language, "rulebook")


def test_every_page_is_found_by_its_title_and_in_simplified_chinese():
    for name, simplified in zip(ENTRIES + CHAPTERS, SIMPLIFIED.split(), strict=True):
        titles = [text_of(open_page(name, language)).splitlines()[0].lstrip("📖 ") for language in LANGUAGES]
        for query in (*titles, simplified):
            assert look_up(query, "zh", "voyage") == open_page(name, "zh"), query


@pytest.mark.parametrize(
    ("query", "name"),
    [("jungel", "jungle"), ("wrong trak", "wrong_track"), ("adren", "adrenaline"), ("從林", "jungle")],
)
def test_a_near_miss_suggests_one_entry(query, name):
    screen = look_up(query, "en", "voyage")
    assert "Did you mean" in screen.text
    assert [taps.decode(button.data).page for button in buttons(screen)] == [name, ""]


@pytest.mark.parametrize("query", ["xyzzy", "11", "???", "<b>&", "/ban @someone", "🙂" * 3000, "q" * 4000])
def test_nonsense_gets_an_apology_and_stays_short_harmless_text(query):
    screen = look_up(query, "en", "voyage")
    assert_sendable(screen, 150)
    assert text_of(screen).startswith("Sorry")
    assert not set("/@") & set(text_of(screen))
    assert screen.keyboard == open_page("").keyboard


def test_a_page_opened_from_a_game_keeps_its_way_back():
    screens = [page(taps.Manual("en", "rulebook", name, GAME)) for name in ("", *CHAPTERS, *ENTRIES)]
    for screen in (*screens, *(look_up(query, "en", "voyage", GAME) for query in ("jungel", "xyzzy"))):
        *onward, back = [taps.decode(button.data) for button in buttons(screen)]
        assert back == taps.Back(GAME)
        assert {tap.game for tap in onward} == {GAME}


def test_every_symbol_that_a_game_shows_can_be_looked_up():
    shown = set()
    for state in states(4, 1, pace="strict"):
        said = {"claims": (Claim(state.round, 1, PLACES[0]),), "passes_ahead": False}
        public = scene_of(state, None, **said)
        screens = [board(public), *(panel(scene_of(state, seat, **said)) for seat in (0, 1))]
        screens += [ending(scene_of(state, None))] if state.winner else []
        shown.update(*(text_of(screen) + "".join(labels_of(screen)) for screen in screens))
    symbols = {character for character in shown if unicodedata.category(character) == "So"}
    assert len(symbols) > 20
    assert {symbol for symbol in symbols if exact(symbol) is None} == set()


def test_the_query_is_quoted_as_typed():
    assert "“<b>&”" in text_of(look_up("<b>&", "en", "voyage"))
