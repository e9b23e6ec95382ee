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
class _Parcel:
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


class Courier:
    """While it is entered, a thread keeps calling `deliver_next`."""

    def __init__(self, api: BotApi, secret: str, webhook: Callable[[Event], Mapping[str, Any]]) -> None:
        self._api = api
        self._secret = secret
        self._webhook = webhook
        self._parcels: list[_Parcel] = []
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="courier", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        self._thread.join()

    @property
    def idle(self) -> bool:
        with self._api.world.lock:
            return not self._parcels and not self._api.world.updates

    def deliver_next(self) -> bool:
        """Try the oldest update that is due and first in its line, if there is one."""
        parcel = self._next()
        if parcel is None:
            return False
        if self._accepted(parcel.update):
            self._parcels.remove(parcel)
        else:
            pause = min(MAX_PAUSE, 2**parcel.failures) if parcel.failures else 0
            parcel.due, parcel.failures = self._api.world.clock() + pause, parcel.failures + 1
        return True

    def _run(self) -> None:
        world = self._api.world
        while not self._stopped:
            if not self.deliver_next():
                with world.lock:
                    world.lock.wait_for(lambda: world.updates, 0.2)

    def _next(self) -> _Parcel | None:
        world = self._api.world
        with world.lock:
            now = world.clock()
            while world.updates:
                update = world.updates.popleft()
                lifetime = TAP_LIFETIME if "callback_query" in update else MESSAGE_LIFETIME
                self._parcels.append(_Parcel(update, now, now + lifetime))
            self._parcels = [parcel for parcel in self._parcels if parcel.expires > now]
        heads: dict[tuple[str, int], _Parcel] = {}
        for parcel in self._parcels:
            heads.setdefault(parcel.line, parcel)
        return next((parcel for parcel in heads.values() if parcel.due <= now), None)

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
