"""What is kept per chat: which game each topic has, and what the group remembers between games."""

import msgspec
from msgspec.structs import replace

from handlers.messages import Room
from handlers.ports import Services
from handlers.storage.repository import Repository
from handlers.table.model import DAY, Person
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
    """Put people back on the waiting list, because their lobby closed before they could be told of it."""

    def put_back(group: Group | None) -> Group | None:
        if group is None or group.calling_for != game_id:
            return None
        waiting = {person.user: person for person in (*group.calling, *group.waiting)}
        return replace(group, waiting=tuple(waiting.values()), calling=())

    await GROUPS.update(services, chat, put_back)
