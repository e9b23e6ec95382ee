import pytest

from game import PLACES, Card
from handlers.messages import PANEL_LIMIT
from handlers.screens import taps
from handlers.screens.manual.manual import look_up, page
from tests.handlers.screens.scenes import GAME, LANGUAGES, assert_sendable, buttons, open_page, text_of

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
    "ratings",
    "match",
]
SIMPLIFIED = """母巢 丛林 河流 海滩 登月漫游者 沼泽 避难所 飞船残骸 富饶之地 秘所
绝望 力场 预判 支配 凶猛 禁区 干扰 迫害 突变 恐惧 病毒 分身 幻象 尖啸 毒素 灾变 绕路 停滞 追踪 重现
肾上腺素 巧思 牺牲 第六感 烟幕 反击 漩涡 探测器 闪避 无人机 传送门 全像投影 误导 增幅器 折返
游戏目标 回合流程 神智与弃牌 标记 十个地点 追猎卡 生存者卡
放话与唬人 版本与选项 在聊天室里玩 看懂版面 符号 结局 积分 系列赛"""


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


def test_an_unknown_page_and_an_empty_query_give_the_contents():
    assert open_page("gone") == look_up("  ", taps.Manual("en", "voyage", "")) == open_page("")


def test_every_page_is_found_by_its_title_and_in_simplified_chinese():
    for name, simplified in zip(ENTRIES + CHAPTERS, SIMPLIFIED.split(), strict=True):
        titles = [
            text_of(open_page(name, language)).splitlines()[0].partition(" · ")[0].lstrip("📖 ")
            for language in LANGUAGES
        ]
        for query in (*titles, simplified):
            assert look_up(query, taps.Manual("zh", "voyage", "")) == open_page(name, "zh"), query


@pytest.mark.parametrize("query", ["xyzzy", "11", "???", "<b>&", "/ban @someone", "🙂" * 3000, "q" * 4000])
def test_nonsense_gets_an_apology_and_stays_short_harmless_text(query):
    screen = look_up(query, taps.Manual("en", "voyage", ""))
    assert_sendable(screen, 150)
    assert text_of(screen).startswith("Sorry")
    assert not set("/@") & set(text_of(screen))
    assert screen.keyboard == open_page("").keyboard


def test_a_page_opened_from_a_game_keeps_its_way_back():
    screens = [page(taps.Manual("en", "rulebook", name, GAME)) for name in ("", *CHAPTERS, *ENTRIES)]
    for screen in (
        *screens,
        *(look_up(query, taps.Manual("en", "voyage", "", GAME)) for query in ("jungel", "xyzzy")),
    ):
        *onward, back = [taps.decode(button.data) for button in buttons(screen)]
        assert back == taps.Back(GAME)
        assert {tap.game for tap in onward} == {GAME}


def test_the_query_is_quoted_as_typed():
    assert "“<b>&”" in text_of(look_up("<b>&", taps.Manual("en", "voyage", "")))


def test_pages_differ_only_where_the_editions_do():
    worded = {
        name
        for name in CHAPTERS + ENTRIES
        if open_page(name).text != open_page(name, edition="rulebook").text
    }
    assert worded == {"lair", "river", "artefact", "places", "round", "will"}
