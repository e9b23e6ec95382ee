"""All that stands behind the page: the stand-in, and the real handlers on the playground's clock."""

import asyncio
import contextlib
import heapq
import math
import secrets
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import msgspec

from handlers import profile
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.catchup import wake
from handlers.chat import dispatch
from handlers.chat.incoming import updates
from handlers.logs import metrics
from handlers.ports import Services, Store
from local.playground.clock import Clock
from local.playground.webhook_sender import WebhookSender
from local.poll.savefile import SaveFile
from local.standin import BotApi, InProcessRequest, Json, Quirks

_RETRY_AFTER = 30
"""Seconds until a wake-up that failed comes again, as in the deployed queue."""


class Backend:
    """Gives the handlers one update or wake-up at a time. It is also their queue."""

    def __init__(self, api: BotApi, clock: Clock, store: Store, runner: asyncio.Runner) -> None:
        self._world, self._clock, self._run = api.world, clock, runner.run
        self._sender = WebhookSender(api, self._handle)
        self._wakeups: list[tuple[float, str]] = []
        """A heap of due times and game ids."""
        bot = make_bot(api.token, "http://stand-in", InProcessRequest(api))
        self._services = Services(
            store=store,
            queue=self,
            telegram=TelegramClient(bot),
            now=clock.now,
            new_seed=lambda: secrets.randbits(128),
            secret=secrets.token_hex(16),
        )
        self._run(profile.publish(bot))

    async def wake(self, game: str, delay: int) -> None:
        heapq.heappush(self._wakeups, (self._clock.now() + delay, game))

    def step(self) -> bool:
        """Do the next thing, if there is one. A skip stops at each wake-up, which so runs at its own time."""
        if self._clock.bot_down:
            return False
        # Only CloudWatch reads metrics.
        metrics.clear_metrics()
        if self._sender.deliver_next():
            return True
        wait = self._wakeups[0][0] - self._clock.now() if self._wakeups else math.inf
        if wait <= 0:
            _, game = heapq.heappop(self._wakeups)
            if not self._run(wake(self._services, game)):
                self._run(self.wake(game, _RETRY_AFTER))
            return True
        with self._world.lock:
            if not self._clock.to_skip:
                return False
            self._clock.advance(wait)
            self._world.touch()
        return True

    def _handle(self, raw: Json) -> bool:
        update = updates.parse(msgspec.json.encode(raw))
        return update is None or self._run(dispatch.handle(self._services, update))


@contextlib.contextmanager
def running_bot(clock: Clock) -> Iterator[BotApi]:
    """A stand-in whose queued updates reach the real handlers, in a thread of their own."""
    api = BotApi(f"8000000001:{secrets.token_urlsafe(26)}", clock.now, Quirks(rate_limit=True))
    stopped = threading.Event()

    def serve() -> None:
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.closing(SaveFile(Path(folder, "games.sqlite3"))) as store,
            asyncio.Runner() as runner,
        ):
            backend = Backend(api, clock, store, runner)
            while not stopped.is_set():
                if not backend.step():
                    with api.world.lock:
                        api.world.lock.wait_for(has_work, 0.2)

    def has_work() -> bool:
        return not clock.bot_down and bool(api.world.updates or clock.to_skip)

    thread = threading.Thread(target=serve, name="bot", daemon=True)
    thread.start()
    try:
        yield api
    finally:
        stopped.set()
        thread.join()
