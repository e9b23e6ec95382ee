"""The stored game."""

from handlers.storage.repository import Repository
from handlers.table.model import Table

GAMES = Repository(Table, "game", "table", Table.expires)
