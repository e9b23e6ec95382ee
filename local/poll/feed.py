"""The Telegram side of polling: claiming the bot, fetching its updates, and passing on a webhook's reply."""

import contextlib
import json

import httpx
import typer
from telegram import error

from handlers import config, profile
from handlers.limits import TELEGRAM_TIMEOUT
from handlers.register import ALLOWED_UPDATES, BAD_TOKEN, opened
from local.lambda_events import Event
from local.poll import CannotPoll


class Unreachable(Exception):
    def __init__(self, retry_after: float = 0) -> None:
        self.retry_after = retry_after


async def claim(token: str, take_over: bool) -> str:
    """Make the bot ready for polling, and return its username."""
    try:
        async with opened(token) as bot:
            if url := (await bot.get_webhook_info()).url:
                if not take_over:
                    raise CannotPoll(
                        f"@{bot.username} is deployed: it has a webhook at {url}\n"
                        "Polling would stop that bot. Use another bot's token, or pass --take-over."
                    )
                await bot.delete_webhook()
                typer.echo(f"Removed the webhook. To put it back: not-alone doctor --register {url}")
            try:
                await profile.publish(bot)
            except error.TelegramError:
                typer.echo("Could not set the command menus. The next start tries again.", err=True)
            return bot.username
    except error.InvalidToken:
        raise CannotPoll(BAD_TOKEN) from None
    except error.TelegramError:
        raise CannotPoll("Telegram could not be reached. Check the network and start again.") from None


class Feed:
    """Updates stay raw JSON, which is what the webhook takes."""

    def __init__(self, token: str) -> None:
        self._client = httpx.Client(base_url=f"{config.api_url()}/bot{token}/", timeout=TELEGRAM_TIMEOUT)
        self._offset: int | None = None

    def fetch(self, wait: int) -> list[Event]:
        """The next updates. Asking also tells Telegram to forget those that are `done`."""
        asked = {"timeout": wait, "allowed_updates": ALLOWED_UPDATES}
        asked |= {} if self._offset is None else {"offset": self._offset}
        try:
            response = self._client.post("getUpdates", json=asked, timeout=wait + TELEGRAM_TIMEOUT)
            body = response.json()
        except (httpx.HTTPError, ValueError):
            raise Unreachable from None
        if response.status_code == 401:
            raise CannotPoll(BAD_TOKEN)
        if response.status_code == 409:
            raise CannotPoll(
                "Another `poll`, or a webhook, has taken this bot over. The games here are saved."
            )
        if not response.is_success:
            raise Unreachable(body.get("parameters", {}).get("retry_after", 0))
        # Ids may restart lower after a quiet week, and an offset that was kept would then hide them.
        self._offset = None
        updates: list[Event] = body["result"]
        return updates

    def done(self, update: Event, reply: str | None) -> None:
        """Make the call that the webhook's reply may carry. As with Telegram, its errors are lost."""
        self._offset = update["update_id"] + 1
        with contextlib.suppress(httpx.HTTPError, ValueError):
            call = json.loads(reply or "")
            if isinstance(call, dict) and "method" in call:
                self._client.post(call.pop("method"), json=call)

    def close(self) -> None:
        if self._offset is not None:
            with contextlib.suppress(Unreachable, CannotPoll):
                self.fetch(0)
        self._client.close()
