"""Runs updates and wake-ups side by side on one event loop, each as a Lambda invocation would run."""

import asyncio
import secrets
import signal
import time
from collections.abc import Coroutine
from contextlib import aclosing, closing, suppress
from pathlib import Path
from typing import NoReturn
from weakref import WeakValueDictionary

import typer

from handlers import config
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.catchup import wake
from handlers.chat import dispatch
from handlers.chat.incoming.updates import Update
from handlers.limits import FUNCTION_TIMEOUT, RETRY_WAKE_UP
from handlers.logs import log_bug, logger, metrics
from handlers.ports import Services, Unavailable
from handlers.register import publish_menus
from local.poll import CannotPoll
from local.poll.connections import Connections
from local.poll.feed import Feed, wait_at_most
from local.poll.locks import only_poll
from local.poll.savefile import QueuedWakeUp, SaveFile, UnusableFile

_UPDATE_PAUSES = (1, 2, 4, 8, 15, 30, 0)
"""The wait after each failed try. Then the update is dropped, so that later ones can be confirmed."""
_UPDATES_AT_ONCE, _WAKEUPS_AT_ONCE = 40, 20
_QUEUE_INTERVAL = 0.1
"""How often the queue is read. Other processes add to it too, such as `not-alone games --nudge`."""
_SWEEP_INTERVAL = 300
_MOST_TRIES = 10
"""As in the deployed queue."""


def serve(token: str, path: Path, take_over: bool) -> None:
    try:
        with only_poll(token, path), closing(SaveFile(path)) as saved, suppress(KeyboardInterrupt):
            # The runner turns Ctrl-C into a cancellation. A service manager's SIGTERM should do the same.
            signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
            signal.signal(signal.SIGINT, signal.default_int_handler)
            asyncio.run(_serve(token, path, saved, take_over))
    except (UnusableFile, config.ConfigError) as reason:
        raise CannotPoll(reason) from None


async def _serve(token: str, path: Path, saved: SaveFile, take_over: bool) -> None:
    bot = make_bot(token, config.api_url(), Connections())
    async with bot.request, aclosing(Feed(token)) as feed:
        services = Services(
            store=saved,
            queue=saved,
            telegram=TelegramClient(bot),
            now=time.time,
            new_seed=lambda: secrets.randbits(128),
            secret=config.webhook_secret(token),
            allowed_chats=config.allowed_chats(),
            games_per_day=config.games_per_day(),
            unheard_until=feed.unheard_until,
        )
        username = await feed.claim(take_over)
        typer.echo(f"@{username} is running. Games are saved in {path}. Ctrl-C stops it.")
        typer.echo(f"Add it to a group: https://t.me/{username}?startgroup=true")
        menus = asyncio.create_task(publish_menus(bot))
        try:
            await Server(services, saved, feed).run()
        finally:
            menus.cancel()


class Server:
    def __init__(self, services: Services, saved: SaveFile, feed: Feed) -> None:
        self._services, self._saved, self._feed = services, saved, feed
        self._work: set[asyncio.Task[None]] = set()
        self._lanes: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(_UPDATES_AT_ONCE)
        self._waking: set[int] = set()
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        """Serve until cancelled or unable to go on, and then finish the work in hand."""
        loops = [asyncio.create_task(loop) for loop in (self._take_updates(), self._take_wakeups())]
        try:
            await next(asyncio.as_completed(loops))
        finally:
            self._stopping.set()
            # An HTTP call that is just ending can swallow a cancellation, so it is repeated.
            while running := [loop for loop in loops if loop.cancel()]:
                await asyncio.wait(running, timeout=_QUEUE_INTERVAL)
            # Stopping halfway is safe, but it would leave the chat behind until the next start.
            await asyncio.gather(*self._work, *loops, return_exceptions=True)

    async def _take_updates(self) -> NoReturn:
        while True:
            for update in await self._feed.fetch():
                self._start(self._handle(update))

    async def _take_wakeups(self) -> NoReturn:
        sweep_at = time.monotonic()
        while not self._saved.failure:
            with suppress(Unavailable):
                if time.monotonic() >= sweep_at:
                    sweep_at = time.monotonic() + _SWEEP_INTERVAL
                    self._saved.sweep()
                for wakeup in self._saved.due(_WAKEUPS_AT_ONCE):
                    if wakeup.id not in self._waking:
                        self._waking.add(wakeup.id)
                        self._start(self._wake(wakeup))
            await asyncio.sleep(_QUEUE_INTERVAL)
        raise CannotPoll(f"Could not save the games: {self._saved.failure}. Fix that and start again.")

    def _start(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._work.add(task)
        task.add_done_callback(self._work.discard)

    async def _handle(self, update: Update) -> None:
        """An update that is not done when the server stops stays with Telegram for the next start."""
        async with self._lanes.setdefault(_lane(update), asyncio.Lock()):
            for pause in _UPDATE_PAUSES:
                async with self._slots:
                    if self._stopping.is_set():
                        return
                    handled = await _invoke(dispatch.handle(self._services, update))
                if self._saved.failure:
                    return
                if handled:
                    break
                await wait_at_most(pause, self._stopping)
            else:
                logger.error("gave up on an update", update_id=update.update_id)
            self._feed.done(update)

    async def _wake(self, wakeup: QueuedWakeUp) -> None:
        with suppress(Unavailable):
            if await _invoke(wake(self._services, wakeup.game)):
                self._saved.finish(wakeup)
            elif wakeup.tries + 1 < _MOST_TRIES:
                self._saved.postpone(wakeup, RETRY_WAKE_UP)
            else:
                logger.error("gave up on a wake-up", game_id=wakeup.game)
                self._saved.finish(wakeup)
        self._waking.remove(wakeup.id)


def _lane(update: Update) -> tuple[str, int]:
    """Updates in one lane run in order. As with a webhook, that is a person's taps or a chat's messages."""
    if update.callback_query:
        return "person", update.callback_query.sender.id
    event = update.message or update.my_chat_member
    return "chat", event.chat.id if event else 0


async def _invoke(handler: Coroutine[object, object, bool]) -> bool:
    """Whether the work is done. It gets a Lambda's time and no more, because leases count on that."""
    try:
        async with asyncio.timeout(FUNCTION_TIMEOUT):
            return await handler
    except Exception as crash:
        log_bug(crash)
        return False
    finally:
        # Only CloudWatch reads metrics.
        metrics.clear_metrics()
