"""The two Chinese catalogues keep to their own script, and to one name for each thing."""

import re

import pytest

from tests.handlers.i18n.test_catalogues import entries, forms

# The word that the catalogue uses, and the words that it avoids for the same thing.
TERMS = {
    "zh": {
        "地點牌": ("地點卡",),
        "追獵卡": ("追獵牌",),
        "生存者卡": ("生存卡", "生存者牌"),
        "版面": ("面板",),
        "回顧": ("重播",),
        "開局": ("開房",),
        "封鎖": ("封閉",),
    },
    "zh_CN": {
        "地点牌": ("地点卡",),
        "追猎卡": ("追猎牌",),
        "生存者卡": ("生存卡", "生存者牌"),
        "面板": ("版面",),
        "回放": ("重播", "回顾"),
        "开局": ("开房",),
        "封锁": ("封闭",),
        "私聊": ("私讯", "私信"),
        "消息": ("讯息",),
        "设置": ("设定",),
        "“": ("「",),
    },
}


def texts(language):
    """What the bot says. The lists of other names are what people type, so they may hold any synonym."""
    said = [m for m in entries(language) if not (m.context or "").startswith("other names")]
    return [text for message in said for text in forms(message.string)]


@pytest.mark.parametrize("language", TERMS)
def test_one_thing_has_one_name(language):
    said = texts(language)
    for term, avoided in TERMS[language].items():
        assert any(term in text for text in said), term
        assert [text for text in said if any(word in text for word in avoided)] == [], f"Write {term}."


@pytest.mark.parametrize(("language", "character_set"), [("zh", "big5"), ("zh_CN", "gb2312")])
def test_a_catalogue_keeps_to_its_script(language, character_set):
    characters = set(re.findall("[一-鿿]", "".join(texts(language))))
    assert {each for each in characters if not each.encode(character_set, "ignore")} == set()
