"""The stored game."""

from handlers.storage import format_2
from handlers.storage.migrations import ADDS_FIELDS, Fields, Migration
from handlers.storage.repository import Repository
from handlers.table.model import Table


def _from_format_3(table: Fields) -> Fields:
    """Format 3 had its bookkeeping among the other fields, and only one page of settings."""
    bookkeeping = {name: table[name] for name in ("receipts", "guard_at", "outbox") if name in table}
    lobby = table.get("lobby", {})
    page = "main" if lobby.get("settings_shown") else None
    return table | {"bookkeeping": bookkeeping, "lobby": lobby | {"settings_page": page}}


GAMES = Repository(
    Table, "game", "table", Table.expires, (ADDS_FIELDS, format_2.TABLE, Migration(_from_format_3))
)
"""A table holds the engine's state, so a new `game.storage.FORMAT` needs a step here too."""
