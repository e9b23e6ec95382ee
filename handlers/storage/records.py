"""The stored results that /stats shows: each person's, and each group's leaderboards."""

import asyncio
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from handlers.ports import Services
from handlers.storage.migrations import ADDS_FIELDS, Fields, Migration
from handlers.storage.repository import Damaged, NewerFormat, Repository
from handlers.table.model import KEPT_UNUSED
from handlers.table.people.club import UNRATED, Club, Standing, in_order
from handlers.table.people.record import Record


def _without_ranking_by_wins(club: Fields) -> Fields:
    """Format 1 had two leaderboards a period, with and without computers. Everyone keeps their totals."""
    boards: dict[str, dict[int, Standing]] = {}
    old = msgspec.convert(club.get("leaderboards", ()), list[tuple[str, bool, list[Standing]]])
    for month, _, standings in old:
        board = boards.setdefault(month or UNRATED, {})
        for one in standings:
            other = board.get(one.user) or replace(one, wins=0, games=0)
            board[one.user] = replace(one, wins=one.wins + other.wins, games=one.games + other.games)
    return club | {"leaderboards": {name: in_order(board.values()) for name, board in boards.items()}}


RECORDS = Repository(Record, "user", "record", lambda _, now: now + KEPT_UNUSED, (ADDS_FIELDS,) * 3)
"""What /forget leaves lasts as long as a record, and so outlives every copy of that record in a backup."""
CLUBS = Repository(
    Club, "chat", "club", lambda _, now: now + KEPT_UNUSED, (Migration(_without_ranking_by_wins),)
)
"""Named by the group's `key`."""


async def readable_records(services: Services, users: Iterable[int]) -> dict[int, Record]:
    """By user. Someone whose record cannot be read is left out, so that it costs the others nothing."""

    async def read(user: int) -> tuple[int, Record | None]:
        try:
            return user, await RECORDS.get_or_new(services, user)
        except (Damaged, NewerFormat):
            return user, None

    return {user: record for user, record in await asyncio.gather(*map(read, users)) if record}
