"""What is kept per chat: which games each topic has, and what the group remembers between games."""

from collections.abc import Callable, Container, Iterable

import msgspec
from msgspec.structs import replace

from handlers.messages import Room
from handlers.ports import Services
from handlers.storage import format_2
from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository
from handlers.table.model import DAY, KEPT_UNUSED
from handlers.table.seat import Person
from handlers.table.settings import Settings


class Pointer(msgspec.Struct, frozen=True):
    game: str
    """The room's latest game."""
    earlier: tuple[str, ...] = ()
    """The games that were still live there when it opened."""

    @property
    def games(self) -> tuple[str, ...]:
        return (*self.earlier, self.game)

    def joined_by(self, game_ids: Iterable[str]) -> "Pointer":
        return replace(self, earlier=(*self.earlier, *(one for one in game_ids if one not in self.games)))


class Group(msgspec.Struct, frozen=True):
    key: int
    """The chat's first id. Records use it, so they outlast an upgrade to a supergroup."""
    settings: Settings | None = None
    waiting: tuple[Person, ...] = ()
    """Who asked to hear of each lobby, until a game begins."""
    calling: tuple[Person, ...] = ()
    calling_for: str = ""
    """The latest lobby. `calling` are the people who were waiting when it opened."""
    moved_to: int = 0
    admins_open: bool = False
    """Only admins may open a table."""
    topics: tuple[int, ...] = ()
    """Every topic that has a live game, and some whose games have ended since a table was last opened."""
    greeting: int = 0
    """The message with which the bot greeted the group."""
    opening: tuple[tuple[int, float], ...] = ()
    """The topics in which a table was opened last, and when. Their rooms may not list it yet."""
    chosen_at: dict[str, float] = {}
    """When each setting was last chosen. An import can then tell a choice of the default from no choice."""
    asked_at: dict[int, float] = {}
    """For an import too: when each person last switched /nextgame on or off."""

    def chosen(self, names: Iterable[str], now: float) -> "Group":
        return replace(self, chosen_at=self.chosen_at | dict.fromkeys(names, now))

    def off_the_list(self, users: Container[int]) -> "Group":
        waiting = tuple(person for person in self.waiting if person.user not in users)
        calling = tuple(person for person in self.calling if person.user not in users)
        return replace(self, waiting=waiting, calling=calling)

    def forgetting(self, users: Container[int]) -> "Group":
        asked_at = {user: at for user, at in self.asked_at.items() if user not in users}
        return replace(self.off_the_list(users), asked_at=asked_at)


class Handled(msgspec.Struct, frozen=True):
    receipts: tuple[int, ...] = ()
    """Of the chat's latest commands, so that a second copy of one gets no second reply."""


POINTERS = Repository(Pointer, "room", "game", lambda _, now: now + KEPT_UNUSED, (ADDS_FIELDS,))
GROUPS = Repository(
    Group, "chat", "group", lambda _, now: now + KEPT_UNUSED, (ADDS_FIELDS, format_2.GROUP, ADDS_FIELDS)
)
HANDLED = Repository(Handled, "chat", "commands", lambda _, now: now + DAY)


def room_name(room: Room) -> str:
    return f"{room.chat}#{room.topic}"


async def choose_settings(services: Services, chat: int, first: Settings, **values: object) -> Group:
    """Set these for the chat's next games. If it has no settings yet, the others are those of `first`."""

    def edit(group: Group) -> Group:
        settings = replace(group.settings or first, **values)
        return replace(group, settings=settings).chosen(values, services.now())

    return await edit_group(services, chat, edit)


async def group_of(services: Services, chat: int) -> Group:
    return await GROUPS.get(services, chat) or Group(chat)


async def edit_group(services: Services, chat: int, edit: Callable[[Group], Group]) -> Group:
    return await GROUPS.update(services, chat, lambda group: edit(group or Group(chat))) or Group(chat)
