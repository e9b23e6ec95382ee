"""The stored results that /stats shows: each person's, and each group's leaderboards."""

from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository
from handlers.table.model import KEPT_UNUSED
from handlers.table.people.club import Club
from handlers.table.people.record import Record

RECORDS = Repository(Record, "user", "record", lambda _, now: now + KEPT_UNUSED, (ADDS_FIELDS, ADDS_FIELDS))
"""What /forget leaves lasts as long as a record, and so outlives every copy of that record in a backup."""
CLUBS = Repository(Club, "chat", "club", lambda _, now: now + KEPT_UNUSED)
"""Named by the group's `key`."""
