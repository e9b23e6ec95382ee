"""Telegram's delivery, Lambda, DynamoDB and SQS at their worst, around the real handlers."""

import asyncio
import contextvars
import json
import math
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeVar

from telegram.error import TimedOut

from dev.simulation.memory import MemoryStore
from dev.simulation.virtual_time import now
from handlers import catchup
from handlers.adapters.botapi import TelegramClient, make_bot, note_sent
from handlers.chat import dispatch
from handlers.chat.incoming import updates
from handlers.limits import FUNCTION_TIMEOUT, RETRY_WAKE_UP, TELEGRAM_TIMEOUT
from handlers.logs import metrics
from handlers.ports import Item, Key, Services, Unavailable
from handlers.storage.games import GAMES
from handlers.table.model import Table
from local.standin import BotApi, InProcessRequest, Json, People, Quirks
from local.standin.transports import ApiResponse, Proceed
from local.standin.wire import ApiError, bad_request

T = TypeVar("T")

TOKEN = "4242:simulated"
MOST_RECEIVES = 10
TAP_LIFETIME = 150
LONGEST_RETRY_PAUSE = 64


class Killed(BaseException):
    """The function is gone. Every later call of its raises this too, so it can clean nothing up."""


@dataclass
class Invocation:
    update: Json | None
    began: float
    game: str = ""
    dead: bool = False
    faulted: bool = False
    """It was killed, or one of its calls was made to fail."""


@dataclass(frozen=True)
class Save:
    at: float
    by: Invocation
    table: Table


@dataclass
class Delay:
    """An update that the bot did not take at the first try."""

    update: Json
    first_failed: float
    last_failed: float
    taken: float = math.inf
    """When the bot began the try that worked. It stays infinite for a tap that expired."""


Service = Literal["Telegram", "DynamoDB", "edits", "webhook", "Lambda", "poll"]
"""Without `Lambda` every invocation fails. Without `poll` updates and wake-ups wait until it starts again."""


def made_up_error(rng: random.Random) -> str:
    """An error text that is in no list of the bot's, or one that other bots have reported."""
    unheard_of = "_".join(rng.sample(("PEER", "CHAT", "SLOT", "FROZEN", "INVALID", "GUEST", "LOCKED"), 3))
    return rng.choice((unheard_of, unheard_of, "CHAT_RESTRICTED", "have no rights to send a message"))


_running: contextvars.ContextVar[Invocation] = contextvars.ContextVar("invocation")


@dataclass
class Cloud:
    """Runs the handlers. It also acts as their store and queue, so that any of their calls can fail."""

    rng: random.Random
    store: MemoryStore
    quirks: Quirks
    fault_rate: float = 0
    """The chance of each kind of fault, at each call."""
    saves: dict[str, list[Save]] = field(default_factory=dict)
    """By game id."""
    posted_by: dict[tuple[int, int], Invocation] = field(default_factory=dict)
    """By chat and message id."""
    game_behind: dict[int, str] = field(default_factory=dict)
    """By the id of a call: the game that its function had last read or written."""
    refused: set[int] = field(default_factory=set)
    """The keys of the messages that Telegram refused to edit or delete."""
    cut_offs: int = 0
    """How many outages and mutes are going on."""
    was_cut_off: bool = False
    """Whether an outage or a mute has ended since the chat last caught up."""
    delays: list[Delay] = field(default_factory=list)
    outages: list[tuple[Service, float, float]] = field(default_factory=list)
    """Each with its start and its end."""
    impatient: list[Invocation] = field(default_factory=list)
    """Those that ran out of time, or gave up on a call that Telegram then made, with no fault to blame."""
    faults: Counter[str] = field(default_factory=Counter)
    _saved: asyncio.Event = field(default_factory=asyncio.Event)
    _tasks: set[asyncio.Task[object]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.api = BotApi(TOKEN, now, self.quirks)
        self.people = People(self.api)
        telegram = TelegramClient(
            make_bot(TOKEN, "http://stand-in", InProcessRequest(self.api, self._call_telegram))
        )
        self.services = Services(
            self,
            self,
            telegram,
            now,
            lambda: self.rng.getrandbits(128),
            "secret",
            unheard_until=self._started_at,
        )

    @property
    def idle(self) -> bool:
        """No function runs, and no update or wake-up is on its way."""
        return not self._tasks

    def send(self, update: Json) -> None:
        self._spawn(self._deliver(update, self.rng.uniform(1, 20) if self._happens("late update") else 0.05))
        if self._happens("doubled update"):
            self._spawn(self._deliver(update, self.rng.uniform(0, 30)))

    async def next_save(self) -> None:
        self._saved.clear()
        await self._saved.wait()

    async def outage(self, service: Service, seconds: float) -> None:
        """Fail every call to the service for this long. People go on tapping meanwhile."""
        self.outages.append((service, now(), now() + seconds))
        await asyncio.sleep(seconds)

    async def get(self, key: Key) -> Item | None:
        _note_game(key)
        return await self._aws("DynamoDB", lambda: self.store.get(key))

    async def put(self, key: Key, item: Item) -> None:
        _note_game(key)

        async def put() -> None:
            await self.store.put(key, item)
            if key.sk == GAMES.sk:
                table = GAMES.decode(item)
                self.saves.setdefault(table.id, []).append(Save(now(), _running.get(), table))
                self._saved.set()

        await self._aws("DynamoDB", put)

    async def wake(self, game: str, delay: int) -> None:
        async def enqueue() -> None:
            late = self.rng.uniform(1, 20) if self._happens("late wake-up") else self.rng.uniform(0.02, 0.2)
            self._spawn(self._wake_up(game, delay + late))
            if self._happens("doubled wake-up"):
                self._spawn(self._wake_up(game, delay + self.rng.uniform(0, 30)))

        await self._aws("SQS", enqueue)

    async def _deliver(self, update: Json, delay: float) -> None:
        parsed, sent_at = updates.parse(json.dumps(update).encode()), now()
        assert parsed is not None
        await asyncio.sleep(delay)
        pause, late = 0, None
        while not (parsed.callback_query and now() > sent_at + TAP_LIFETIME):
            began, restart = now(), self._end_of("poll")
            if not (restart or self._end_of("webhook")) and await self._invoke(
                update, partial(dispatch.handle, self.services, parsed)
            ):
                if late:
                    late.taken = began
                return
            if late is None:
                self.delays.append(late := Delay(update, now(), now()))
            late.last_failed = now()
            if restart := self._end_of("poll"):
                await asyncio.sleep(restart - now() + 0.5)  # The wake-ups that are overdue come first.
            else:
                self.api.world.webhook.last_error = (int(now()), "Wrong response from the webhook")
                await asyncio.sleep(pause)
                pause = min(max(2, 2 * pause), LONGEST_RETRY_PAUSE)

    async def _wake_up(self, game: str, delay: float) -> None:
        await asyncio.sleep(delay)
        for _ in range(MOST_RECEIVES):
            if await self._invoke(None, partial(catchup.wake, self.services, game)):
                return
            restart = self._end_of("poll")
            await asyncio.sleep(restart - now() + 0.01 if restart else RETRY_WAKE_UP)
        self.faults["dead letter"] += 1

    async def _invoke(self, update: Json | None, work: Callable[[], Awaitable[bool]]) -> bool:
        _running.set(Invocation(update, now()))
        done = False
        try:
            done = await work()
        except* Killed:
            pass
        metrics.clear_metrics()
        return done

    async def _aws(self, service: Service | Literal["SQS"], call: Callable[[], Awaitable[T]]) -> T:
        await self._travel(0.003)
        if self._is_down(service) or self._fails("AWS error"):
            raise Unavailable("injected")
        result = await call()
        await self._travel(0.003)
        if self._fails("AWS error after success"):
            raise Unavailable("injected")
        return result

    async def _call_telegram(self, method: str, params: Json, proceed: Proceed) -> ApiResponse:
        invocation = _running.get()
        game_id = invocation.game  # By the time a late call lands, its function may be at another game.

        async def call(delay: float = 0) -> ApiResponse:
            await asyncio.sleep(delay)
            status, body = await proceed()
            if game_id:
                self.game_behind[id(self.api.calls[-1])] = game_id
            if method in ("sendMessage", "sendPhoto") and status == 200:
                self.posted_by[body["result"]["chat"]["id"], body["result"]["message_id"]] = invocation
            if status == 400:
                self._note_refusal(params)
            return status, body

        note_sent()
        await self._travel(0.04)
        is_edit = method.startswith("editMessage")
        if self._is_down("Telegram") or (is_edit and self._is_down("edits")) or self._fails("Telegram error"):
            return _refusal(ApiError(502, "Bad Gateway"))
        if self._fails("made-up error text", 0.25):
            self._note_refusal(params)
            return _refusal(bad_request(made_up_error(self.rng)))
        if self._fails("Telegram time-out, then success"):
            self._spawn(call(self.rng.uniform(TELEGRAM_TIMEOUT, 2 * TELEGRAM_TIMEOUT)))
            await asyncio.sleep(TELEGRAM_TIMEOUT)
            await self._travel(0)
            raise TimedOut
        if method.startswith(("send", "edit")):
            if self._happens("held call", 1):
                self.api.fail_next(method, retry_after=self.rng.randint(1, 8), when=params.__eq__)
            elif self._fails("429", 0.5):
                self.api.fail_next(method, retry_after=self.rng.choice((9, 40)), when=params.__eq__)
        serving = self._spawn(call())
        await asyncio.wait([serving], timeout=TELEGRAM_TIMEOUT)
        if not serving.done():
            self.impatient.append(invocation)
            raise TimedOut
        await self._travel(0.04)
        if self._fails("Telegram answer lost"):
            raise TimedOut
        return serving.result()

    async def _travel(self, latency: float) -> None:
        """Let one way of a call's round trip pass, during which the function may be killed."""
        invocation = _running.get()
        if not invocation.dead:
            await asyncio.sleep(latency * self.rng.uniform(0.5, 1.5))
        is_late = now() > invocation.began + FUNCTION_TIMEOUT
        if is_late and not invocation.faulted:
            self.impatient.append(invocation)
        is_stopped = self._end_of("Lambda") or self._started_at() > invocation.began
        if invocation.dead or is_late or is_stopped or self._fails("kill", 0.25):
            invocation.dead = invocation.faulted = True
            raise Killed

    def _end_of(self, service: str) -> float:
        """When the service's present outage ends, or 0 if it is up."""
        return max((end for down, _, end in self.outages if down == service and end > now()), default=0)

    def _started_at(self) -> float:
        return max((end for down, _, end in self.outages if down == "poll"), default=0)

    def _note_refusal(self, params: Json) -> None:
        if chat := self.api.world.chats.get(params.get("chat_id", 0)):
            whisper = chat.ephemeral(params.get("receiver_user_id", 0), params.get("ephemeral_message_id", 0))
            if message := whisper or chat.public(params.get("message_id")):
                self.refused.add(message.key)

    def _is_down(self, service: str) -> bool:
        is_down = bool(self._end_of(service))
        _running.get().faulted |= is_down
        return is_down

    def _fails(self, fault: str, share: float = 1) -> bool:
        happened = self._happens(fault, share)
        _running.get().faulted |= happened
        return happened

    def _happens(self, fault: str, share: float = 5) -> bool:
        happened = self.rng.random() < self.fault_rate * share
        if happened:
            self.faults[fault] += 1
        return happened

    def _spawn(self, work: Coroutine[object, object, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _note_game(key: Key) -> None:
    kind, _, name = key.pk.partition("#")
    if kind == "game":
        _running.get().game = name


def _refusal(error: ApiError) -> ApiResponse:
    return error.status, error.body
