"""Finding a page of the manual by a name in English, Traditional or Simplified Chinese."""

import difflib
import unicodedata
from functools import cache

from game import PLACES, Card
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.manual.pages import TITLES

_LONGEST_QUERY = 60

# Only the characters that the names of entries use.
_TO_SIMPLIFIED = str.maketrans(
    "獲勝叢灘遊澤難飛殘饒絕場預兇區擾變懼嘯災繞滯蹤現腎犧煙擊渦測閃無機傳門誤導戲標與棄記個點獵選項裡獸計數亞潰結靜節專謹儲備則規時祕鄰",
    "获胜丛滩游泽难飞残饶绝场预凶区扰变惧啸灾绕滞踪现肾牺烟击涡测闪无机传门误导戏标与弃记个点猎选项里兽计数亚溃结静节专谨储备则规时秘邻",
)

_ALSO_ENGLISH = {
    "goal": "win, rescue, assimilation, creature, hunted",
    "round": "exploration, hunting, reckoning, end of round, phase",
    "will": "resist, give up, collapse, discard, discards, discard pile",
    "tokens": "token, creature token, artemia, artemia token, target, target token, marker, caught",
    "places": "place, place cards, adjacent",
    "hunt": "hunt card",
    "survival": "survival card",
    "editions": "edition, voyage, rulebook, side, expert, pace, quick, strict",
    "chat": "board, hand, my hand, clock",
    "rover": "reserve",
    "artefact": "artifact",
}
_ALSO_CHINESE = {
    "goal": "目標, 獲勝, 救援, 救援標記, 同化, 同化標記, 怪獸, 獵物",
    "round": "回合, 探索, 追獵, 推算定位, 回合結束",
    "will": "神智, 抵抗, 放棄, 崩潰, 棄牌, 棄牌堆",
    "tokens": "怪獸標記, 阿特米亞星, 阿特米亞星標記, 目標標記, 計數器, 計數器標記",
    "places": "地點, 地點牌, 相鄰",
    "survival": "生存卡",
    "editions": "版本, 寂靜迷航版, 原版規則, 專家, 節奏, 快速, 嚴謹",
    "chat": "手牌, 時限",
    "rover": "儲備區",
}


def exact(query: str) -> str | None:
    return _index().get(_fold(query))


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
def _index() -> dict[str, str]:
    also = (*_ALSO_ENGLISH.items(), *_ALSO_CHINESE.items())
    names = {name: page for page, others in also for name in (page, *others.split(", "))}
    for t in (Translator("en"), Translator("zh")):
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
