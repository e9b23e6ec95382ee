"""The one list of the bot's languages."""

import difflib
import unicodedata
from typing import Annotated, NamedTuple

import msgspec


class Listing(NamedTuple):
    name: str
    """What the language calls itself."""
    locale: str
    """The folder of its catalogue, under `locale/`."""
    tags: tuple[str, ...]
    """The tags by which Telegram's apps report it, in lower case."""
    other_names: tuple[str, ...] = ()
    """What else people may type for it after /language."""


SOURCE = "en"
"""The language that the messages are written in, which needs no catalogue."""

# The keys are stored in settings and carried by buttons, so they never change and hold no "-" or ":".
LANGUAGES = {
    "en": Listing("English", "en", ("en",), ("英文", "英語", "英语")),
    "zh": Listing(
        "繁體中文",
        "zh_TW",
        ("zh",),
        ("Traditional Chinese", "Traditional", "繁體", "繁体", "繁体中文", "繁中", "正體中文"),
    ),
    "zh_CN": Listing(
        "简体中文",
        "zh_CN",
        ("zh-hans", "zh-cn", "zh-sg"),
        ("Simplified Chinese", "Simplified", "简体", "簡體", "簡體中文", "简中"),
    ),
}

Language = Annotated[str, msgspec.Meta(pattern=rf"\A({'|'.join(LANGUAGES)})\Z")]
"""A key of `LANGUAGES`. msgspec refuses any other in a button or a setting."""

_BY_TAG = {tag: language for language, listing in LANGUAGES.items() for tag in listing.tags}


def match(tag: str | None) -> Language | None:
    """The language for an app's tag, such as "en-GB". The most specific listed tag wins."""
    tag = (tag or "").strip().lower().replace("_", "-")
    while tag and tag not in _BY_TAG:
        tag = tag.rpartition("-")[0]
    return _BY_TAG.get(tag)


def language_of(tag: str | None) -> Language:
    """As `match`, with English for a language that the bot does not speak."""
    return match(tag) or SOURCE


def named(text: str) -> Language | None:
    """The language that a person means by a name or a tag."""
    return _by_name().get(_fold(text)) or match(unicodedata.normalize("NFKC", text))


def spelled_like(text: str) -> list[Language]:
    """The languages with a name that contains the text or is close to it."""
    folded, names = _fold(text), _by_name()
    # A mistyped word counts as the word, so that "chinse" finds the names that contain "Chinese".
    words = {
        _fold(word) for entry in LANGUAGES.values() for name in entry.other_names for word in name.split()
    }
    parts = [folded, *difflib.get_close_matches(folded, words, cutoff=0.8)]
    close = [name for name in names if any(len(part) > 1 and part in name for part in parts)]
    close += difflib.get_close_matches(folded, names, cutoff=0.65)
    return list(dict.fromkeys(names[name] for name in close))


def _by_name() -> dict[str, Language]:
    return {_fold(name): key for key, entry in LANGUAGES.items() for name in (entry.name, *entry.other_names)}


def _fold(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:60]).casefold()))
