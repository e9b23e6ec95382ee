"""The table without its game: all that the lobby and the replies to commands may know."""

from typing import Literal

import msgspec

from handlers.i18n.languages import Language
from handlers.table.model import Stage, Table
from handlers.table.seat import Person, Player
from handlers.table.settings import Settings


class TableSummary(msgspec.Struct, frozen=True):
    game: str
    stage: Stage
    settings: Settings
    players: tuple[Player, ...]
    host: int
    creature: int | Literal["random", "computer"]
    begun: bool
    solo: bool
    language: Language
    """The language of whoever reads the screen."""
    mark: str = ""
    banned: tuple[Person, ...] = ()
    settings_shown: bool = False


def summary_of(table: Table, language: Language | None = None) -> TableSummary:
    """The summary for a reader of `language`, or for the whole table."""
    language = language or table.settings.language
    begun, solo = table.state is not None, table.room.private
    return TableSummary(
        table.id,
        table.stage,
        table.settings,
        table.players,
        table.host,
        table.lobby.creature,
        begun,
        solo,
        language,
        mark=table.mark,
        banned=table.lobby.banned,
        settings_shown=table.lobby.settings_shown,
    )
