"""The stored game."""

from handlers.storage import format_2
from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository
from handlers.table.model import Table

GAMES = Repository(Table, "game", "table", Table.expires, (ADDS_FIELDS, format_2.TABLE, ADDS_FIELDS))
"""A table holds the engine's state, so a new `game.storage.FORMAT` needs a step here too."""
