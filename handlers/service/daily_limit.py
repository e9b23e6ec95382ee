"""The limit on games opened in a day, for the bot and for one person. It bounds the operator's bill.

Only opening a game comes here, so running games go on whatever the counts are.
"""

import hmac
from functools import partial
from typing import NamedTuple

import msgspec

from handlers.logs import count, logger
from handlers.ports import Services, Unavailable
from handlers.storage.repository import Repository
from handlers.table import receipts
from handlers.table.model import DAY
from handlers.table.refusal import Denial, Refused

LEAST_FOR_A_PERSON = 20
"""A person may open a tenth of the bot's games, or this many: on a small bot one host may open them all."""


class Opened(msgspec.Struct, frozen=True):
    day: int = 0
    """Days since 1970, in UTC."""
    games: int = 0
    counted: receipts.Receipts = ()
    """The latest updates that were counted, so that a second copy of one is not."""


# The hour after midnight is for second copies of the day's last updates.
OPENED = Repository(Opened, "limit", "opened", lambda opened, _: (opened.day + 1) * DAY + 3600)


class _Limit(NamedTuple):
    name: str
    most: int
    denial: Denial


async def reached(services: Services, opener: int, receipt: int) -> Denial | None:
    """Why this update could not open a game. `opener` is a person, or a chat for its anonymous admins."""
    for limit in _limits(services, opener):
        opened = _today(services, await OPENED.get_or_new(services, limit.name))
        if opened.games >= limit.most and not receipts.holds(opened.counted, receipt):
            return limit.denial
    return None


async def require_below_limit(services: Services, opener: int, receipt: int) -> None:
    if denial := await reached(services, opener, receipt):
        raise _alarmed(denial)


async def count_game(services: Services, opener: int, receipt: int) -> None:
    """Count the game that this update is about to open, or refuse it. Safe to repeat."""

    def add(limit: _Limit, stored: Opened) -> Opened:
        opened = _today(services, stored)
        if receipts.holds(opened.counted, receipt):
            return stored
        if opened.games >= limit.most:
            raise _alarmed(limit.denial)
        try:
            counted = receipts.added(opened.counted, receipt, services.now())
        except Refused:
            # Thousands of games have opened within minutes. Telegram will bring this update again.
            raise Unavailable("contention") from None
        return Opened(opened.day, opened.games + 1, counted)

    await require_below_limit(services, opener, receipt)
    # The person is counted first, so that one who is refused uses up none of the bot's games.
    for limit in reversed(_limits(services, opener)):
        await OPENED.edit(services, limit.name, partial(add, limit))


def _limits(services: Services, opener: int) -> list[_Limit]:
    most = services.games_per_day
    if not most:
        return []
    # /forget must not reset a person's count, so the count is kept under a name that does not show their id.
    person = hmac.digest(services.secret.encode(), f"opener {opener}".encode(), "sha256").hex()[:24]
    return [
        _Limit("bot", most, Denial.BOT_DAILY_LIMIT),
        _Limit(person, max(most // 10, LEAST_FOR_A_PERSON), Denial.OWN_DAILY_LIMIT),
    ]


def _today(services: Services, opened: Opened) -> Opened:
    day = int(services.now() // DAY)
    return opened if opened.day >= day else Opened(day, 0, opened.counted)


def _alarmed(denial: Denial) -> Refused:
    """On AWS the metric sets off an alarm. `poll` prints the line on its console."""
    count("GamesRefused")
    logger.error("a new game was refused: raise GAMES_PER_DAY if these are real players", limit=denial.name)
    return Refused(denial)
