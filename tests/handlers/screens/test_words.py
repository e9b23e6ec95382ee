"""The names and symbols that the screens share."""

from pathlib import Path

from game import PLACES
from handlers.i18n.translator import Translator
from handlers.screens import words

HANDLERS = Path(words.__file__).parents[1]


def test_a_places_emoji_means_nothing_else():
    source = "".join(path.read_text(encoding="utf-8") for path in HANDLERS.rglob("*.py"))
    emoji = [words.tile_label(Translator("en"), place)[-1] for place in PLACES]
    assert [source.count(one) for one in emoji] == [1] * len(PLACES)


def test_chinese_does_not_name_a_card_window_with_the_word_for_laying_a_place():
    catalogues = [path.read_text(encoding="utf-8") for path in HANDLERS.rglob("zh_*/*/messages.po")]
    assert ["出牌時機" in text or "出牌时机" in text for text in catalogues] == [False, False]
