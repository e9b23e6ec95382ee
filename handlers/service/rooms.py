"""Finds the games in a room, and moves them when their group becomes a supergroup or loses its topics."""

import asyncio
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from handlers.limits import GUARD_DELAY
from handlers.messages import Room
from handlers.ports import Services, Unavailable
from handlers.service import games
from handlers.storage.chats import GROUPS, POINTERS, Group, Pointer, edit_group, group_of, room_name
from handlers.storage.repository import ATTEMPTS, NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused

MARKS = ascii_uppercase
"""A group has no more live tables than letters, since they all share one room if topics are switched off."""


class RoomGames(NamedTuple):
    found: list[Stored[Table]]
    """Finished or not, the oldest first."""
    damaged: list[str]

    @property
    def live(self) -> list[Stored[Table]]:
        return [stored for stored in self.found if stored.value.live]


async def games_at(services: Services, room: Room, pointer: Pointer | None) -> RoomGames:
    listed = await _load_all(services, pointer)
    return listed._replace(found=[stored for stored in listed.found if stored.value.room == room])


async def _load_all(services: Services, pointer: Pointer | None) -> RoomGames:
    damaged = []

    async def load(game_id: str) -> Stored[Table] | None:
        try:
            return await games.load(services, game_id)
        except Refused as refusal:
            if refusal.why is Denial.DAMAGED:
                damaged.append(game_id)
            return None

    loaded = await asyncio.gather(*map(load, pointer.games if pointer else ()))
    return RoomGames([stored for stored in loaded if stored], damaged)


async def games_in(services: Services, room: Room) -> RoomGames:
    return await games_at(services, room, await POINTERS.get(services, room_name(room)))


async def games_in_topics(services: Services, chat: int) -> list[Stored[Table]]:
    """The live games of a chat that are not in its main room."""
    group = await group_of(services, chat)
    found = await asyncio.gather(*(games_in(services, Room(chat, topic)) for topic in group.topics))
    return [stored for here in found for stored in here.live]


async def live_in_chat(services: Services, chat: int) -> list[Stored[Table]]:
    return [*(await games_in(services, Room(chat))).live, *await games_in_topics(services, chat)]


async def register_topic(services: Services, room: Room) -> None:
    """Before a table opens: refuse it if its group is full, and list its topic in place of the idle ones."""

    async def tables_in(topic: int) -> int:
        try:
            return len((await games_in(services, Room(room.chat, topic))).live)
        except NewerFormat:
            return 1

    topics = (0, *(await group_of(services, room.chat)).topics)
    if topics == (room.topic,):
        return
    tables = dict(zip(topics, await asyncio.gather(*map(tables_in, topics)), strict=True))
    if sum(tables.values()) >= len(MARKS):
        raise Refused(Denial.GROUP_FULL)

    def note(group: Group) -> Group:
        now = services.now()
        opening = {topic: at for topic, at in group.opening if at > now - GUARD_DELAY}
        opening |= {room.topic: now} if room.topic else {}
        in_use = (topic for topic in group.topics if tables.get(topic, 1) and topic not in opening)
        return replace(group, topics=(*in_use, *opening), opening=tuple(opening.items()))

    await edit_group(services, room.chat, note)


async def give_letters(services: Services, room: Room) -> None:
    """Give each table that has come to share a room its own letter. The first to hold a letter keeps it."""

    def marked(mark: str, table: Table) -> Table:
        return replace(table, mark=mark)

    # Others may be doing the same, so the room is read again until nothing is left to change.
    for _ in range(ATTEMPTS):
        listed = await _load_all(services, await POINTERS.get(services, room_name(room)))
        # A main room lists a game just before it moves there. A topic lists it even after it has left.
        live = [stored for stored in listed.live if stored.value.room == room or not room.topic]
        marks = [stored.value.mark for stored in live]
        lacking = [stored for n, stored in enumerate(live) if stored.value.mark in ("", *marks[:n])]
        changes = list(zip(lacking, (mark for mark in MARKS if mark not in marks), strict=False))
        if len(live) < 2 or not changes:
            return
        for stored, mark in changes:
            await games.amend(services, stored, partial(marked, mark))
            await services.queue.wake(stored.value.id, 1)
    raise Unavailable("contention")


async def lost_its_room(services: Services, table: Table) -> bool:
    """Whether another /new claimed this room first."""
    pointer = await POINTERS.get(services, room_name(table.room))
    return pointer is None or table.id not in pointer.games


async def move_games(services: Services, moving: list[Stored[Table]], chat: int) -> list[Stored[Table]]:
    """Move games to a chat's main room. The room lists them first, so that a retry still finds them."""
    game_ids, room = [stored.value.id for stored in moving], Room(chat)

    def enter(pointer: Pointer | None) -> Pointer:
        pointer = pointer or Pointer(game_ids[-1])
        return pointer.joined_by(game_ids)

    async def arrive(game_id: str) -> Stored[Table]:
        stored = await games.load(services, game_id)
        return await games.amend(services, stored, lambda t: t if t.room == room else replace(t, room=room))

    if moving:
        await POINTERS.update(services, room_name(room), enter)
        await give_letters(services, room)
    return await asyncio.gather(*map(arrive, game_ids))


async def move(services: Services, table: Table, to: Room) -> None:
    """Carry a game on in the supergroup that its group became, or in the main chat if its topic is gone."""
    if to.chat != table.room.chat:
        await migrate(services, table.room.chat, to.chat)
    await move_games(services, [await games.load(services, table.id)], to.chat)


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
    return [*changed, *await move_games(services, moving.found, new)]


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
        opening=early.opening,
        greeting=early.greeting,
    )
