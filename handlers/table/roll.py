"""The table without its game: all that the lobby and the replies to commands may know."""

from typing import Literal

import msgspec

from handlers.table.model import Player, Stage, Table
from handlers.table.settings import Settings


class Roll(msgspec.Struct, frozen=True):
    game: str
    stage: Stage
    settings: Settings
    players: tuple[Player, ...]
    host: int
    creature: int | Literal["random", "computer"]
    begun: bool
    solo: bool


def roll_of(table: Table) -> Roll:
    begun, solo = table.state is not None, table.room.private
    return Roll(table.id, table.stage, table.settings, table.players, table.host, table.creature, begun, solo)
