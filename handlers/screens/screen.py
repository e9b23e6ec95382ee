"""Buttons and links that carry a tap."""

from handlers.messages import NOTICE_LIMIT as NOTICE_LIMIT
from handlers.messages import PANEL_LIMIT as PANEL_LIMIT
from handlers.messages import TEXT_LIMIT as TEXT_LIMIT
from handlers.messages import Button as Button
from handlers.messages import Keyboard as Keyboard
from handlers.messages import Screen as Screen
from handlers.messages import Style as Style
from handlers.messages import clip as clip
from handlers.messages import escape as escape
from handlers.messages import plain as plain
from handlers.messages import units as units
from handlers.screens import taps


def button(label: str, tap: taps.Tap, style: Style | None = None) -> Button:
    return Button(label, data=taps.encode(tap), style=style)


def link(label: str, bot: str, tap: taps.Tap) -> Button:
    return Button(label, url=start_url(bot, tap))


def start_url(bot: str, tap: taps.Tap) -> str:
    """An address that opens the bot's private chat and does there what the tap would."""
    return f"https://t.me/{bot}?start={taps.to_payload(tap)}"
