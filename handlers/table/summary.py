"""The table without its game: all that the lobby and the replies to commands may know."""

from typing import Literal

import msgspec

from handlers.i18n.languages import Language
from handlers.table.match import MatchScore
from handlers.table.model import Stage, Table
from handlers.table.people import matches
from handlers.table.seat import Person, Player
from handlers.table.settings import Page, Settings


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
    settings_page: Page | None = None
    """The page of the settings that is shown in place of the lobby, if any."""
    match: MatchScore | None = None


def summary_of(table: Table, language: Language | None = None) -> TableSummary:
    """The summary for a reader of `language`, or for the whole table."""
    return TableSummary(
        table.id,
        table.stage,
        table.settings,
        table.players,
        table.host,
        table.lobby.creature,
        begun=table.state is not None,
        solo=table.room.private,
        language=language or table.settings.language,
        mark=table.mark,
        banned=table.lobby.banned,
        settings_page=table.lobby.settings_page,
        match=matches.score_of(table),
    )
