"""Games, groups and players by day, counted from the games that are still stored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from local.operator.games import Overview


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    solo: int = 0
    groups: set[int] = field(default_factory=set)
    players: set[int] = field(default_factory=set)

    def add(self, game: Overview) -> None:
        self.games += 1
        self.finished += game.stage == "over"
        if game.chat and game.chat < 0:
            self.groups.add(game.chat)
        else:
            self.solo += 1
        self.players.update(seat.user for seat in game.players if seat.user)

    def counts(self) -> dict[str, int]:
        games = {"games": self.games, "finished": self.finished, "solo": self.solo}
        return games | {"groups": len(self.groups), "players": len(self.players)}


def by_day(games: Iterable[Overview], since: date) -> tuple[dict[date, Tally], Tally]:
    """Each day's tally, and the total. A game that began counts on the day of its last activity, in UTC."""
    days, total = defaultdict[date, Tally](Tally), Tally()
    for game in games:
        if game.round is not None and game.last_active and game.last_active.date() >= since:
            days[game.last_active.date()].add(game)
            total.add(game)
    return dict(sorted(days.items())), total
