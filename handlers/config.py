"""The environment variables, read and checked in one place, and the bot's token."""

import hashlib
import hmac
import os
import re

import msgspec

TOKEN_MAX_AGE = 45
"""Seconds for which a warm function trusts the token that it fetched."""

GAMES_PER_DAY = 1000
"""The default limit, as in the template."""

_TOKEN = re.compile(r"\d+:[A-Za-z0-9_-]+")


class ConfigError(Exception):
    """A variable is missing or malformed. The text never holds its value."""


class Config(msgspec.Struct, frozen=True):
    table_name: str
    queue_url: str
    api_url: str
    allowed_chats: frozenset[int]
    """Empty when every chat may play."""
    games_per_day: int


def read_config() -> Config:
    return Config(
        _required("TABLE_NAME"), _required("QUEUE_URL"), api_url(), allowed_chats(), games_per_day()
    )


def allowed_chats() -> frozenset[int]:
    try:
        return frozenset(map(int, os.environ.get("ALLOWED_CHATS", "").replace(",", " ").split()))
    except ValueError:
        raise ConfigError("ALLOWED_CHATS must be chat ids separated by commas.") from None


def games_per_day() -> int:
    given = os.environ.get("GAMES_PER_DAY", "").strip() or str(GAMES_PER_DAY)
    if not re.fullmatch(r"\d{1,9}", given):
        raise ConfigError("GAMES_PER_DAY must be a whole number of up to nine digits, or 0 for no limit.")
    return int(given)


def api_url() -> str:
    return (os.environ.get("TELEGRAM_API_URL") or "https://api.telegram.org").rstrip("/")


def clean_token(pasted: str) -> str:
    """Drop the spaces, quotes and `bot` prefix that a pasted token often carries."""
    token = re.sub(r"^bot", "", re.sub(r"[\s'\"`“”‘’「」]", "", pasted), flags=re.IGNORECASE)
    if not _TOKEN.fullmatch(token):
        raise ConfigError("The bot token is not valid: BotFather's tokens look like 123456:ABC-def.")
    return token


def bot_token(*, fresh: bool = False) -> str:
    """The token from `BOT_TOKEN`, or else from Secrets Manager; `fresh` skips the cache."""
    if pasted := os.environ.get("BOT_TOKEN"):
        return clean_token(pasted)
    from aws_lambda_powertools.utilities.parameters import get_secret

    arn = _required("BOT_TOKEN_SECRET_ARN")
    return clean_token(str(get_secret(arn, max_age=TOKEN_MAX_AGE, force_fetch=fresh)))


def webhook_secret(token: str) -> str:
    derived = hmac.new(token.encode(), b"not-alone webhook", hashlib.sha256).hexdigest()
    return os.environ.get("WEBHOOK_SECRET") or derived


def _required(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise ConfigError(f"The variable {name} is not set.")
