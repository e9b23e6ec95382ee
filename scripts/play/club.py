"""How well a club's ratings, and its wins, follow its members' true strengths.

Thirty people of known strength and uneven attendance play 200 games, which the bot's own code rates and
ranks. No cards are played: `creature_wins` draws each result, by a model that the ratings do not share.
"""

import math
from random import Random
from statistics import NormalDist, correlation, mean, stdev
from typing import NamedTuple

import typer

from handlers.table.people.club import AS_CREATURE, AS_HUNTED, Club
from handlers.table.people.rating import Change, Verdict, after_game
from handlers.table.people.record import Record, Score

PEOPLE, GAMES, GROUP = 30, 200, -1
SIZES = (2, 3, 4, 4, 5, 5, 6, 7)
SPREAD = 0.6
"""The standard deviation of strength, in units of one game's luck. `hard` is about 0.7 above `normal`."""


class Member(NamedTuple):
    creature: float
    hunted: float
    attendance: float


def member(rng: Random) -> Member:
    """Two thirds of the variance in strength is common to both sides. Attendance is unrelated to it."""
    talent = rng.gauss(0, SPREAD * math.sqrt(2 / 3))
    creature, hunted = (rng.gauss(talent, SPREAD * math.sqrt(1 / 3)) for _ in range(2))
    return Member(creature, hunted, rng.lognormvariate(0, 1))


def creature_wins(rng: Random, tilt: float, creature: Member, hunted: list[Member]) -> bool:
    """Luck is normal, not logistic, and a team's weakest member counts for more than their share."""
    strengths = [one.hunted for one in hunted]
    team = 0.75 * mean(strengths) + 0.25 * min(strengths)
    return creature.creature - team + tilt + rng.gauss(0, 1) > 0


def season(rng: Random, members: list[Member]) -> Club:
    records = [Record() for _ in members]
    for number in range(GAMES):
        # The keen come more often. Who is the Creature is drawn by lot.
        by_keenness = sorted(range(PEOPLE), key=lambda user: rng.expovariate(members[user].attendance))
        size = rng.choice(SIZES)
        users = rng.sample(by_keenness[:size], size)
        # The ratings are told the table's chance only roughly.
        tilt = rng.uniform(-0.6, 0.4)
        told = NormalDist().cdf(tilt + rng.gauss(0, 0.1))
        won = creature_wins(rng, tilt, members[users[0]], [members[user] for user in users[1:]])
        before = [records[user].rating(GROUP, creature=user == users[0]) for user in users]
        for user, old, new in zip(users, before, after_game(told, before, creature_won=won), strict=True):
            creature, change = user == users[0], Change(old, new)
            record = records[user].with_verdict(Verdict(change, change), GROUP, creature=creature)
            result = Score(GROUP, creature, False, 1, int(creature == won), "2027-01")
            records[user] = record.with_result(str(number), 1, result, 1)
    club = Club()
    for user, record in enumerate(records):
        club = club.with_record(user, record, GROUP, 1)
    return club


def rank_correlation(first: list[float], second: list[float]) -> float:
    """Spearman's, in which equal values share the mean of their ranks."""

    def ranks(values: list[float]) -> list[float]:
        return [sum(other < one for other in values) + values.count(one) / 2 for one in values]

    return correlation(ranks(first), ranks(second))


def correlations(seed: int) -> dict[tuple[str, str], float]:
    """By side and measure, among those on that side's leaderboard. "both" is for those who are on both."""
    rng = Random(seed)
    members = [member(rng) for _ in range(PEOPLE)]
    club = season(rng, members)
    boards = {side: {one.user: one for one in club.leaders(side, 1)} for side in (AS_CREATURE, AS_HUNTED)}
    found: dict[tuple[str, str], float] = {}
    for name, sides in (*((side, [side]) for side in boards), ("both", list(boards))):
        users = [user for user in range(PEOPLE) if all(user in boards[side] for side in sides)]
        strength = [sum(getattr(members[user], side) for side in sides) for user in users]
        lines = [[boards[side][user] for side in sides] for user in users]
        measures: dict[str, list[float]] = {
            "rating": [sum(one.points for one in own) for own in lines],
            "wins": [sum(one.wins for one in own) for own in lines],
            "win rate": [sum(one.wins for one in own) / sum(one.games for one in own) for own in lines],
        }
        found |= {(name, measure): rank_correlation(values, strength) for measure, values in measures.items()}
    return found


def with_interval(values: list[float]) -> str:
    centre, margin = mean(values), 1.96 * stdev(values) / math.sqrt(len(values))
    return f"{centre:.3f} ({centre - margin:.3f} to {centre + margin:.3f})"


def main(clubs: int = 400, seed: int = 9300001) -> None:
    results = [correlations(seed + number) for number in range(clubs)]
    for side in (AS_CREATURE, AS_HUNTED, "both"):
        for measure in ("rating", "wins", "win rate"):
            print(f"{side:9}{measure:15}{with_interval([one[side, measure] for one in results])}")
        gaps = [one[side, "rating"] - one[side, "wins"] for one in results]
        ahead = sum(gap > 0 for gap in gaps)
        print(f"{side:9}{'rating - wins':15}{with_interval(gaps)}, ahead in {ahead} of {clubs} clubs")


if __name__ == "__main__":
    typer.run(main)
