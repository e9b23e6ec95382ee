"""Connections to Telegram for many groups at once."""

import asyncio
from typing import Any

import httpx
from telegram.request import BaseRequest, HTTPXRequest

from handlers.adapters.botapi import HOOKS
from handlers.limits import TELEGRAM_TIMEOUT

_MOST = 64


class Connections(BaseRequest):
    """Gives each call that is under way a client of its own, and keeps the clients for later calls.

    One shared client would inspect all of its connections, for each of them, on every call. With twenty
    busy groups that takes more processor time than the games do.
    """

    def __init__(self) -> None:
        self._idle: list[HTTPXRequest] = []
        self._free = asyncio.Semaphore(_MOST)
        self._options = {
            "verify": httpx.create_ssl_context(),
            "limits": httpx.Limits(keepalive_expiry=55),
            "timeout": TELEGRAM_TIMEOUT,
            "event_hooks": HOOKS,
        }

    @property
    def read_timeout(self) -> float:
        return TELEGRAM_TIMEOUT

    async def initialize(self) -> None:
        """Connections open when they are first needed."""

    async def shutdown(self) -> None:
        while self._idle:
            await self._idle.pop().shutdown()

    async def do_request(self, *arguments: Any, **options: Any) -> tuple[int, bytes]:
        async with self._free:
            if not self._idle:
                self._idle.append(
                    HTTPXRequest(media_write_timeout=TELEGRAM_TIMEOUT, httpx_kwargs=self._options)
                )
            client = self._idle.pop()
            try:
                return await client.do_request(*arguments, **options)
            finally:
                self._idle.append(client)
