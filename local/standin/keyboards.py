"""Inline keyboards and the links that they may hold."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from local.standin.wire import Json, bad_request, optional, required, utf16_length

MAX_BUTTONS = 100
MAX_ROW = 8
MAX_DATA_BYTES = 64
_STYLES = (None, "primary", "success", "danger")
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None

    def to_json(self) -> Json:
        fields = {"text": self.text, "callback_data": self.data, "url": self.url, "style": self.style}
        return {name: value for name, value in fields.items() if value is not None}


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Json | None) -> Keyboard:
    if not markup:
        return ()
    rows = required(markup, "inline_keyboard", list)
    if not all(isinstance(row, list) and all(isinstance(button, dict) for button in row) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays of buttons')
    if any(len(row) > MAX_ROW for row in rows) or sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    return tuple(tuple(map(_button, row)) for row in rows if row)


def _button(fields: Json) -> Button:
    text = required(fields, "text", str)
    data, url = optional(fields, "callback_data", str), optional(fields, "url", str)
    if not utf16_length(text.strip()):
        raise bad_request("can't parse inline keyboard button: text is empty")
    if (data is None) == (url is None):
        raise bad_request("can't parse inline keyboard button: it needs either callback_data or url")
    if data is not None and not (utf16_length(data) and len(data.encode()) <= MAX_DATA_BYTES):
        raise bad_request("BUTTON_DATA_INVALID")
    if url is not None and not is_valid_link(url):
        raise bad_request("BUTTON_URL_INVALID")
    if fields.get("style") not in _STYLES:
        raise bad_request("can't parse inline keyboard button: invalid button style specified")
    return Button(text, data, url, fields.get("style"))


def is_valid_link(url: str) -> bool:
    if not re.fullmatch(r"(https?|tg)://[\w.:-]+([/?#]\S*)?", url, re.ASCII):
        return False
    parts = urlsplit(url)
    payloads = [value for name, value in parse_qsl(parts.query) if name in ("start", "startgroup")]
    return parts.netloc != "t.me" or all(map(_PAYLOAD.fullmatch, payloads))


def start_payload(url: str, bot_username: str) -> str | None:
    """What `/start` carries when `url` opens this bot's private chat; None for any other link."""
    link = rf"(?:https://)?t\.me/(?i:{re.escape(bot_username)})(?:\?start(?:=({_PAYLOAD.pattern}))?)?"
    match = re.fullmatch(link, url)
    return (match[1] or "") if match else None
