"""A person's results, as /stats shows them."""

import msgspec
from msgspec.structs import replace

from handlers.table.model import DAY

COUNTABLE = 7 * DAY
"""A game is counted within this time of its end or never, so older games need not be remembered."""


class Score(msgspec.Struct, frozen=True, array_like=True):
    group: int
    creature: bool
    computers: bool
    """The game began with a computer player."""
    games: int = 0
    wins: int = 0
    month: str = ""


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

    @property
    def groups(self) -> tuple[int, ...]:
        """Every group whose waiting list or leaderboards may name the person."""
        return tuple(dict.fromkeys((*self.outdated, *self.chats, *(score.group for score in self.scores))))

    def total(
        self, *, computers: bool, creature: bool | None = None, group: int | None = None, month: str = ""
    ) -> tuple[int, int]:
        """Wins and games."""
        scores = [
            score
            for score in (self.monthly if month else self.scores)
            if (score.computers, score.month) == (computers, month)
            and creature in (None, score.creature)
            and group in (None, score.group)
        ]
        return sum(score.wins for score in scores), sum(score.games for score in scores)

    def known_in(self, chat: int) -> "Record":
        return self if chat in self.chats else replace(self, chats=(*self.chats, chat))

    def with_result(self, game_id: str, ended_at: float, result: Score, now: float) -> "Record":
        """Unchanged if the game is in already, or ended before the person asked to be forgotten."""
        if ended_at <= max(self.forgotten_at, now - COUNTABLE) or game_id in dict(self.counted):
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


def _added(scores: tuple[Score, ...], result: Score) -> tuple[Score, ...]:
    kind = replace(result, games=0, wins=0)
    old = next((score for score in scores if replace(score, games=0, wins=0) == kind), kind)
    new = replace(old, games=old.games + result.games, wins=old.wins + result.wins)
    return (*(score for score in scores if score != old), new)
