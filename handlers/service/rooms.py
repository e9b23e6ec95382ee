"""Finds the games in a room, and moves them when their group becomes a supergroup or loses its topics."""

from typing import NamedTuple

from msgspec.structs import replace

from handlers.messages import Room
from handlers.ports import Services
from handlers.service import games
from handlers.storage.chats import GROUPS, POINTERS, Group, Pointer, edit_group, room_name
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused


class RoomGames(NamedTuple):
    found: list[Stored[Table]]
    """Finished or not, the oldest first."""
    damaged: list[str]

    @property
    def live(self) -> list[Stored[Table]]:
        return [stored for stored in self.found if stored.value.live]


async def games_at(services: Services, room: Room, pointer: Pointer | None) -> RoomGames:
    result = RoomGames([], [])
    for game_id in pointer.games if pointer else ():
        try:
            stored = await games.load(services, game_id)
        except Refused as refusal:
            result.damaged.extend([game_id] if refusal.why is Denial.DAMAGED else [])
        else:
            result.found.extend([stored] if stored.value.room == room else [])
    return result


async def games_in(services: Services, room: Room) -> RoomGames:
    return await games_at(services, room, await POINTERS.get(services, room_name(room)))


async def games_in_topics(services: Services, chat: int) -> list[Stored[Table]]:
    """The live games of a chat that are not in its main room."""
    group = await GROUPS.get(services, chat) or Group(chat)
    return [stored for topic in group.topics for stored in (await games_in(services, Room(chat, topic))).live]


async def lost_its_room(services: Services, table: Table) -> bool:
    """Whether another /new claimed this room first."""
    pointer = await POINTERS.get(services, room_name(table.room))
    return pointer is None or table.id not in pointer.games


async def move_game(services: Services, stored: Stored[Table], chat: int) -> Stored[Table]:
    """Move a game to a chat's main room. The room lists it first, so that a retry still finds it."""
    game_id, room = stored.value.id, Room(chat)

    def enter(pointer: Pointer | None) -> Pointer:
        if pointer is None or game_id in pointer.games:
            return pointer or Pointer(game_id)
        return replace(pointer, earlier=(*pointer.earlier, game_id))

    await POINTERS.update(services, room_name(room), enter)
    return await games.amend(
        services, stored, lambda table: table if table.room == room else replace(table, room=room)
    )


async def move(services: Services, table: Table, to: Room) -> None:
    """Carry a game on in the supergroup that its group became, or in the main chat if its topic is gone."""
    if to.chat != table.room.chat:
        await migrate(services, table.room.chat, to.chat)
    await move_game(services, await games.load(services, table.id), to.chat)


async def migrate(services: Services, old: int, new: int) -> list[Stored[Table]]:
    """Follow a group that became a supergroup, and return the games that changed. Safe to repeat.

    Commands can reach the supergroup before the news does. What they did there is merged in.
    """
    moving = await games_in(services, Room(old))
    group = await GROUPS.get(services, old)
    changed = []
    if moving.live or (group and not group.moved_to):
        arrived = {stored.value.id for stored in moving.found}
        early = [
            stored for stored in (await games_in(services, Room(new))).live if stored.value.id not in arrived
        ]
        for stored in early:
            changed.append(
                await games.amend(services, stored, lambda t: _merge_lobby(t, moving, group, services.now()))
            )
    if group and not group.moved_to:
        await edit_group(services, new, lambda there: _merge_group(group, there))
        await GROUPS.update(services, old, lambda _: Group(group.key, moved_to=new))
    return [*changed, *[await move_game(services, stored, new) for stored in moving.found]]


def _merge_lobby(table: Table, moving: RoomGames, group: Group | None, now: float) -> Table:
    """Fix a lobby that opened before the news: close it if a game is moving in, or give it the settings."""
    if table.stage != "lobby" or table.mark:
        return table
    if moving.live:
        return seats.end(table, now)
    return replace(table, settings=group.settings) if group and group.settings else table


def _merge_group(old: Group, early: Group) -> Group:
    waiting = {person.user: person for person in (*old.waiting, *early.waiting)}
    return replace(
        old,
        settings=old.settings or early.settings,
        waiting=tuple(waiting.values()),
        admins_open=old.admins_open or early.admins_open,
        topics=early.topics,
        greeting=early.greeting,
    )
