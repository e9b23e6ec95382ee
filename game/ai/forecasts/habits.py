"""Reads the other side's habits from the rounds so far.

A few common habits each predict every past choice. Bayes' rule weighs them against the chance that the
player has no habit at all, and what they win together is the trust that the solver puts in them.
"""

from collections.abc import Sequence
from functools import lru_cache

from game.ai.chance import shares
from game.ai.forecasts.equilibrium import Habit, Habits
from game.ai.forecasts.heuristics import crowd, leanings
from game.ai.forecasts.payoffs import Payoffs
from game.ai.forecasts.together import in_a_group, keeping_together
from game.ai.memory import PlaceChoice, RoundChoices, recall
from game.ai.values.judge import Judge
from game.options import CREATURE
from game.places import PLACES, Place, Places

MOST_TRUST = 0.9
"""Whoever has shown a habit may be laying a trap."""
SLIP = 0.08
"""Nobody keeps to a habit every time, so one surprise does not rule it out."""

Chances = Sequence[float]


class _Evidence:
    """The evidence about one player. The first prediction is always that of a player without habits."""

    def __init__(self, priors: Sequence[float]) -> None:
        self.beliefs = list(priors)
        self.taken = [0.0] * len(PLACES)
        self.due = [0.0] * len(PLACES)

    def favourites(self, places: Places, plain: Chances) -> list[float]:
        """Places are liked as far as they were taken more often than was due."""
        return shares(
            [
                chance * ((self.taken[place - 1] + 0.5) / (self.due[place - 1] + 0.5)) ** 2
                for place, chance in zip(places, plain, strict=True)
            ]
        )

    def see(self, places: Places, predictions: Sequence[Chances], taken: Place) -> None:
        at, slip = places.index(taken), SLIP / len(places)
        self.beliefs = shares(
            [
                b * ((1 - SLIP) * chances[at] + slip)
                for b, chances in zip(self.beliefs, predictions, strict=True)
            ]
        )
        self.taken[taken - 1] += 1
        for place, chance in zip(places, predictions[0], strict=True):
            self.due[place - 1] += chance

    def expect(self, predictions: Sequence[Chances]) -> Habit:
        beliefs = self.beliefs[1:]
        blend = [
            sum(belief * chance for belief, chance in zip(beliefs, column, strict=True))
            for column in zip(*predictions[1:], strict=True)
        ]
        return Habit(min(MOST_TRUST, sum(beliefs)), tuple(shares(blend)))


def read(judge: Judge, payoffs: Payoffs) -> Habits:
    rounds, marker = recall(judge.view).rounds, judge.view.marker
    choices = tuple(PlaceChoice(e.seat, frozenset(e.places), e.owned, ()) for e in payoffs.explorers)
    now = RoundChoices(marker, None, choices)
    if judge.view.seat != CREATURE:
        return Habits(creature=_creature_habit(rounds, now))
    last, together = rounds[-1] if rounds else None, keeping_together(rounds, len(choices))
    hunted = []
    for evidence, choice in zip(_hunted_evidence(rounds, len(choices)), choices, strict=True):
        own = evidence.expect(_hunted_predictions(evidence, choice, marker, last))
        hunted.append(_topped_up(own, together, in_a_group(choice, now)))
    return Habits(hunted=tuple(hunted), together=together)


def _topped_up(own: Habit, belief: float, chances: Chances) -> Habit:
    """A player's own habit comes first. The team's gets its share of the trust that is left."""
    extra = belief * (MOST_TRUST - own.trust)
    blend = [own.trust * usual + extra * chance for usual, chance in zip(own.chances, chances, strict=True)]
    return Habit(own.trust + extra, tuple(shares(blend)))


def _hunted_predictions(
    evidence: _Evidence, choice: PlaceChoice, marker: bool, last: RoundChoices | None
) -> list[Chances]:
    places = tuple(sorted(choice.hand))
    plain = [1 / len(places)] * len(places)
    return [
        plain,
        leanings(places, choice.owned, marker),
        leanings(places, choice.owned, marker, keenness=6),
        evidence.favourites(places, plain),
        # Keeping away from where the Creature has just been.
        shares([0.1 if last and place is last.creature else 1.0 for place in places]),
    ]


@lru_cache(maxsize=4)
def _hunted_evidence(rounds: tuple[RoundChoices, ...], hunted: int) -> tuple[_Evidence, ...]:
    team = tuple(_Evidence((0.5, 0.25, 0.1, 0.1, 0.05)) for _ in range(hunted))
    for last, past in zip((None, *rounds), rounds, strict=False):
        for choice in past.choices:
            evidence = team[choice.seat - 1]
            for place in choice.places:
                predictions = _hunted_predictions(evidence, choice, past.marker, last)
                evidence.see(tuple(sorted(choice.hand)), predictions, place)
    return team


def _creature_predictions(evidence: _Evidence, now: RoundChoices, last: RoundChoices | None) -> list[Chances]:
    expected = crowd([(sorted(choice.hand), choice.owned) for choice in now.choices], now.marker)
    plain = shares(expected)
    visited = {place for choice in last.choices for place in choice.places} if last else set()
    return [
        plain,
        shares([count**2 for count in expected]),
        shares([count**8 for count in expected]),
        evidence.favourites(PLACES, plain),
        # Not counting cards, and going where the Hunted have just been.
        shares([float(count > 0) for count in expected]),
        shares([1.0 if place in visited else 0.1 for place in PLACES]),
    ]


@lru_cache(maxsize=4)
def _creature_habit(rounds: tuple[RoundChoices, ...], now: RoundChoices) -> Habit:
    evidence = _Evidence((0.5, 0.2, 0.1, 0.1, 0.07, 0.03))
    for last, past in zip((None, *rounds), rounds, strict=False):
        if past.creature and past.choices:
            evidence.see(PLACES, _creature_predictions(evidence, past, last), past.creature)
    return evidence.expect(_creature_predictions(evidence, now, rounds[-1] if rounds else None))
