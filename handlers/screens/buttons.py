"""Buttons and links that carry a tap."""

from urllib.parse import quote

from handlers.i18n.translator import Translator
from handlers.messages import Button, Style
from handlers.screens import taps


def button(label: str, tap: taps.Tap, style: Style | None = None) -> Button:
    return Button(label, data=taps.encode(tap), style=style)


def story_button(t: Translator, game_id: str) -> Button:
    return button(t("📜 Story"), taps.Story(game_id))


def back_button(t: Translator, game_id: str) -> Button:
    return button(t("↩ Back to the game"), taps.Back(game_id), "primary")


def link(label: str, bot: str, tap: taps.Tap) -> Button:
    return Button(label, url=start_url(bot, tap))


def start_url(bot: str, tap: taps.Tap) -> str:
    """An address that opens the bot's private chat and does there what the tap would."""
    return f"https://t.me/{bot}?start={taps.to_payload(tap)}"


def share_url(bot: str, tap: taps.Tap, text: str) -> str:
    """An address at which Telegram asks for a chat, and drafts there the tap's `start_url` and the text."""
    return f"https://t.me/share/url?url={quote(start_url(bot, tap), safe='')}&text={quote(text, safe='')}"
