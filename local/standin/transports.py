"""The two ways to reach the stand-in: over HTTP, and without leaving the process."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import unquote

from flask import Flask, request
from telegram.request import BaseRequest, RequestData

from local.loopback import LoopbackServer
from local.standin.api import BotApi
from local.standin.rates import Held
from local.standin.wire import ApiError, Json, bad_request, decode

ApiResponse = tuple[int, Json]
Proceed = Callable[[], Awaitable[ApiResponse]]
Hook = Callable[[str, Json, Proceed], Awaitable[ApiResponse]]
"""`await hook(method, params, proceed)`, where `proceed` makes the call. A hook may wait, raise or answer."""

_CALLS_AT_ONCE = 72
"""More than `poll` makes, so that no call waits for another's latency to pass."""


class BotApiServer(LoopbackServer):
    """`url` is the value for `TELEGRAM_API_URL`. Half of `latency` passes before a call, half after it."""

    def __init__(self, api: BotApi, latency: float = 0) -> None:
        app = Flask(__name__, static_folder=None)
        app.add_url_rule("/bot<token>/<method>", view_func=self._call, methods=["GET", "POST"])
        app.register_error_handler(404, lambda _: (ApiError(404, "Not Found").body, 404))
        super().__init__(app, threads=_CALLS_AT_ONCE)
        self.api = api
        self.latency = latency

    def _call(self, token: str, method: str) -> tuple[Json, int]:
        time.sleep(self.latency / 2)
        try:
            status, body = self._hold_through(method, _params(), token)
        except ApiError as error:
            status, body = error.status, error.body
        time.sleep(self.latency / 2)
        return body, status

    def _hold_through(self, method: str, params: Json, token: str, held: float = 0) -> ApiResponse:
        try:
            return self.api.call(method, params, token, held)
        except Held as hold:
            time.sleep(hold.seconds)
            return self._hold_through(method, params, token, held + hold.seconds)


class InProcessRequest(BaseRequest):
    """For `telegram.Bot(token, request=..., get_updates_request=...)`. A long poll blocks the event loop."""

    def __init__(
        self, api: BotApi, hook: Hook | None = None, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self.sleep = sleep
        self.api = api
        self.hook = hook

    @property
    def read_timeout(self) -> float | None:
        return None

    async def initialize(self) -> None:
        """There is no connection to open."""

    async def shutdown(self) -> None:
        """There is no connection to close."""

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        *_server, bot, name = unquote(url).split("/")
        params = decode(request_data.json_parameters) if request_data else {}
        if request_data and request_data.contains_files:
            for field, (_name, content, _type) in request_data.multipart_data.items():
                params[field] = content if isinstance(content, bytes) else content.read()

        async def proceed(held: float = 0) -> ApiResponse:
            try:
                return self.api.call(name, params, bot.removeprefix("bot"), held)
            except Held as hold:
                await self.sleep(hold.seconds)
                return await proceed(held + hold.seconds)

        status, body = await (self.hook(name, params, proceed) if self.hook else proceed())
        return status, json.dumps(body).encode()


def _params() -> Json:
    """A call's parameters, from the query and from a form, its files or JSON."""
    params: Json = request.args.to_dict() | request.form.to_dict()
    if not request.is_json:
        return params | {name: file.read() for name, file in request.files.items()}
    try:
        return {**params, **json.loads(request.data or b"{}")}
    except (ValueError, TypeError, RecursionError):
        raise bad_request("can't parse the request body") from None
