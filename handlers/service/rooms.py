"""Finds the game in a room, and moves it when its group becomes a supergroup."""

from contextlib import suppress

from msgspec.structs import replace

from handlers.messages import Room
from handlers.ports import Services
from handlers.service import games
from handlers.storage.chats import GROUPS, POINTERS, Group, Pointer, room_name
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused


async def game_at(services: Services, pointer: Pointer | None) -> Stored[Table] | None:
    """None if there is no game or it has expired. A damaged game is refused."""
    try:
        return await games.load(services, pointer.game) if pointer else None
    except Refused as refusal:
        if refusal.why is Denial.GONE:
            return None
        raise


async def current_game(services: Services, room: Room) -> Stored[Table] | None:
    """The room's latest game, finished or not."""
    return await game_at(services, await POINTERS.get(services, room_name(room)))


async def migrate(services: Services, old: int, new: int) -> Stored[Table] | None:
    """Follow a group that became a supergroup. Safe to repeat, and the game moves last so that it will be."""
    group = await GROUPS.get(services, old)
    if group and not group.moved_to:
        await GROUPS.update(services, new, lambda there: there or group)
        await GROUPS.update(services, old, lambda _: Group(group.key, moved_to=new))
    stored = None
    with suppress(Refused):
        stored = await current_game(services, Room(old))
    if stored is None:
        return None
    pointer = Pointer(stored.value.id)
    await POINTERS.update(services, room_name(Room(new)), lambda there: there or pointer)
    return await move_game(services, stored, new)


async def move_game(services: Services, stored: Stored[Table], chat: int) -> Stored[Table]:
    def move(table: Table) -> Table:
        return table if table.room.chat == chat else replace(table, room=Room(chat))

    return await games.amend(services, stored, move)


async def move(services: Services, table: Table, to: Room) -> None:
    """Carry a game on in the supergroup that its group became, or in the main chat if its topic is gone."""
    if to.chat != table.room.chat:
        await migrate(services, table.room.chat, to.chat)
    else:
        there = await current_game(services, to)
        if there is None or not there.value.live:
            await POINTERS.update(services, room_name(to), lambda _: Pointer(table.id))
    stored = await games.load(services, table.id)
    await games.amend(services, stored, lambda table: table if table.room == to else replace(table, room=to))
