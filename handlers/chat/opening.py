"""Opening a game in a room that has none: write the game, then claim the room for it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from handlers.chat.errand import Errand
from handlers.messages import Room
from handlers.ports import Conflict, Unavailable
from handlers.service import games, rooms
from handlers.storage import chats
from handlers.storage.chats import GROUPS, POINTERS, Pointer
from handlers.storage.games import GAMES
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table import lobby, seats
from handlers.table.model import Table
from handlers.table.refusal import Refusal, Refused
from handlers.table.settings import Settings


async def open_lobby(errand: Errand) -> Stored[Table]:
    def seat_author(table: Table) -> Table:
        # An anonymous admin opens an empty lobby, and the first to join is its host.
        with suppress(Refused):
            table = lobby.join(table, errand.person)
        return lobby.add_computer(table) if table.room.private else table

    return await _open(errand, errand.room, seat_author)


async def open_rematch(errand: Errand, last: Table) -> Stored[Table]:
    if last.live:
        raise Refused(Refusal.NOT_OVER)
    host = errand.person.user
    seats.own_seat(last, host)
    return await _open(errand, last.room, lambda table: lobby.rematch(replace(table, host=host), last))


async def open_guided(errand: Errand, side: Literal["hunted", "creature"]) -> Stored[Table]:
    def begin(table: Table) -> Table:
        settings = Settings(language=table.settings.language, clock=0, level="easy")
        table = lobby.add_computer(lobby.join(replace(table, settings=settings, taught=()), errand.person))
        table = lobby.choose_creature(table, errand.person.user if side == "creature" else "computer")
        return lobby.begin(table, errand.services.new_seed(), errand.now())

    return await _open(errand, errand.room, begin)


async def _open(errand: Errand, room: Room, prepare: Callable[[Table], Table]) -> Stored[Table]:
    services, game_id, name = errand.services, errand.new_game_id, chats.room_name(room)
    for _ in range(ATTEMPTS):
        pointer = await POINTERS.read(services, name)
        last = await rooms.game_at(services, pointer.value)
        if last and last.value.id == game_id:
            return last
        if last and last.value.live:
            last = await games.amend(services, last, lambda table: _clear_away(table, errand.now()))
            if last.value.live:
                errand.notice(last.value)
                raise Refused(Refusal.BUSY)
            await errand.sync(last)
        with suppress(Conflict):
            earlier = await GAMES.read(services, game_id)
            if earlier.value is None:
                blank = await _blank(errand, room, last.value if last else None)
                stored = await games.save(services, prepare(blank), earlier.version)
            elif earlier.value.live:
                stored = Stored(earlier.value, earlier.version)
            else:
                raise Refused(Refusal.REPEATED)
            await POINTERS.write(services, name, Pointer(game_id), pointer.version)
            errand.language = stored.value.settings.language
            return stored
    raise Unavailable("contention")


def _clear_away(table: Table, now: float) -> Table:
    return seats.end(table, now) if table.live and not table.blocks_new_game(now) else table


async def _blank(errand: Errand, room: Room, last: Table | None) -> Table:
    if last and last.taught is None:
        settings = last.settings
    else:
        group = await GROUPS.get(errand.services, room.chat)
        first = Settings(language=errand.language, clock=0 if room.private else Settings().clock)
        settings = (group and group.settings) or first
    bot = await errand.services.telegram.username()
    return Table(
        id=errand.new_game_id,
        room=room,
        bot=bot,
        host=0,
        settings=settings,
        players=(),
        touched_at=errand.now(),
    )
