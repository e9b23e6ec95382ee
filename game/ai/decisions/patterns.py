"""The habits that can be put into words and counted, for a hint or a review to name."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.ai.forecasts.heuristics import appeal, crowd
from game.ai.forecasts.payoffs import Forecast
from game.ai.hints import Pattern, ShownHabit
from game.ai.judge import Judge
from game.ai.memory import PastRound
from game.ai.model.situation import Hand
from game.options import CREATURE
from game.places import PLACES, Place

LEAST_TIMES = 4
LEAST_SHARE = 0.6
"""Something is called a habit once it has happened `LEAST_TIMES`, and on this share of its occasions."""


def habits_of(seat: int, rounds: Sequence[PastRound]) -> list[ShownHabit]:
    """The habits that this seat has shown in these rounds. Only a favourite has its `place` yet."""
    counted = _creature_counts(rounds) if seat == CREATURE else _hunted_counts(seat, rounds)
    return [one for one in counted if one.times >= max(LEAST_TIMES, LEAST_SHARE * one.out_of)]


def strongest(habits: Iterable[ShownHabit]) -> ShownHabit | None:
    return max(habits, key=lambda habit: habit.times / habit.out_of, default=None)


def hunted_habit(judge: Judge, forecast: Forecast, place: Place) -> ShownHabit | None:
    """The strongest habit by which a Hunted would be on this place, if the forecast agrees."""
    found = []
    for explorer, mix in zip(forecast.payoffs.explorers, forecast.hunted, strict=True):
        if place in explorer.places and mix[explorer.places.index(place)] > 1 / len(mix):
            obvious = _most_tempting(frozenset(explorer.places), explorer.owned, judge.view.marker)
            habits = habits_of(explorer.seat, judge.memory.rounds)
            found += [replace(habit, place=place) for habit in habits if (habit.place or obvious) is place]
    return strongest(found)


def creature_habit(judge: Judge, forecast: Forecast, place: Place) -> ShownHabit | None:
    """The strongest habit that leads the Creature to a place of this seat's which is riskier than `place`."""
    risk, rounds = dict(zip(PLACES, forecast.creature, strict=True)), judge.memory.rounds
    avoided = {other for other in judge.view.hand if risk[other] > risk[place]}
    hands = [(frozenset(one.places), one.owned) for one in forecast.payoffs.explorers]
    found = []
    for habit in habits_of(CREATURE, rounds):
        if habit.pattern is Pattern.OBVIOUS:
            habit = replace(habit, place=_most_crowded(hands, judge.view.marker))
        leads_to = {habit.place} if habit.place else _visited(rounds[-1])
        if place not in leads_to and leads_to & avoided:
            found.append(habit)
    return strongest(found)


def _hunted_counts(seat: int, rounds: Sequence[PastRound]) -> Iterator[ShownHabit]:
    past = [(one.situation.hunted[seat - 1], one.situation.marker, one.places[seat - 1]) for one in rounds]
    past = [(held, marker, went) for held, marker, went in past if len(held.hand) > len(went)]
    for place in PLACES:
        yield _counted(
            Pattern.FAVOURITE, seat, [place in went for held, _, went in past if place in held.hand], place
        )
    obvious = [_most_tempting(held.hand, held.owned, marker) in went for held, marker, went in past]
    yield _counted(Pattern.OBVIOUS, seat, obvious)


def _creature_counts(rounds: Sequence[PastRound]) -> Iterator[ShownHabit]:
    for place in PLACES:
        yield _counted(Pattern.FAVOURITE, CREATURE, [one.creature is place for one in rounds], place)
    obvious = [
        one.creature is _most_crowded([(h.hand, h.owned) for h in one.situation.hunted], one.situation.marker)
        for one in rounds
    ]
    yield _counted(Pattern.OBVIOUS, CREATURE, obvious)
    # A large team has just been nearly everywhere, so going where one of them was would be no habit.
    if rounds and len(rounds[0].places) <= 3:
        chasing = [
            one.creature in _visited(before)
            for before, one in pairwise(rounds)
            if before.number + 1 == one.number
        ]
        yield _counted(Pattern.CHASING, CREATURE, chasing)


def _visited(past: PastRound) -> set[Place]:
    return {place for places in past.places for place in places}


def _most_tempting(hand: Hand, owned: Hand, marker: bool) -> Place:
    return max(sorted(hand), key=lambda place: appeal(place, len(hand), owned, marker))


def _most_crowded(hands: Sequence[tuple[Hand, Hand]], marker: bool) -> Place:
    expected = crowd([(sorted(hand), owned) for hand, owned in hands], marker)
    return max(PLACES, key=lambda place: round(expected[place - 1], 9))


def _counted(pattern: Pattern, seat: int, occasions: list[bool], place: Place | None = None) -> ShownHabit:
    return ShownHabit(pattern, seat, sum(occasions), len(occasions), place)
