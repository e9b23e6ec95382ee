"""Delivers the stand-in's updates to a webhook, and tries again as Telegram does."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from local.lambda_events import Event, function_url_event
from local.standin import BotApi, Json

TAP_LIFETIME = 150
MESSAGE_LIFETIME = 24 * 3600
MAX_PAUSE = 64

_log = logging.getLogger(__name__)


@dataclass
class _Pending:
    update: Json
    due: float
    expires: float
    failures: int = 0

    @property
    def line(self) -> tuple[str, int]:
        """Taps wait in line per user, and everything else per chat."""
        if tap := self.update.get("callback_query"):
            return "user", tap["from"]["id"]
        return "chat", (self.update.get("message") or self.update["my_chat_member"])["chat"]["id"]


class WebhookSender:
    """While it is entered, a thread keeps calling `deliver_next`."""

    def __init__(self, api: BotApi, secret: str, webhook: Callable[[Event], Mapping[str, Any]]) -> None:
        self._api = api
        self._secret = secret
        self._webhook = webhook
        self._queue: list[_Pending] = []
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="sender", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        self._thread.join()

    @property
    def idle(self) -> bool:
        with self._api.world.lock:
            return not self._queue and not self._api.world.updates

    def deliver_next(self) -> bool:
        """Try the oldest update that is due and first in its line, if there is one."""
        pending = self._next()
        if pending is None:
            return False
        if self._accepted(pending.update):
            self._queue.remove(pending)
        else:
            pause = min(MAX_PAUSE, 2**pending.failures) if pending.failures else 0
            pending.due, pending.failures = self._api.world.clock() + pause, pending.failures + 1
        return True

    def _run(self) -> None:
        world = self._api.world
        while not self._stopped:
            if not self.deliver_next():
                with world.lock:
                    world.lock.wait_for(lambda: world.updates, 0.2)

    def _next(self) -> _Pending | None:
        world = self._api.world
        with world.lock:
            now = world.clock()
            while world.updates:
                update = world.updates.popleft()
                lifetime = TAP_LIFETIME if "callback_query" in update else MESSAGE_LIFETIME
                self._queue.append(_Pending(update, now, now + lifetime))
            self._queue = [pending for pending in self._queue if pending.expires > now]
        heads: dict[tuple[str, int], _Pending] = {}
        for pending in self._queue:
            heads.setdefault(pending.line, pending)
        return next((pending for pending in heads.values() if pending.due <= now), None)

    def _accepted(self, update: Json) -> bool:
        try:
            response = self._webhook(function_url_event(update, self._secret))
        except Exception:
            _log.exception("The webhook crashed; the update will be delivered again.")
            return False
        if not 200 <= response.get("statusCode", 200) < 300:
            return False
        self._api.take_webhook_response(response.get("body"))
        return True
