"""The two ways to reach the stand-in: over HTTP, and without leaving the process."""

import json
import re
import time
from collections.abc import Awaitable, Callable
from email import policy
from email.parser import BytesParser
from typing import Any
from urllib.parse import parse_qsl, unquote

from telegram.request import BaseRequest, RequestData

from local.loopback import LoopbackServer, Request, Response
from local.standin.api import BotApi
from local.standin.wire import ApiError, Json, bad_request, decode

ApiResponse = tuple[int, Json]
Hook = Callable[[str, Json, Callable[[], ApiResponse]], Awaitable[ApiResponse]]
"""`await hook(method, params, proceed)`: `proceed()` makes the call. It may wait, raise, or answer itself."""

_PATH = re.compile(r"/bot([^/]+)/(\w+)$")


class BotApiServer(LoopbackServer):
    """`url` is the value for `TELEGRAM_API_URL`. Half of `latency` passes before a call, half after it."""

    def __init__(self, api: BotApi, latency: float = 0) -> None:
        super().__init__(self._respond)
        self.api = api
        self.latency = latency

    def _respond(self, request: Request) -> Response:
        time.sleep(self.latency / 2)
        try:
            token, method = _route(request.path)
            status, body = self.api.call(method, _params(request), token)
        except ApiError as error:
            status, body = error.status, error.body
        time.sleep(self.latency / 2)
        return Response(status, json.dumps(body).encode())


class InProcessRequest(BaseRequest):
    """For `telegram.Bot(token, request=..., get_updates_request=...)`. A long poll blocks the event loop."""

    def __init__(self, api: BotApi, hook: Hook | None = None) -> None:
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
        token, name = _route(url)
        params = decode(request_data.json_parameters) if request_data else {}
        if request_data and request_data.contains_files:
            for field, (_name, content, _type) in request_data.multipart_data.items():
                params[field] = content if isinstance(content, bytes) else content.read()

        def proceed() -> ApiResponse:
            return self.api.call(name, params, token)

        status, body = await self.hook(name, params, proceed) if self.hook else proceed()
        return status, json.dumps(body).encode()


def _route(path: str) -> tuple[str, str]:
    match = _PATH.search(unquote(path))
    if match is None:
        raise ApiError(404, "Not Found")
    return match[1], match[2]


def _params(request: Request) -> Json:
    params: Json = dict(parse_qsl(request.query, keep_blank_values=True))
    content_type = request.headers.get("content-type", "")
    try:
        if content_type.startswith("multipart/form-data"):
            return params | _multipart(content_type, request.body)
        if content_type.startswith("application/json"):
            return {**params, **json.loads(request.body or b"{}")}
        return params | dict(parse_qsl(request.body.decode(), keep_blank_values=True, errors="strict"))
    except (ValueError, TypeError, RecursionError):
        raise bad_request("can't parse the request body") from None


def _multipart(content_type: str, body: bytes) -> Json:
    form = BytesParser(policy=policy.HTTP).parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    params: Json = {}
    for part in form.iter_parts():
        content = part.get_payload(decode=True)
        if isinstance(content, bytes):
            name = str(part.get_param("name", header="content-disposition"))
            params[name] = content if part.get_filename() else content.decode()
    return params
