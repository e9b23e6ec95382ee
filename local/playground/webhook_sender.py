"""Delivers the stand-in's updates to a webhook, and tries again as Telegram does."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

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
    """`webhook` takes an update, and says whether it is done with it."""

    def __init__(self, api: BotApi, webhook: Callable[[Json], bool]) -> None:
        self._api = api
        self._webhook = webhook
        self._queue: list[_Pending] = []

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

    def _next(self) -> _Pending | None:
        world = self._api.world
        with world.lock:
            now = world.clock()
            while world.updates:
                update = world.updates.popleft()
                if tap := update.get("callback_query"):
                    expires = world.taps[tap["id"]].at + TAP_LIFETIME
                else:
                    expires = (update.get("message") or update["my_chat_member"])["date"] + MESSAGE_LIFETIME
                self._queue.append(_Pending(update, now, expires))
            self._queue = [pending for pending in self._queue if pending.expires > now]
        heads: dict[tuple[str, int], _Pending] = {}
        for pending in self._queue:
            heads.setdefault(pending.line, pending)
        return next((pending for pending in heads.values() if pending.due <= now), None)

    def _accepted(self, update: Json) -> bool:
        try:
            return self._webhook(update)
        except Exception:
            _log.exception("The webhook crashed; the update will be delivered again.")
            return False
