"""What is kept about a person across chats, apart from their results: their language and running games."""

import msgspec
from msgspec.structs import replace

from handlers.i18n.languages import Language
from handlers.ports import Services
from handlers.storage.repository import Repository
from handlers.table.model import DAY, KEPT_UNUSED

MOST_GAMES = 20
"""/games reads each listed game, so the list is bounded. The oldest entry makes way."""


class Account(msgspec.Struct, frozen=True):
    language: Language | None = None
    """The language chosen with /language. Without one, the person's app decides."""
    games: tuple[str, ...] = ()
    """The lobbies and running games in which they sit, the latest last."""


def _expires(account: Account, now: float) -> float:
    """An empty account would keep nothing but the person's id."""
    return now + (DAY if account == Account() else KEPT_UNUSED)


ACCOUNTS = Repository(Account, "user", "account", _expires)


async def of(services: Services, user: int) -> Account:
    return await ACCOUNTS.get(services, user) or Account()


async def choose_language(services: Services, user: int, language: Language) -> Account:
    account = await ACCOUNTS.update(services, user, lambda old: replace(old or Account(), language=language))
    return account or Account()


async def add_game(services: Services, user: int, game_id: str) -> Account:
    def add(account: Account | None) -> Account:
        account = account or Account()
        others = (other for other in account.games if other != game_id)
        return replace(account, games=(*others, game_id)[-MOST_GAMES:])

    return await ACCOUNTS.update(services, user, add) or Account()


async def drop_game(services: Services, user: int, game_id: str) -> None:
    def drop(account: Account | None) -> Account | None:
        return account and replace(account, games=tuple(other for other in account.games if other != game_id))

    await ACCOUNTS.update(services, user, drop)


async def erase(services: Services, user: int) -> None:
    await ACCOUNTS.update(services, user, lambda account: account and Account())
