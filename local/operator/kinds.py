"""Every kind of record that the bot stores."""

from typing import Any

from handlers.delivery.load import LOADS
from handlers.delivery.rate import BUDGETS
from handlers.delivery.record import DELIVERIES
from handlers.service.daily_limit import OPENED
from handlers.storage.accounts import ACCOUNTS
from handlers.storage.chats import GROUPS, HANDLED, POINTERS
from handlers.storage.games import GAMES
from handlers.storage.records import CLUBS, RECORDS
from handlers.storage.repository import Repository

_ALL: tuple[Repository[Any], ...] = (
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
KINDS = {kind.sk: kind for kind in _ALL}
"""By sort key."""
