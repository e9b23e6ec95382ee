"""The stored results that /stats shows: each person's, and each group's leaderboards."""

from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository
from handlers.table.model import DAY, KEPT_UNUSED
from handlers.table.people.club import Club
from handlers.table.people.record import COUNTABLE, Record


def _expires(record: Record, now: float) -> float:
    """What /forget leaves is needed only while an old game could still be counted."""
    return now + (KEPT_UNUSED if record.scores or record.chats else COUNTABLE + DAY)


RECORDS = Repository(Record, "user", "record", _expires, (ADDS_FIELDS,))
CLUBS = Repository(Club, "chat", "club", lambda _, now: now + KEPT_UNUSED)
"""Named by the group's `key`."""
