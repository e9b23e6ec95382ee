"""A group's leaderboards and recent games. They are kept ready, so showing them takes one read."""

from __future__ import annotations

from datetime import datetime

import msgspec
from msgspec.structs import replace

from handlers.table.model import KEPT_FINISHED, KEPT_UNUSED
from handlers.table.people.record import Record
from handlers.table.quiet import zone_of

RANKED = 100
"""People kept on each leaderboard, far more than are shown.

Whoever is cut loses nothing: their totals are in their own record, which is copied here after each game.
"""

RECENT_GAMES = 8
"""As many as /stats lists. An older game is still stored, and its own ending still opens its replay."""


class Standing(msgspec.Struct, frozen=True, array_like=True):
    user: int
    name: str
    wins: int
    games: int
    updated_at: int


class Leaderboard(msgspec.Struct, frozen=True, array_like=True):
    month: str
    """Such as "2027-01", or empty for all time."""
    computers: bool
    standings: tuple[Standing, ...]


class PastGame(msgspec.Struct, frozen=True, array_like=True):
    id: str
    ended_at: int
    creature_won: bool
    players: int
    rounds: int


class Club(msgspec.Struct, frozen=True):
    leaderboards: tuple[Leaderboard, ...] = ()
    recent: tuple[PastGame, ...] = ()
    """The latest first."""

    def leaders(self, month: str, computers: bool, now: float) -> list[Standing]:
        """The most wins first. A person drops out when their own record expires."""
        boards = (b for b in self.leaderboards if (b.month, b.computers) == (month, computers))
        return [one for board in boards for one in board.standings if one.updated_at > now - KEPT_UNUSED]

    def replays(self, now: float) -> list[PastGame]:
        return [past for past in self.recent if past.ended_at > now - KEPT_FINISHED]

    def with_record(self, user: int, record: Record, group: int, now: float) -> Club:
        """Copy a person's name and totals from their record. An empty record removes them."""
        months = {board.month for board in self.leaderboards} | {score.month for score in record.monthly}
        boards = []
        for month in ("", *sorted(months - {""})[-2:]):
            for computers in (False, True):
                standings = [one for one in self.leaders(month, computers, now) if one.user != user]
                wins, games = record.total(computers=computers, group=group, month=month)
                standings += [Standing(user, record.name, wins, games, int(now))] if games else []
                standings.sort(key=lambda one: (-one.wins, one.games))
                boards += [Leaderboard(month, computers, tuple(standings[:RANKED]))] if standings else []
        return replace(self, leaderboards=tuple(boards))

    def with_game(self, past: PastGame) -> Club:
        latest_first = sorted({past, *self.recent}, key=lambda one: (-one.ended_at, one.id))
        return replace(self, recent=tuple(latest_first[:RECENT_GAMES]))


def local_time(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, zone_of(zone))


def month_of(moment: float, zone: str) -> str:
    return local_time(moment, zone).strftime("%Y-%m")
