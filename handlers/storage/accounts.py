"""What is kept about a person across chats, apart from their results: language, running games and lessons."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from handlers.i18n.languages import Language
from handlers.ports import Services
from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository, joined
from handlers.table.model import DAY, KEPT_UNUSED


class Account(msgspec.Struct, frozen=True):
    language: Language | None = None
    """The language chosen with /language. Without one, the person's app decides."""
    games: tuple[str, ...] = ()
    """The lobbies and running games in which they sit, the latest last."""
    taught: tuple[str, ...] = ()
    """The lessons that a newcomer has had, or turned off, at tables that they have since left."""


def _expires(account: Account, now: float) -> float:
    """An empty account would keep nothing but the person's id."""
    return now + (DAY if account == Account() else KEPT_UNUSED)


ACCOUNTS = Repository(Account, "user", "account", _expires, (ADDS_FIELDS,))


async def choose_language(services: Services, user: int, language: Language) -> None:
    await ACCOUNTS.edit(services, user, lambda old: replace(old, language=language))


async def add_game(services: Services, user: int, game_id: str) -> Account:
    return await ACCOUNTS.edit(services, user, lambda old: replace(old, games=joined(old.games, [game_id])))


async def drop_games(services: Services, user: int, game_ids: Collection[str]) -> None:
    def drop(old: Account) -> Account:
        return replace(old, games=tuple(game for game in old.games if game not in game_ids))

    await ACCOUNTS.edit(services, user, drop)


async def add_lessons(services: Services, user: int, lessons: Collection[str]) -> None:
    await ACCOUNTS.edit(services, user, lambda old: replace(old, taught=joined(old.taught, lessons)))


async def erase(services: Services, user: int) -> None:
    """Their running games stay listed, because they keep their seats."""
    await ACCOUNTS.edit(services, user, lambda old: Account(games=old.games))
