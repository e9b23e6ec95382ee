"""Finding a game, seeing what it waits for, and getting it moving or ending it. No hand is ever shown."""

import asyncio
import itertools
import time
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import msgspec

import game
from handlers.delivery.record import DELIVERIES
from handlers.ports import Item, Key
from handlers.service import games
from handlers.storage.games import GAMES
from handlers.storage.repository import Damaged, NewerFormat
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Refused
from local.operator import ToolError
from local.operator.database import Database, is_expired, services_of
from local.operator.kinds import name_of, readable

FINISHED = ("over", "ended", "expired")
_READS_AT_ONCE = 10


class Seat(msgspec.Struct, frozen=True):
    name: str
    user: int | None
    presence: str


class DeliveryError(msgspec.Struct, frozen=True):
    at: datetime | None
    call: str
    trouble: str
    reason: str


class Overview(msgspec.Struct, frozen=True):
    """What anyone in the game's chat could know, and its last delivery error."""

    id: str
    stage: str
    """A table's stage, or `paused`, `damaged` or `newer` (written by a later release)."""
    chat: int | None = None
    title: str = ""
    """The group's name when the table was opened."""
    topic: int = 0
    table: str = ""
    """The letter that tells it from the chat's other tables."""
    round: int | None = None
    players: tuple[Seat, ...] = ()
    waiting_for: tuple[str, ...] = ()
    deadline: datetime | None = None
    last_active: datetime | None = None
    last_error: DeliveryError | None = None

    def has_player(self, wanted: str) -> bool:
        """By Telegram id, or by any part of a name."""
        wanted = plain(wanted).removeprefix("@")
        return any(wanted == str(seat.user) or wanted in plain(seat.name) for seat in self.players)

    def is_in_chat(self, wanted: str) -> bool:
        """By any part of the group's name, or by its id, with or without the minus sign or the -100."""
        wanted = plain(wanted)
        ids = (str(abs(self.chat)), str(self.chat).removeprefix("-100")) if self.chat else ()
        return wanted.lstrip("-\N{MINUS SIGN}\N{EN DASH}") in ids or wanted in plain(self.title)


def plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()


def overviews(items: Iterable[tuple[Key, Item]]) -> Iterator[Overview]:
    for key, item in items:
        if not is_expired(item):
            yield _overview(name_of(key), item)


async def find(database: Database, game_id: str) -> Overview:
    item = await database.get(GAMES.key(game_id))
    if item is None or is_expired(item):
        raise ToolError(f"There is no game {game_id!r} here. `not-alone games --all` lists them.")
    return _overview(game_id, item)


async def with_last_error(database: Database, overview: Overview) -> Overview:
    delivery = readable(DELIVERIES, await database.get(DELIVERIES.key(overview.id)))
    if delivery is None or (failure := delivery.last_error) is None:
        return overview
    error = DeliveryError(_moment(failure.at), failure.call, failure.trouble, failure.reason)
    return msgspec.structs.replace(overview, last_error=error)


def with_last_errors(
    database: Database, found: Iterable[Overview], loop: asyncio.Runner
) -> Iterator[Overview]:
    """Each game needs a read of its own, and from a distant table those are slow one at a time."""

    async def read(batch: list[Overview]) -> list[Overview]:
        return await asyncio.gather(*(with_last_error(database, each) for each in batch))

    remaining = iter(found)
    while batch := list(itertools.islice(remaining, _READS_AT_ONCE)):
        yield from loop.run(read(batch))


async def end(database: Database, game_id: str) -> None:
    """End the game as /end does. The bot tells the chat when it gets the wake-up."""
    services = services_of(database)
    try:
        stored = await games.load(services, game_id)
        await games.amend(services, stored, lambda table: seats.end(table, time.time()))
    except (Refused, NewerFormat):
        raise ToolError(f"Game {game_id} is not running, so there is nothing to end.") from None
    await database.wake(game_id, 0)


def _overview(game_id: str, item: Item) -> Overview:
    try:
        table = GAMES.decode(item)
    except Damaged:
        return Overview(game_id, "damaged")
    except NewerFormat:
        return Overview(game_id, "newer")
    players = tuple(Seat(each.name or "Computer", each.user, each.presence) for each in table.players)
    waiting = _awaited_seats(table)
    return Overview(
        game_id,
        "paused" if table.live and table.pause else table.stage,
        table.room.chat,
        table.title,
        table.room.topic,
        table.mark,
        table.state.round if table.state else None,
        players,
        tuple(players[seat].name for seat in waiting),
        _moment(min((table.deadline(turn) for turn in table.turns), default=0)),
        _moment(table.touched_at),
    )


def _awaited_seats(table: Table) -> tuple[int, ...]:
    """The host, to begin or resume. Otherwise as a spectator sees it, since a reaction can be a secret."""
    if table.stage == "lobby" or table.paused_by_host:
        host = table.seat_of(table.host)
        return () if host is None else (host,)
    return game.view(table.begun(), None).waiting if table.stage == "playing" else ()


def _moment(seconds: float) -> datetime | None:
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None
