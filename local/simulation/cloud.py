"""Telegram's delivery, Lambda, DynamoDB and SQS at their worst, around the real handlers."""

import asyncio
import contextvars
import json
import random
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import TypeVar

from telegram.error import TimedOut

from handlers import catchup
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.chat import dispatch, updates
from handlers.limits import FUNCTION_TIMEOUT, TELEGRAM_TIMEOUT
from handlers.logs import metrics
from handlers.ports import Item, Key, Services, Unavailable
from handlers.storage.games import GAMES
from handlers.table.model import Table
from local.simulation.memory import MemoryStore
from local.simulation.virtual_time import now
from local.standin import BotApi, InProcessRequest, Json, People, Quirks
from local.standin.transports import ApiResponse

T = TypeVar("T")

TOKEN = "4242:simulated"
VISIBILITY_TIMEOUT = 30
TAP_LIFETIME = 150


class Killed(BaseException):
    """The function is gone. Every later call of its raises this too, so it can clean nothing up."""


@dataclass
class Invocation:
    update: Json | None
    began: float
    dead: bool = False
    faulted: bool = False
    """It was killed, or one of its calls was made to fail."""


@dataclass(frozen=True)
class Save:
    at: float
    by: Invocation
    table: Table


_running: contextvars.ContextVar[Invocation] = contextvars.ContextVar("invocation")


@dataclass
class Cloud:
    """Runs the handlers. It also acts as their store and queue, so that any of their calls can fail."""

    rng: random.Random
    store: MemoryStore
    quirks: Quirks
    fault_rate: float = 0
    """The chance of each kind of fault, at each call."""
    saves: list[Save] = field(default_factory=list)
    posted_by: dict[tuple[int, int], Invocation] = field(default_factory=dict)
    """By chat and message id."""
    faults: dict[str, int] = field(default_factory=dict)
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.api = BotApi(TOKEN, now, self.quirks)
        self.people = People(self.api)
        telegram = TelegramClient(
            make_bot(TOKEN, "http://stand-in", InProcessRequest(self.api, self._call_telegram))
        )
        self.services = Services(
            self, self, telegram, now, asyncio.sleep, lambda: self.rng.getrandbits(128), "secret"
        )

    @property
    def idle(self) -> bool:
        """No function runs, and no update or wake-up is on its way."""
        return not self._tasks

    def send(self, update: Json) -> None:
        self._spawn(self._deliver(update, self.rng.uniform(1, 20) if self._happens("late update") else 0.05))
        if self._happens("doubled update"):
            self._spawn(self._deliver(update, self.rng.uniform(0, 30)))

    async def get(self, key: Key) -> Item | None:
        return await self._aws(lambda: self.store.get(key))

    async def put(self, key: Key, item: Item) -> None:
        async def put() -> None:
            await self.store.put(key, item)
            if key.sk == GAMES.sk:
                self.saves.append(Save(now(), _running.get(), GAMES.decode(item)))

        await self._aws(put)

    async def wake(self, game: str, delay: int) -> None:
        async def enqueue() -> None:
            late = self.rng.uniform(1, 20) if self._happens("late wake-up") else self.rng.uniform(0.02, 0.2)
            self._spawn(self._wake_up(game, delay + late))
            if self._happens("doubled wake-up"):
                self._spawn(self._wake_up(game, delay + self.rng.uniform(0, 30)))

        await self._aws(enqueue)

    async def _deliver(self, update: Json, delay: float) -> None:
        parsed, sent_at = updates.parse(json.dumps(update).encode()), now()
        assert parsed is not None
        await asyncio.sleep(delay)
        pause = 0
        while not await self._invoke(update, dispatch.handle(self.services, parsed)):
            if parsed.callback_query and now() + pause > sent_at + TAP_LIFETIME:
                return
            await asyncio.sleep(pause)
            pause = max(2, 2 * pause)

    async def _wake_up(self, game: str, delay: float) -> None:
        await asyncio.sleep(delay)
        while not await self._invoke(None, catchup.wake(self.services, game)):
            await asyncio.sleep(VISIBILITY_TIMEOUT)

    async def _invoke(self, update: Json | None, work: Awaitable[bool]) -> bool:
        _running.set(Invocation(update, now()))
        done = False
        try:
            done = await work
        except* Killed:
            pass
        metrics.clear_metrics()
        return done

    async def _aws(self, call: Callable[[], Awaitable[T]]) -> T:
        await self._travel(0.003)
        if self._fails("AWS error"):
            raise Unavailable("injected")
        result = await call()
        await self._travel(0.003)
        if self._fails("AWS error after success"):
            raise Unavailable("injected")
        return result

    async def _call_telegram(
        self, method: str, params: Json, proceed: Callable[[], ApiResponse]
    ) -> ApiResponse:
        invocation = _running.get()

        def call() -> ApiResponse:
            status, body = proceed()
            if method == "sendMessage" and status == 200:
                self.posted_by[body["result"]["chat"]["id"], body["result"]["message_id"]] = invocation
            return status, body

        async def land_late() -> None:
            await asyncio.sleep(self.rng.uniform(TELEGRAM_TIMEOUT, 12))
            call()

        await self._travel(0.04)
        if self._fails("429"):
            wait = {"retry_after": self.rng.choice((1, 3, 8, 40))}
            return 429, {
                "ok": False,
                "error_code": 429,
                "description": "Too Many Requests",
                "parameters": wait,
            }
        if self._fails("Telegram error"):
            return 502, {"ok": False, "error_code": 502, "description": "Bad Gateway"}
        if self._fails("Telegram time-out, then success"):
            self._spawn(land_late())
            await self._travel(TELEGRAM_TIMEOUT / 2)
            raise TimedOut
        outcome = call()
        await self._travel(0.04)
        if self._fails("Telegram answer lost"):
            raise TimedOut
        return outcome

    async def _travel(self, latency: float) -> None:
        """Let one way of a call's round trip pass, during which the function may be killed."""
        invocation = _running.get()
        if not invocation.dead:
            await asyncio.sleep(latency * self.rng.uniform(0.5, 1.5))
        if invocation.dead or now() > invocation.began + FUNCTION_TIMEOUT or self._fails("kill", 0.25):
            invocation.dead = invocation.faulted = True
            raise Killed

    def _fails(self, fault: str, share: float = 1) -> bool:
        happened = self._happens(fault, share)
        _running.get().faulted |= happened
        return happened

    def _happens(self, fault: str, share: float = 5) -> bool:
        happened = self.rng.random() < self.fault_rate * share
        if happened:
            self.faults[fault] = self.faults.get(fault, 0) + 1
        return happened

    def _spawn(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
