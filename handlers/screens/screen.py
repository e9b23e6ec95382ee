"""A message as the bot means it, before Telegram's types come in."""

import html
import re
from typing import Literal

import msgspec

from handlers.screens import taps

NOTICE_LIMIT = 200
PANEL_LIMIT = 1024
TEXT_LIMIT = 4096

Style = Literal["primary", "success", "danger"]


class Button(msgspec.Struct, frozen=True):
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None


Keyboard = tuple[tuple[Button, ...], ...]


class Screen(msgspec.Struct, frozen=True):
    text: str
    """Telegram's HTML."""
    keyboard: Keyboard = ()


def button(label: str, tap: taps.Tap, style: Style | None = None) -> Button:
    return Button(label, data=taps.encode(tap), style=style)


def link(label: str, bot: str, tap: taps.Tap) -> Button:
    return Button(label, url=start_url(bot, tap))


def start_url(bot: str, tap: taps.Tap) -> str:
    """An address that opens the bot's private chat and does there what the tap would."""
    return f"https://t.me/{bot}?start={taps.to_payload(tap)}"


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
