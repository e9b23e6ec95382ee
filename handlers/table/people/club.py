"""A group's leaderboards and recent games. They are kept ready, so showing them takes one read."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

import msgspec
from msgspec.structs import replace

from handlers.table.model import KEPT_FINISHED, KEPT_UNUSED
from handlers.table.people.record import Record, Total
from handlers.table.quiet import zone_of

RANKED = 300
"""People kept on each leaderboard. Few are shown, but the rest are needed to tell anyone their rank.

Whoever is cut loses nothing: their ratings are in their own record, which is copied here after each game.
"""

AS_CREATURE, AS_HUNTED, UNRATED = "creature", "hunted", "unrated"
"""The leaderboards that last: one for each side, and a list of those who have played but have no rating.

Any other is named for its month, such as "2027-01", and ranks by the points gained in it.
"""
_LASTING = (AS_CREATURE, AS_HUNTED, UNRATED)

RECENT_GAMES = 8
"""As many as /stats lists. An older game is still stored, and its own ending still opens its replay."""


class Standing(msgspec.Struct, frozen=True, array_like=True):
    user: int
    name: str
    wins: int
    games: int
    updated_at: int
    points: int = 0
    """The rating, or on a month's leaderboard the gain."""
    unsure: bool = False


class PastGame(msgspec.Struct, frozen=True, array_like=True):
    id: str
    ended_at: int
    creature_won: bool
    players: int
    rounds: int


class Club(msgspec.Struct, frozen=True):
    leaderboards: dict[str, tuple[Standing, ...]] = {}
    """By name. Each has the most points first."""
    recent: tuple[PastGame, ...] = ()
    """The latest first."""

    def leaders(self, board: str, now: float) -> list[Standing]:
        """A person drops out when their own record expires."""
        return [one for one in self.leaderboards.get(board, ()) if one.updated_at > now - KEPT_UNUSED]

    def replays(self, now: float) -> list[PastGame]:
        return [past for past in self.recent if past.ended_at > now - KEPT_FINISHED]

    def with_record(self, user: int, record: Record, group: int, now: float) -> Club:
        """Copy a person's name, ratings and totals from their record. An empty record removes them."""
        own, boards = standings_of(user, record, group, now), {}
        months = sorted({*self.leaderboards, *own} - set(_LASTING))[-2:]
        for board in (*_LASTING, *months):
            standings = [one for one in self.leaders(board, now) if one.user != user]
            standings += [own[board]] if board in own else []
            if standings:
                boards[board] = in_order(standings)
        return replace(self, leaderboards=boards)

    def with_game(self, past: PastGame) -> Club:
        """After an import a game can end a second time, and is then listed as it ended last."""
        others = (one for one in self.recent if one.id != past.id)
        latest_first = sorted((past, *others), key=lambda one: (-one.ended_at, one.id))
        return replace(self, recent=tuple(latest_first[:RECENT_GAMES]))


def standings_of(user: int, record: Record, group: int, now: float) -> dict[str, Standing]:
    """A person's line on each of the group's leaderboards that they belong on."""

    def line(total: Total, points: int, unsure: bool = False) -> Standing:
        return Standing(user, record.name, total.wins, total.games, int(now), points, unsure)

    lines = {
        board: line(record.total(group=group, creature=creature), rating.points, rating.unsure)
        for board, creature in ((AS_CREATURE, True), (AS_HUNTED, False))
        if (rating := record.rating(group, creature=creature)).games
    }
    if not lines and (total := record.total(group=group)).games:
        lines[UNRATED] = line(total, 0)
    for month in {score.month for score in record.monthly if score.group == group}:
        total = record.total(group=group, month=month)
        lines[month] = line(total, total.points)
    return lines


def in_order(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    """As a leaderboard keeps them. Those with equal points share a rank."""
    return tuple(sorted(standings, key=lambda one: (-one.points, -one.games, one.user))[:RANKED])


def local_time(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, zone_of(zone))


def month_of(moment: float, zone: str) -> str:
    return local_time(moment, zone).strftime("%Y-%m")
