"""A person's results and ratings, as /stats shows them."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from handlers.table.model import DAY
from handlers.table.people.rating import Change, Rating, Ratings, Verdict

COUNTABLE = 7 * DAY
"""A game is counted within this time of its end or never, so older games need not be remembered."""

OWN = 0
"""In place of a group: the ratings that all of a person's games count toward, wherever they were played."""

PROGRESS = 10
"""Over how many games /stats shows a person's progress."""


class Score(msgspec.Struct, frozen=True, array_like=True):
    group: int
    creature: bool
    computers: bool
    """The game began with a computer player."""
    games: int = 0
    wins: int = 0
    month: str = ""
    points: int = 0
    """What these games did to the rating in this group."""


class Total(NamedTuple):
    wins: int
    games: int
    points: int


class Rated(msgspec.Struct, frozen=True, array_like=True):
    """A rating on one side, in one group or as the person's `OWN`."""

    group: int
    creature: bool
    rating: Rating = Rating()
    latest: tuple[int, ...] = ()
    """What each of its last games added to an `OWN` rating."""


class Record(msgspec.Struct, frozen=True):
    name: str = ""
    scores: tuple[Score, ...] = ()
    counted: tuple[tuple[str, float], ...] = ()
    """Recent games that are in the scores, with the time of their end."""
    chats: tuple[int, ...] = ()
    """Whose group records name this person."""
    forgotten_at: float = 0
    """When the person last had their record erased. No retry or backup brings back anything older."""
    monthly: tuple[Score, ...] = ()
    """The scores of the last two months in which the person played. /stats shows no earlier month."""
    outdated: tuple[int, ...] = ()
    """The groups that have yet to follow a change of name or an erasure."""
    ratings: tuple[Rated, ...] = ()

    @property
    def groups(self) -> tuple[int, ...]:
        """Every group whose waiting list or leaderboards may name the person."""
        return tuple(dict.fromkeys((*self.outdated, *self.chats, *(score.group for score in self.scores))))

    def total(
        self,
        *,
        computers: bool | None = None,
        creature: bool | None = None,
        group: int | None = None,
        month: str = "",
    ) -> Total:
        scores = [
            score
            for score in (self.monthly if month else self.scores)
            if score.month == month
            and computers in (None, score.computers)
            and creature in (None, score.creature)
            and group in (None, score.group)
        ]
        return Total(
            sum(one.wins for one in scores),
            sum(one.games for one in scores),
            sum(one.points for one in scores),
        )

    def rated(self, group: int, *, creature: bool) -> Rated:
        found = (one for one in self.ratings if (one.group, one.creature) == (group, creature))
        return next(found, Rated(group, creature))

    def rating(self, group: int, *, creature: bool) -> Rating:
        return self.rated(group, creature=creature).rating

    def ratings_in(self, group: int) -> Ratings:
        return Ratings(self.rating(group, creature=True), self.rating(group, creature=False))

    def known_in(self, chat: int) -> "Record":
        return self if chat in self.chats else replace(self, chats=(*self.chats, chat))

    def was_erased_at(self, moment: float) -> bool:
        """Whether at this recent moment the person had been forgotten, and had finished no game since."""
        later_games = sum(ended_at >= moment for _, ended_at in self.counted)
        return bool(self.forgotten_at) and self.total().games <= later_games

    def takes(self, game_id: str, ended_at: float, now: float) -> bool:
        """False if the game is in already, or ended before the person asked to be forgotten."""
        return ended_at > max(self.forgotten_at, now - COUNTABLE) and game_id not in dict(self.counted)

    def with_result(self, game_id: str, ended_at: float, result: Score, now: float) -> "Record":
        """Unchanged unless the record `takes` the game."""
        if not self.takes(game_id, ended_at, now):
            return self
        recent = tuple(entry for entry in self.counted if entry[1] > now - COUNTABLE - DAY)
        monthly = _added(self.monthly, result)
        months = sorted({score.month for score in monthly})[-2:]
        return replace(
            self,
            scores=_added(self.scores, replace(result, month="")),
            monthly=tuple(score for score in monthly if score.month in months),
            counted=(*recent, (game_id, ended_at)),
        )

    def with_verdict(self, verdict: Verdict, group: int, *, creature: bool) -> "Record":
        """`group` is `OWN` for a game in a private chat. A forfeited win leaves no trace in a rating."""
        if verdict.forfeit:
            return self
        changes = {group: verdict.here, OWN: verdict.own}
        others = (one for one in self.ratings if one.creature != creature or one.group not in changes)
        moved = (_moved(self.rated(among, creature=creature), change) for among, change in changes.items())
        return replace(self, ratings=(*others, *moved))


def _moved(rated: Rated, change: Change) -> Rated:
    latest = (*rated.latest, change.points)[-PROGRESS:] if rated.group == OWN else ()
    return replace(rated, rating=change.applied_to(rated.rating), latest=latest)


def _added(scores: tuple[Score, ...], result: Score) -> tuple[Score, ...]:
    def kind(score: Score) -> Score:
        return replace(score, games=0, wins=0, points=0)

    old = next((score for score in scores if kind(score) == kind(result)), kind(result))
    new = replace(
        old, games=old.games + result.games, wins=old.wins + result.wins, points=old.points + result.points
    )
    return (*(score for score in scores if score != old), new)
