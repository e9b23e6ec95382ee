"""A match between two named policies, and its score."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import sqrt
from typing import TypeVar

from msgspec import Struct

from game import Edition, Team
from local.arena.games import Fixture, Policy, first_wins, fixtures, on_all_cores
from local.arena.learner import Learner, watch
from local.arena.policies import LEARNERS, POLICIES

T = TypeVar("T")
Z_95 = 1.96

Tracker = Callable[[str, int], Callable[[], None]]
"""Given a stage's name and its number of games, returns what to call after each game."""


class Match(Struct, frozen=True):
    first: str
    second: str
    games: int = 2000
    seed: int = 1
    players: tuple[int, ...] = (2, 4, 7)
    editions: tuple[Edition, ...] = tuple(Edition)
    sides: tuple[Team, ...] = tuple(Team)
    """Those that the first policy takes."""
    study: int = 1000
    """The games that a learner watches first, on deals of their own."""
    claims: bool = True


class Score(Struct, frozen=True):
    """The first policy's wins, with Wilson's 95% interval for its rate."""

    games: int
    wins: int
    rate: float
    low: float
    high: float


class TableScore(Struct, frozen=True):
    players: int
    edition: Edition
    side: Team
    score: Score


class Result(Struct, frozen=True):
    match: Match
    overall: Score
    sides: dict[Team, Score]
    tables: list[TableScore]


def score(won: Sequence[bool]) -> Score:
    games, wins = len(won), sum(won)
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return Score(games, wins, *(abs(round(x, 4)) for x in (wins / games, centre - margin, centre + margin)))


def _untracked(stage: str, games: int) -> Callable[[], None]:
    return lambda: None


def run(match: Match, jobs: int | None = None, tracker: Tracker = _untracked) -> Result:
    def play(stage: str, one: Callable[[Fixture], T], games: list[Fixture]) -> Iterable[T]:
        advance = tracker(stage, len(games))
        for result in on_all_cores(one, games, jobs):
            advance()
            yield result

    def enter(name: str, opponent: str, sides: Sequence[Team]) -> Policy:
        if name not in LEARNERS:
            return POLICIES[name]
        insider = name == "insider"
        lessons = fixtures(
            f"study/{match.seed}", match.study, match.players, match.editions, sides, match.claims
        )
        seen = play(f"Studying {opponent}", partial(watch, POLICIES[opponent], insider), lessons)
        return Learner((observation for observations in seen for observation in observations), insider).policy

    first = enter(match.first, match.second, match.sides)
    second = enter(match.second, match.first, [t for t in Team if any(t is not s for s in match.sides)])
    games = fixtures(
        f"arena/{match.seed}", match.games, match.players, match.editions, match.sides, match.claims
    )
    results = play(f"{match.first} against {match.second}", partial(first_wins, first, second), games)
    tables: dict[tuple[int, Edition, Team], list[bool]] = {}
    sides: dict[Team, list[bool]] = {}
    for won, fixture in zip(results, games, strict=True):
        tables.setdefault((fixture.players, fixture.edition, fixture.team), []).append(won)
        sides.setdefault(fixture.team, []).append(won)
    return Result(
        match,
        score([won for side in sides.values() for won in side]),
        {team: score(won) for team, won in sides.items()},
        [TableScore(*kind, score(won)) for kind, won in tables.items()],
    )
