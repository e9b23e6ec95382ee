"""Plain types that every layer shares: a message as the bot means it, and where it goes."""

import html
import re
from typing import Annotated, Literal

import msgspec

NOTICE_LIMIT = 200
PANEL_LIMIT = 1024
TEXT_LIMIT = 4096

GameId = Annotated[str, msgspec.Meta(pattern=r"\A[a-z2-7]{12}\Z")]
Style = Literal["primary", "success", "danger"]


class Room(msgspec.Struct, frozen=True, array_like=True):
    """A chat, or one topic of it."""

    chat: int
    topic: int = 0

    @property
    def private(self) -> bool:
        return self.chat > 0


class Button(msgspec.Struct, frozen=True):
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None


Keyboard = tuple[tuple[Button, ...], ...]


class MenuEntry(msgspec.Struct, frozen=True):
    command: str
    description: str
    ephemeral: bool = False


class Screen(msgspec.Struct, frozen=True):
    text: str
    """Telegram's HTML. With a picture it is the caption, which holds `PANEL_LIMIT` units at most."""
    keyboard: Keyboard = ()
    picture: msgspec.Struct | None = None
    """A small, frozen description for `screens.picture.draw`. It is drawn only when it must be uploaded."""


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def units(text: str) -> int:
    """Length as Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut plain text to `limit` units, ending in an ellipsis if anything was lost."""
    if units(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
