"""Solves the round's guessing game by regret matching.

The Hunted are a team that cannot confer: each mixes alone, but counts the team's gain. A second Hunted on
a place adds no step of Assimilation if caught, and no step of Rescue if not, so they double up on
dangerous places and leave the Beach and the Wreck to one another, as far as each pays.
People can confer, so the Creature also allows for a team that keeps together.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from game.ai.chance import shares
from game.ai.forecasts.payoffs import Explorer, Forecast, Payoffs
from game.places import PLACES, Place

PASSES = 10
STEPS = 4
"""In each pass. The payoffs that depend on teammates are refreshed once a pass, from the average so far:
taken from the latest step, they make the Hunted move as a herd, which separate players cannot do."""


class Habit(Struct, frozen=True):
    """A player is expected to choose by `chances` for a share `trust` of the time, and otherwise well."""

    trust: float
    chances: tuple[float, ...]


class Habits(Struct, frozen=True):
    creature: Habit | None = None
    second: Habit | None = None
    hunted: tuple[Habit, ...] = ()
    """For each explorer, over its prospects; or none at all."""
    together: float = 0.0
    """The chance that the Hunted move as one: a place then holds all who could be there, or nobody."""


class _RegretMatcher:
    """One player's predictive regret matching. Most of the time is spent here, so it loops over indices."""

    __slots__ = ("fixed", "free", "freedom", "indices", "mix", "regrets", "sums")

    def __init__(self, size: int, habit: Habit | None) -> None:
        self.indices = range(size)
        self.freedom = 1 - habit.trust if habit else 1.0
        self.fixed = [habit.trust * chance for chance in habit.chances] if habit else [0.0] * size
        self.regrets = [0.0] * size
        self.free = [1 / size] * size
        """The part of the mix that is not habit."""
        self.mix = [chance + self.freedom / size for chance in self.fixed]
        self.sums = [1e-6 * chance for chance in self.mix]

    def learn(self, payoffs: list[float], weight: float) -> None:
        free, regrets, indices = self.free, self.regrets, self.indices
        mean = total = 0.0
        for at in indices:
            mean += free[at] * payoffs[at]
        for at in indices:
            missed = payoffs[at] - mean
            regret = regrets[at] + missed
            regrets[at] = regret if regret > 0 else 0.0
            # The last regret counts twice, as a guess at the next. With no regret at all, the mix stays.
            predicted = regret + missed
            free[at] = predicted = predicted if predicted > 1e-6 else free[at] * 1e-6
            total += predicted
        mix, sums, fixed, freedom = self.mix, self.sums, self.fixed, self.freedom
        for at in indices:
            free[at] = share = free[at] / total
            mix[at] = share = fixed[at] + freedom * share
            sums[at] += weight * share

    @property
    def average(self) -> list[float]:
        return shares(self.sums)


Terms = list[tuple[int, float, float, float]]
"""For each prospect: its place's index, the team's gain, and what the Creature or a second token takes."""


@lru_cache(maxsize=16)
def solve(payoffs: Payoffs, habits: Habits) -> Forecast:
    explorers = payoffs.explorers
    known: Sequence[Habit | None] = habits.hunted or [None] * len(explorers)
    hunted = [
        _RegretMatcher(len(explorer.prospects), habit)
        for explorer, habit in zip(explorers, known, strict=True)
    ]
    creature, second = (
        _RegretMatcher(len(PLACES), habits.creature),
        _RegretMatcher(len(PLACES), habits.second),
    )
    for lap in range(PASSES):
        mixes = [player.average for player in hunted]
        terms, base, second_base = linearise(payoffs, mixes, creature.average, habits.together)
        seats = list(zip(explorers, hunted, terms, strict=True))
        for step in range(lap * STEPS + 1, (lap + 1) * STEPS + 1):
            # Later steps are nearer the equilibrium, and weigh more in the average.
            weight = step * step
            first, other = base[:], second_base[:]
            for explorer, player, own in seats:
                for index, share in enumerate(player.mix):
                    at, _, caught, struck = own[index]
                    share *= explorer.visits
                    first[at] += share * caught
                    other[at] += share * struck
            creature.learn(first, weight)
            second.learn(other, weight)
            risk = creature.mix
            strike = [payoffs.second_token * chance for chance in second.mix]
            for at, chance in enumerate(risk):
                if strike[at] + chance > 1:
                    strike[at] = 1 - chance
            for _, player, own in seats:
                player.learn([gain - risk[at] * a - strike[at] * b for at, gain, a, b in own], weight)
    trusted = [habit.trust for habit in (habits.creature, *habits.hunted) if habit]
    return Forecast(
        payoffs,
        tuple(tuple(player.average) for player in hunted),
        tuple(creature.average),
        tuple(second.average),
        by_habit=max(trusted, default=0.0) > 0.7,
    )


def linearise(
    payoffs: Payoffs, mixes: Sequence[Sequence[float]], creature: Sequence[float], together: float = 0.0
) -> tuple[list[Terms], list[float], list[float]]:
    """The payoffs near these mixes: each explorer's terms, and the rest of what each token takes.

    Some things count once for a place, if anybody is there. Apart, the chance of that is one less the
    product of the absences. Together, it is the mean of the chances of those who could be there.
    """
    apart = 1 - together
    unvisited, uncaught = [1.0] * len(PLACES), [1.0] * len(PLACES)
    able, catchable = [0] * len(PLACES), [0] * len(PLACES)
    absences = []
    for explorer, mix in zip(payoffs.explorers, mixes, strict=True):
        absent = [max(1e-6, 1 - share * explorer.visits) for share in mix]
        absences.append(absent)
        for prospect, chance in zip(explorer.prospects, absent, strict=True):
            at = prospect.place - 1
            unvisited[at] *= chance
            able[at] += 1
            if not explorer.has_river:
                uncaught[at] *= chance
                catchable[at] += 1
    second = [gain * apart * (1 - chance) for gain, chance in zip(payoffs.shared, unvisited, strict=True)]
    first = [denied + apart - apart * chance for denied, chance in zip(second, uncaught, strict=True)]
    terms = []
    for explorer, mix, absent in zip(payoffs.explorers, mixes, absences, strict=True):
        own: Terms = []
        fallback = _fallback(explorer) if explorer.has_river else 0.0
        for prospect, share, chance in zip(explorer.prospects, mix, absent, strict=True):
            at, share = prospect.place - 1, share * explorer.visits
            shared = payoffs.shared[at] * apart * unvisited[at] / chance
            gain, copied = prospect.free + shared + together * payoffs.shared[at] / able[at], 0.0
            if prospect.place is Place.LAIR:
                copied = sum(y * copy for y, copy in zip(creature, explorer.copies, strict=True))
                first = [taken - share * copy for taken, copy in zip(first, explorer.copies, strict=True)]
            if explorer.has_river:
                catch, caught = 0.0, max(0.0, gain - fallback)
                struck = caught
            else:
                catch = apart * uncaught[at] / chance
                caught = gain - prospect.caught + catch + together / catchable[at]
                struck = gain + copied - prospect.struck
            own.append((at, gain + copied, caught, struck))
            first[at] -= share * (shared + catch)
            second[at] -= share * shared
        terms.append(own)
    return terms, first, second


def _fallback(explorer: Explorer) -> float:
    """What the River's other card is likely to bring."""
    return sum(prospect.free for prospect in explorer.prospects) / len(explorer.prospects)
