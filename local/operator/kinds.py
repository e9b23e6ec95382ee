"""Every kind of record that the bot stores."""

from typing import Any, TypeVar

from handlers.delivery.load import LOADS
from handlers.delivery.rate import BUDGETS
from handlers.delivery.record import DELIVERIES
from handlers.ports import Item, Key
from handlers.service.daily_limit import OPENED
from handlers.storage.accounts import ACCOUNTS
from handlers.storage.chats import GROUPS, HANDLED, POINTERS
from handlers.storage.games import GAMES
from handlers.storage.records import CLUBS, RECORDS
from handlers.storage.repository import Damaged, NewerFormat, Repository

T = TypeVar("T")

KINDS: dict[str, Repository[Any]] = {
    kind.sk: kind
    for kind in (
        GAMES,
        DELIVERIES,
        POINTERS,
        GROUPS,
        CLUBS,
        HANDLED,
        BUDGETS,
        LOADS,
        ACCOUNTS,
        RECORDS,
        OPENED,
    )
}
"""By sort key."""


def readable(kind: Repository[T], item: Item | None) -> T | None:
    """The record in the item, unless that is missing, damaged or of a later release."""
    try:
        return kind.decode(item) if item else None
    except (Damaged, NewerFormat):
        return None


def name_of(key: Key) -> str:
    """The id of the game, the chat or the person."""
    return key.pk.partition("#")[2]
