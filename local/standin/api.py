"""The Bot API as one function, with a log of its calls and failures on demand."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from local.standin.bot_methods import BOT_METHODS
from local.standin.chat_methods import CHAT_METHODS
from local.standin.quirks import Quirks
from local.standin.rates import LONGEST_HOLD, Held
from local.standin.wire import ApiError, Json, decode, too_many_requests
from local.standin.world import User, World

_METHODS = CHAT_METHODS | BOT_METHODS
_NAMES = {name.lower(): name for name in _METHODS}


@dataclass(frozen=True, slots=True)
class Call:
    time: float
    method: str
    params: Json
    """Numbers, flags and objects are decoded, however they were sent."""
    status: int
    body: Json
    held: float = 0
    """For how many seconds the server held it before `time`."""

    @property
    def error(self) -> str | None:
        return self.body.get("description")

    @property
    def html(self) -> str:
        """The text or caption that it sends, if any."""
        fields = self.params["media"] if isinstance(self.params.get("media"), dict) else self.params
        return str(fields.get("text") or fields.get("caption") or "")


@dataclass
class _Failure:
    method: str | None
    when: Callable[[Json], bool] | None
    error: ApiError
    times: int
    takes_effect: bool


class BotApi:
    """Thread-safe, and deterministic for a given clock."""

    def __init__(
        self,
        token: str,
        clock: Callable[[], float] = time.time,
        quirks: Quirks | None = None,
        username: str = "NotAloneBot",
    ) -> None:
        self.token = token
        self.username = username
        self.bot = User(int(token.partition(":")[0]), "Not Alone", username=username, is_bot=True)
        self.world = World(self.bot, clock, quirks or Quirks())
        self.calls: list[Call] = []
        self._failures: list[_Failure] = []

    @property
    def quirks(self) -> Quirks:
        return self.world.quirks

    @quirks.setter
    def quirks(self, quirks: Quirks) -> None:
        self.world.quirks = quirks

    def call(
        self, method: str, params: Mapping[str, Any], token: str | None = None, held: float | None = None
    ) -> tuple[int, Json]:
        """The HTTP status and the JSON body. Files are given as bytes.

        A transport says for how long it has `held` the call so far. A short flood wait then raises `Held`.
        """
        method, decoded = _NAMES.get(method.lower(), method), decode(params)
        with self.world.lock:
            now, chat_id = self.world.clock(), decoded.get("chat_id")
            chat = self.world.chats.get(chat_id) if isinstance(chat_id, int) else None
            is_send = method.startswith("send")
            try:
                if token not in (None, self.token):
                    raise ApiError(401, "Unauthorized")
                if chat and is_send and held == 0 and chat.held_until > now:
                    raise Held(chat.held_until - now)
                status, body = 200, {"ok": True, "result": self._run(method, decoded)}
            except ApiError as error:
                status, body = error.status, error.body
                wait = error.body.get("parameters", {}).get("retry_after", math.inf)
                if chat and held is not None and held + wait <= LONGEST_HOLD:
                    chat.held_until = max(chat.held_until, now + wait) if is_send else chat.held_until
                    raise Held(wait) from None
            self.calls.append(Call(now, method, decoded, status, body, held or 0))
            self.world.touch()
        return status, body

    def fail_next(
        self,
        method: str | None = None,
        status: int = 502,
        description: str = "Bad Gateway",
        *,
        retry_after: int | None = None,
        when: Callable[[Json], bool] | None = None,
        times: int = 1,
        takes_effect: bool = False,
    ) -> None:
        """Fail the next calls of `method` (of any, if None) whose parameters satisfy `when`.

        `retry_after` makes the failure a flood wait, through which the server holds the call if it is short.
        With `takes_effect` the call works and only its answer fails.
        """
        if method is not None and method not in _METHODS:
            raise ValueError(f"The stand-in has no method {method}.")
        error = ApiError(status, description) if retry_after is None else too_many_requests(retry_after)
        with self.world.lock:
            self._failures.append(_Failure(method, when, error, times, takes_effect))

    def recover(self) -> None:
        """Drop the failures that are still to come, as at the end of an outage."""
        with self.world.lock:
            self._failures = []

    def _run(self, method: str, params: Json) -> object:
        if method not in _METHODS:
            raise ApiError(404, "Not Found")
        for failure in self._failures:
            if failure.method in (None, method) and (failure.when is None or failure.when(params)):
                failure.times -= 1
                self._failures = [pending for pending in self._failures if pending.times > 0]
                if failure.takes_effect:
                    _METHODS[method](self.world, params)
                raise failure.error
        return _METHODS[method](self.world, params)
