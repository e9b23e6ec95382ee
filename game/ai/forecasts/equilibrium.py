"""Solves the round's guessing game by regret matching.

The Hunted are a team that cannot confer: each mixes alone, but counts the team's gain. A second Hunted on
a place adds no step of Assimilation if caught, and no step of Rescue if not, so they double up on
dangerous places and leave the Beach and the Wreck to one another, as far as each pays.

People can confer, so the Creature also allows for a team that gathers on one place. That team is one more
player in the same game: it picks the place, those who hold the card go there, and the rest choose alone.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from msgspec import Struct

from game.ai.forecasts.payoffs import Explorer, Forecast, Mixes, Payoffs, PerPlace, stakes
from game.ai.mixing import shares, weighted_sum
from game.places import PLACES, Place

PASSES = 10
STEPS = 4
"""In each pass. The payoffs that depend on teammates are refreshed once a pass, from the average so far:
taken from the latest step, they make the Hunted move as a herd, which separate players cannot do."""


class Habit(Struct, frozen=True):
    """A player is expected to choose by `chances` for a share `trust` of the time, and otherwise well."""

    trust: float
    chances: tuple[float, ...]
    quirk: float = 0.0
    """The belief that the player does something more particular than play well or roll a die."""


class Habits(Struct, frozen=True):
    creature: Habit | None = None
    second: Habit | None = None
    hunted: tuple[Habit, ...] = ()
    """For each explorer, over its prospects; or none at all."""
    together: float = 0.0
    """The chance that the Hunted gather on one place in this round."""
    gathering: Habit | None = None
    """Where they would gather, over all the places."""
    ruled_out: frozenset[Place] = frozenset()
    """The places where they have not gathered, since one of them has kept that card in hand."""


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


class _Team:
    """The Hunted as one player, who picks the place on which they gather."""

    def __init__(self, payoffs: Payoffs, alone: Mixes, habits: Habits) -> None:
        held = {place for explorer in payoffs.explorers for place in explorer.places}
        places, habit = sorted(held - habits.ruled_out or held), habits.gathering
        self.mixes = [
            [
                [float(own is place) for own in explorer.places] if place in explorer.places else mix
                for explorer, mix in zip(payoffs.explorers, alone, strict=True)
            ]
            for place in places
        ]
        self.stakes = [stakes(payoffs, mixes) for mixes in self.mixes]
        self.first = list(zip(*(one.creature for one in self.stakes), strict=True))
        self.second = list(zip(*(one.second for one in self.stakes), strict=True))
        own = habit and Habit(habit.trust, tuple(shares([habit.chances[place - 1] for place in places])))
        self.player = _RegretMatcher(len(places), own)

    def blend(self, apart: list[float], together: float, by_place: Mixes) -> list[float]:
        """What a token takes on each place, given what it takes from Hunted who are apart."""
        mix = self.player.mix
        return [
            alone + together * (sum(map(mul, mix, taken)) - alone)
            for alone, taken in zip(apart, by_place, strict=True)
        ]

    def learn(self, risk: list[float], strike: list[float], weight: float) -> None:
        gains = [
            s.gain - sum(map(mul, risk, s.creature)) - sum(map(mul, strike, s.second)) for s in self.stakes
        ]
        self.player.learn(gains, weight)


Terms = list[tuple[int, float, float, float]]
"""For each prospect: its place's index, the team's gain, and what the Creature or a second token takes."""


@lru_cache(maxsize=64)
def solve(payoffs: Payoffs, habits: Habits, passes: int = PASSES) -> Forecast:
    explorers, together = payoffs.explorers, habits.together
    known: Sequence[Habit | None] = habits.hunted or [None] * len(explorers)
    hunted = [_RegretMatcher(len(one.prospects), habit) for one, habit in zip(explorers, known, strict=True)]
    creature = _RegretMatcher(len(PLACES), habits.creature)
    second = _RegretMatcher(len(PLACES), habits.second)
    team = _Team(payoffs, [player.average for player in hunted], habits) if together else None
    for lap in range(passes):
        terms, base, second_base = linearise(payoffs, [player.average for player in hunted], creature.average)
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
            if team:
                first, other = (
                    team.blend(first, together, team.first),
                    team.blend(other, together, team.second),
                )
            creature.learn(first, weight)
            second.learn(other, weight)
            risk = creature.mix
            strike = [payoffs.second_token * chance for chance in second.mix]
            for at, chance in enumerate(risk):
                if strike[at] + chance > 1:
                    strike[at] = 1 - chance
            for _, player, own in seats:
                player.learn([gain - risk[at] * a - strike[at] * b for at, gain, a, b in own], weight)
            if team:
                team.learn(risk, strike, weight)
    cases: list[tuple[float, Mixes]] = [(1 - together, [player.average for player in hunted])]
    if team:
        cases += zip([together * chance for chance in team.player.average], team.mixes, strict=True)
    mixes, spread = _overall(payoffs, cases)
    trusted = [habit.quirk for habit in (habits.creature, *habits.hunted) if habit]
    by_habit = max(trusted, default=0.0) > 0.7
    return Forecast(
        payoffs, mixes, tuple(creature.average), tuple(second.average), by_habit, spread, together
    )


def _overall(payoffs: Payoffs, cases: list[tuple[float, Mixes]]) -> tuple[tuple[PerPlace, ...], PerPlace]:
    """Each Hunted's chances over all these cases, each case with its chance, and the forecast's `spread`."""
    if len(cases) == 1:
        return tuple(map(tuple, cases[0][1])), (1.0,) * len(PLACES)
    weights = [chance for chance, _ in cases]
    mixes = tuple(weighted_sum(weights, own) for own in zip(*(mixes for _, mixes in cases), strict=True))
    presence = weighted_sum(weights, [stakes(payoffs, mixes).presence for _, mixes in cases])
    if_apart = stakes(payoffs, mixes).presence
    return mixes, tuple(min(1.0, a / b) if b else 1.0 for a, b in zip(presence, if_apart, strict=True))


def offers(forecast: Forecast, index: int) -> list[float]:
    """What the team gains by each place that one Hunted could go to."""
    payoffs, risk = forecast.payoffs, forecast.creature
    return [
        gain - risk[at] * caught - min(1 - risk[at], payoffs.second_token * forecast.second[at]) * struck
        for at, gain, caught, struck in linearise(payoffs, forecast.hunted, risk)[0][index]
    ]


def linearise(
    payoffs: Payoffs, mixes: Mixes, creature: Sequence[float]
) -> tuple[list[Terms], list[float], list[float]]:
    """The payoffs near these mixes: each explorer's terms, and the rest of what each token takes.

    Some things count once for a place, if anybody is there. The chance of that is one less the product of
    the absences.
    """
    unvisited, uncaught = [1.0] * len(PLACES), [1.0] * len(PLACES)
    absences = []
    for explorer, mix in zip(payoffs.explorers, mixes, strict=True):
        absent = [max(1e-6, 1 - share * explorer.visits) for share in mix]
        absences.append(absent)
        for prospect, chance in zip(explorer.prospects, absent, strict=True):
            at = prospect.place - 1
            unvisited[at] *= chance
            if not explorer.has_river:
                uncaught[at] *= chance
    second = [gain * (1 - chance) for gain, chance in zip(payoffs.shared, unvisited, strict=True)]
    step = payoffs.worths.catch
    first = [denied + step * (1 - chance) for denied, chance in zip(second, uncaught, strict=True)]
    terms = []
    for explorer, mix, absent in zip(payoffs.explorers, mixes, absences, strict=True):
        own: Terms = []
        fallback = _fallback(explorer) if explorer.has_river else 0.0
        for prospect, share, chance in zip(explorer.prospects, mix, absent, strict=True):
            at, share = prospect.place - 1, share * explorer.visits
            shared = payoffs.shared[at] * unvisited[at] / chance
            gain, copied = prospect.free + shared, 0.0
            if prospect.place is Place.LAIR:
                copied = sum(y * copy for y, copy in zip(creature, explorer.copies, strict=True))
                first = [taken - share * copy for taken, copy in zip(first, explorer.copies, strict=True)]
            if explorer.has_river:
                catch, caught = 0.0, max(0.0, gain - fallback)
                struck = caught
            else:
                catch = step * uncaught[at] / chance
                caught = gain - prospect.caught + catch
                struck = gain + copied - prospect.struck
            own.append((at, gain + copied, caught, struck))
            first[at] -= share * (shared + catch)
            second[at] -= share * shared
        terms.append(own)
    return terms, first, second


def _fallback(explorer: Explorer) -> float:
    """What the River's other card is likely to bring."""
    return sum(prospect.free for prospect in explorer.prospects) / len(explorer.prospects)
