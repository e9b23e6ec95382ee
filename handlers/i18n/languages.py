"""The one list of the bot's languages."""

from typing import Annotated, NamedTuple

import msgspec


class Listing(NamedTuple):
    name: str
    """What the language calls itself."""
    locale: str
    """The folder of its catalogue, under `locale/`."""
    tags: tuple[str, ...]
    """The tags by which Telegram's apps report it, in lower case."""


SOURCE = "en"
"""The language that the messages are written in, which needs no catalogue."""

# The keys are stored in settings and carried by buttons, so they never change and hold no "-" or ":".
LANGUAGES = {
    "en": Listing("English", "en", ("en",)),
    "zh": Listing("繁體中文", "zh_TW", ("zh",)),
    "zh_CN": Listing("简体中文", "zh_CN", ("zh-hans", "zh-cn", "zh-sg")),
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
