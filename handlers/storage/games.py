"""The stored game."""

from game.storage import FORMAT as ENGINE_FORMAT
from handlers.storage.repository import Repository
from handlers.table.model import Table

TABLE_MIGRATIONS = 0
# A table embeds the engine's state, so a new format of either is a new format of the item.
GAMES = Repository(Table, "game", "table", Table.expires, format=ENGINE_FORMAT + TABLE_MIGRATIONS)
