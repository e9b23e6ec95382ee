"""What is kept per chat: which game each topic has, and what the group remembers between games."""

import msgspec
from msgspec.structs import replace

from handlers.logs import log_bug
from handlers.ports import Services
from handlers.storage import games
from handlers.storage.repository import Damaged, Repository, Stored
from handlers.table.model import DAY, Person, Table
from handlers.table.refusal import Refused
from handlers.table.room import Room
from handlers.table.settings import Settings

KEPT_UNUSED = 400 * DAY


class Pointer(msgspec.Struct, frozen=True):
    game: str


class Group(msgspec.Struct, frozen=True):
    key: int
    """The chat's first id. Records use it, so they outlast an upgrade to a supergroup."""
    settings: Settings | None = None
    roster: tuple[int, ...] = ()
    """Who has finished a game here, the latest last."""
    waiting: tuple[Person, ...] = ()
    """Who asked to hear of the next lobby."""
    calling: tuple[Person, ...] = ()
    calling_for: str = ""
    """`calling` are being told of this game. A retry finds them here, and a later lobby does not."""
    moved_to: int = 0


POINTERS = Repository(Pointer, "room", "game", lambda _, now: now + KEPT_UNUSED)
GROUPS = Repository(Group, "chat", "group", lambda _, now: now + KEPT_UNUSED)


def room_name(room: Room) -> str:
    return f"{room.chat}#{room.topic}"


async def game_at(services: Services, pointer: Pointer | None) -> Stored[Table] | None:
    try:
        return await games.load(services, pointer.game) if pointer else None
    except Refused:
        return None
    except Damaged as error:
        # Nothing can be done with it, and it must not keep its room from the next game.
        log_bug(error)
        return None


async def current_game(services: Services, room: Room) -> Stored[Table] | None:
    """The room's latest game, finished or not."""
    return await game_at(services, await POINTERS.get(services, room_name(room)))


async def remember_settings(services: Services, chat: int, settings: Settings) -> None:
    await GROUPS.update(services, chat, lambda group: replace(group or Group(chat), settings=settings))


async def call_waiting(services: Services, chat: int, game_id: str) -> tuple[Person, ...]:
    """Hand the people who wait for a lobby to this one."""

    def call(group: Group | None) -> Group | None:
        if group is None or group.calling_for == game_id or not (group.waiting or group.calling):
            return None
        return replace(group, waiting=(), calling=group.waiting, calling_for=game_id)

    group = await GROUPS.update(services, chat, call)
    return group.calling if group and group.calling_for == game_id else ()


async def keep_waiting(services: Services, chat: int, game_id: str) -> None:
    """The lobby closed before they could be told of it."""

    def put_back(group: Group | None) -> Group | None:
        if group is None or group.calling_for != game_id:
            return None
        waiting = {person.user: person for person in (*group.calling, *group.waiting)}
        return replace(group, waiting=tuple(waiting.values()), calling=())

    await GROUPS.update(services, chat, put_back)


async def migrate(services: Services, old: int, new: int) -> Stored[Table] | None:
    """Follow a group that became a supergroup. Safe to repeat, and the game moves last so that it will be."""
    group = await GROUPS.get(services, old)
    if group and not group.moved_to:
        await GROUPS.update(services, new, lambda there: there or group)
        await GROUPS.update(services, old, lambda _: Group(group.key, moved_to=new))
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
