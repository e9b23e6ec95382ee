"""The Telegram side of polling: claiming the bot, and fetching its updates without confirming them early."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import httpx
import msgspec
import typer

from handlers import config
from handlers.chat.incoming.updates import Update, parse
from handlers.limits import TELEGRAM_TIMEOUT
from handlers.logs import logger
from handlers.register import ALLOWED_UPDATES, BAD_TOKEN
from local.poll import CannotPoll, Replaced

T = TypeVar("T")

_LONG_POLL = 25
_LONGEST_PAUSE = 30
_LOOK_AGAIN = 0.5
"""While an update is unconfirmed, Telegram repeats it at once instead of waiting for the next."""


class Unreachable(Exception):
    """Its text names the kind of fault. The library's own text could hold the token."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class _Answer(msgspec.Struct):
    """Decoding it tells Telegram from whatever else may answer, such as a network's sign-in page."""

    ok: bool
    result: Any = None
    description: str = ""
    parameters: dict[str, int] = {}


class Feed:
    """Telegram forgets the updates below the offset asked for, so it stays at the oldest unhandled one."""

    def __init__(self, token: str) -> None:
        self._client = httpx.AsyncClient(base_url=f"{config.api_url()}/bot{token}/")
        self._unconfirmed: set[int] = set()
        self._unhandled: set[int] = set()
        self._offset_moved = asyncio.Event()
        self._only_repeats = False
        self._is_hearing = False
        self._trouble_at = 0.0

    def unheard_until(self) -> float:
        """The last moment at which a tap could not have got through: before the start, or in a fault."""
        return self._trouble_at if self._is_hearing else time.time()

    async def claim(self, take_over: bool) -> str:
        """Make the bot ready for polling, however long the network takes, and return its username."""
        username: str = (await _patiently(lambda: self._call("getMe")))["username"]
        webhook = await _patiently(lambda: self._call("getWebhookInfo"))
        if url := webhook.get("url"):
            if not take_over:
                raise CannotPoll(
                    f"@{username} is deployed: it has a webhook at {url}\n"
                    "Polling would stop that bot. Use another bot's token, or pass --take-over."
                )
            await _patiently(lambda: self._call("deleteWebhook"))
            cap = f" --max-connections {webhook['max_connections']}" if "max_connections" in webhook else ""
            typer.echo(f"Removed the webhook. To put it back: not-alone doctor --register {url}{cap}")
        return username

    async def fetch(self) -> list[Update]:
        """Updates that are new. Pass each to `done` once it is handled."""
        if self._unhandled and self._only_repeats:
            await wait_at_most(_LOOK_AGAIN, self._offset_moved)
        received = await _patiently(lambda: self._get_updates(_LONG_POLL if self._is_hearing else 0))
        fresh = [raw for raw in received if raw["update_id"] not in self._unconfirmed]
        self._only_repeats = not fresh
        self._unconfirmed.update(raw["update_id"] for raw in fresh)
        readable = [update for raw in fresh if (update := parse(msgspec.json.encode(raw)))]
        if len(readable) < len(fresh):
            logger.warning("unreadable update ignored")
        self._unhandled.update(update.update_id for update in readable)
        return readable

    def done(self, update: Update) -> None:
        if update.update_id == min(self._unhandled):
            self._offset_moved.set()
        self._unhandled.remove(update.update_id)

    async def aclose(self) -> None:
        """Confirm what has been handled. If that fails, the games' receipts keep it from counting twice."""
        if self._unconfirmed:
            with contextlib.suppress(Unreachable, CannotPoll):
                await self._get_updates(0)
        await self._client.aclose()

    async def _get_updates(self, wait: int) -> list[dict[str, Any]]:
        self._offset_moved.clear()
        # With nothing to confirm the offset is 0, because ids may restart lower after a quiet week.
        offset = min(self._unhandled, default=max(self._unconfirmed, default=-1) + 1)
        try:
            received: list[dict[str, Any]] = await self._call(
                "getUpdates", offset=offset, timeout=wait, allowed_updates=ALLOWED_UPDATES
            )
        except Unreachable:
            self._is_hearing = False
            raise
        self._trouble_at, self._is_hearing = self.unheard_until(), True
        self._unconfirmed = {number for number in self._unconfirmed if number >= offset}
        return received

    async def _call(self, method: str, **parameters: Any) -> Any:
        timeout = parameters.get("timeout", 0) + TELEGRAM_TIMEOUT
        try:
            response = await self._client.post(method, json=parameters, timeout=timeout)
            answer = msgspec.json.decode(response.content, type=_Answer)
        except httpx.HTTPError as error:
            raise Unreachable(type(error).__name__) from None
        except ValueError:
            raise Unreachable(f"HTTP {response.status_code}, not from the Bot API") from None
        if response.status_code == 401:
            raise CannotPoll(BAD_TOKEN)
        if response.status_code == 409:
            # A last call to confirm updates would stop the other poller too.
            self._unconfirmed.clear()
            if "webhook" in answer.description.lower():
                raise CannotPoll("A webhook has taken this bot over. The games here are saved.")
            raise Replaced("Another `poll` has taken this bot over. The games here are saved.")
        if not answer.ok:
            raise Unreachable(f"HTTP {response.status_code}", answer.parameters.get("retry_after", 0))
        return answer.result


async def wait_at_most(seconds: float, event: asyncio.Event) -> None:
    """Python 3.11's `wait_for` would lose a cancellation that comes with the event, and so ignore Ctrl-C."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    pause = 0
    while True:
        try:
            result = await call()
        except Unreachable as failed:
            if not pause:
                typer.echo(f"Telegram is not answering ({failed}). Still trying.", err=True)
            pause = min(pause * 2 or 1, _LONGEST_PAUSE)
            await asyncio.sleep(max(pause, failed.retry_after))
        else:
            if pause:
                typer.echo("Telegram is answering now.", err=True)
            return result
