"""Opening a game in a room that has none: write the game, then claim the room for it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from handlers.chat.finding import attach
from handlers.chat.request import Request
from handlers.chat.respond import update_chat
from handlers.delivery import damaged
from handlers.messages import Room
from handlers.ports import Conflict, Unavailable
from handlers.service import games, rooms
from handlers.storage import chats
from handlers.storage.chats import GROUPS, POINTERS, Pointer
from handlers.storage.games import GAMES
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table import lobby, seats
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings


async def open_lobby(request: Request) -> Stored[Table]:
    def seat_author(table: Table) -> Table:
        # An anonymous admin opens an empty lobby, and the first to join is its host.
        with suppress(Refused):
            table = lobby.join(table, request.person)
        return lobby.add_computer(table) if table.room.private else table

    return await _open(request, request.room, seat_author)


async def open_rematch(request: Request, last: Table) -> Stored[Table]:
    if last.live:
        raise Refused(Denial.NOT_OVER)
    host = request.person.user
    seats.own_seat(last, host)
    return await _open(request, last.room, lambda table: lobby.rematch(replace(table, host=host), last))


async def open_guided(request: Request, side: Literal["hunted", "creature"]) -> Stored[Table]:
    def begin(table: Table) -> Table:
        settings = Settings(
            language=request.chosen_language or table.settings.language, clock=0, level="easy"
        )
        table = lobby.add_computer(lobby.join(replace(table, settings=settings, taught=()), request.person))
        table = lobby.choose_creature(table, request.person.user if side == "creature" else "computer")
        return lobby.begin(table, request.services.new_seed(), request.now())

    return await _open(request, request.room, begin)


async def _open(request: Request, room: Room, prepare: Callable[[Table], Table]) -> Stored[Table]:
    services, game_id, name = request.services, request.new_game_id, chats.room_name(room)
    for _ in range(ATTEMPTS):
        pointer = await POINTERS.read(services, name)
        try:
            last = await rooms.game_at(services, pointer.value)
        except Refused:
            # A damaged game stays in the store for the operator, and gives up its room.
            assert pointer.value is not None
            await damaged.announce(services, pointer.value.game)
            last = None
        if last and last.value.id == game_id:
            return last
        if last and last.value.live:
            last = await games.amend(services, last, lambda table: _clear_away(table, request.now()))
            if last.value.live:
                attach(request, last.value)
                raise Refused(Denial.BUSY)
            await update_chat(request, last)
        with suppress(Conflict):
            earlier = await GAMES.read(services, game_id)
            if earlier.value is None:
                blank = await _blank(request, room, last.value if last else None)
                stored = await games.save(services, prepare(blank), earlier.version)
            elif earlier.value.live:
                stored = Stored(earlier.value, earlier.version)
            else:
                raise Refused(Denial.REPEATED)
            await POINTERS.write(services, name, Pointer(game_id), pointer.version)
            attach(request, stored.value)
            return stored
    raise Unavailable("contention")


def _clear_away(table: Table, now: float) -> Table:
    return seats.end(table, now) if table.live and not table.blocks_new_game(now) else table


async def _blank(request: Request, room: Room, last: Table | None) -> Table:
    if last and last.taught is None:
        settings = last.settings
    else:
        group = await GROUPS.get(request.services, room.chat)
        first = Settings(language=request.language, clock=0 if room.private else Settings().clock)
        settings = (group and group.settings) or first
    bot = await request.services.telegram.username()
    return Table(
        id=request.new_game_id,
        room=room,
        bot=bot,
        host=0,
        settings=settings,
        players=(),
        touched_at=request.now(),
    )
