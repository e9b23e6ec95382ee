"""Finding a page of the manual by a name in any of the bot's languages."""

import difflib
import re
import unicodedata
from functools import cache

from game import PLACES, Card, Edition
from handlers.i18n.languages import LANGUAGES, SOURCE
from handlers.i18n.translator import Translator, later, within
from handlers.screens import words
from handlers.screens.manual.pages import PROSE, TITLES, prose

_LONGEST_QUERY = 60

# Only the characters that the names of entries use.
_TO_SIMPLIFIED = str.maketrans(
    "獲勝叢灘遊澤難飛殘饒絕場預兇區擾變懼嘯災繞滯蹤現腎犧煙擊渦測閃無機傳門誤導戲標與棄記個點獵選項裡獸計數亞潰結靜節專謹儲備則規時祕鄰號過閉鎖襲誰穩緊轉聲張勢險脫強訊邊盤懂圖稱軌播話謊積績賽頒獎臺軍優讓",
    "获胜丛滩游泽难飞残饶绝场预凶区扰变惧啸灾绕滞踪现肾牺烟击涡测闪无机传门误导戏标与弃记个点猎选项里兽计数亚溃结静节专谨储备则规时秘邻号过闭锁袭谁稳紧转声张势险脱强讯边盘懂图称轨播话谎积绩赛颁奖台军优让",
)

_OTHER_NAMES = {
    "goal": within("other names to look up", "win, rescue, assimilation, creature, hunted"),
    "round": within("other names to look up", "exploration, hunting, reckoning, end of round, phase"),
    "will": within("other names to look up", "resist, give up, collapse, discard, discards, discard pile"),
    "tokens": within(
        "other names to look up",
        "token, creature token, artemia, artemia token, target, target token, marker, caught",
    ),
    "places": within("other names to look up", "place, place cards, adjacent"),
    "hunt": within("other names to look up", "hunt card"),
    "survival": within("other names to look up", "survival card"),
    "editions": within(
        "other names to look up", "edition, voyage, rulebook, side, expert, pace, quick, strict"
    ),
    "claims": within("other names to look up", "claim, bluff, lie, talk, table talk"),
    "chat": within("other names to look up", "hand, my hand, clock, deadline, hint, lesson"),
    "ratings": within("other names to look up", "rating, rank, ranking, leaderboard, stats"),
    "match": within("other names to look up", "match, podium, points, champion, tournament"),
    "rover": within("other names to look up", "reserve"),
    "artefact": within("other names to look up", "artifact"),
}
_TERMS = {
    "round": (later("⏳ Wait for me"),),
    "tokens": (later("caught"),),
    "editions": (later("Side A"), later("Side B"), within("other names to look up", "head start, handicap")),
    "board": (
        *(later("no power"), later("closed"), later("safe"), later("evaded"), later("struck")),
        *(later("targeted"), later("Cards up"), later("Who could be where?")),
        within("other names to look up", "ineffective, blocked, in effect, badge, picture, reveal, track"),
    ),
    "titles": (
        *(later("Turning point"), later("Never caught"), later("Best guess"), later("Best bluff")),
        *(later("Closest escape"), later("Strongest signal")),
        within("other names to look up", "title, replay, rematch, review, mistake, share, chance"),
    ),
}
"""Words that other screens show. They are looked up in the very translation that those screens use."""

_NUMBERED = re.compile(r"(?:place|number|no|地点)?第?(\d+|[一二三四五六七八九十])[号个]?(?:地点)?")
_NUMERALS = {numeral: str(value) for value, numeral in enumerate("一二三四五六七八九十", 1)}
_SYMBOL_HOMES = {"👾": "tokens", "🪐": "tokens", "🎯": "tokens", "📡": "tokens", "❤": "will"}
"""The entries of symbols that several pages use. Any other symbol leads to the first page that has it."""


def exact(query: str) -> str | None:
    """The page that a name, a place's number or a symbol belongs to."""
    folded, typed = _fold(query), unicodedata.normalize("NFKC", query[:_LONGEST_QUERY])
    if folded.isdigit() and any(unicodedata.category(one) in ("So", "Sm", "Pd") for one in typed):
        # Beside a symbol, as in 🚀+1, a number is a count and no place.
        return next((_symbols()[one] for one in typed if one in _symbols()), None)
    if folded not in _index() and (numbered := _NUMBERED.fullmatch(folded)):
        folded = _NUMERALS.get(numbered[1]) or str(int(numbered[1]))
    return _index().get(folded) if folded else _symbols().get(query.strip()[:1])


def nearest(query: str) -> str | None:
    """The page whose name is spelled most like the query, or else begins with it."""
    folded, index = _fold(query), _index()
    names = [name for name in index if not name.isdigit()]
    # One wrong character in two is a near miss in Chinese, and noise in English.
    cutoff, shortest = (0.7, 3) if folded.isascii() else (0.5, 1)
    close = difflib.get_close_matches(folded, names, n=1, cutoff=cutoff)
    close += [name for name in names if len(folded) >= shortest and name.startswith(folded)]
    return index[close[0]] if close else None


def _fold(text: str) -> str:
    """Without case, width, spacing, punctuation, a leading "the" or the difference between the scripts."""
    lowered = unicodedata.normalize("NFKC", text.strip()[:_LONGEST_QUERY]).casefold().removeprefix("the ")
    return "".join(filter(str.isalnum, lowered)).translate(_TO_SIMPLIFIED)


@cache
def _symbols() -> dict[str, str]:
    t, homes = Translator(SOURCE), dict(_SYMBOL_HOMES)
    for place in PLACES:
        homes |= dict.fromkeys(words.tile_label(t, place), place.name.lower())
    for page in PROSE:
        for character in "".join(prose(t, page, Edition.VOYAGE)):
            if not character.isascii() and unicodedata.category(character).startswith("S"):
                homes.setdefault(character, page)
    return homes


@cache
def _index() -> dict[str, str]:
    names = {page: page for page in (*TITLES, *_OTHER_NAMES)}
    for t in map(Translator, LANGUAGES):
        names |= {name: page for page, others in _OTHER_NAMES.items() for name in t(others).split(",")}
        for page, terms in _TERMS.items():
            names |= {name: page for term in terms for name in t(term).split(",")}
        names |= {t(title): page for page, title in TITLES.items()}
        names |= {words.card_name(t, card): card.value for card in Card}
        for place in PLACES:
            spellings = (
                str(int(place)),
                words.place_name(t, place),
                words.short_place_name(t, place),
                words.place_label(t, place),
                words.tile_label(t, place),
            )
            names |= dict.fromkeys(spellings, place.name.lower())
    return {_fold(name): page for name, page in names.items()}
