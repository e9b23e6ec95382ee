"""The reasons for a move that take more than one figure to establish."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.actions import Action, Verb
from game.ai.decisions.hunt_worth import effect_of
from game.ai.forecasts.heuristics import appeal, crowd
from game.ai.forecasts.payoffs import Forecast
from game.ai.hints import Hint, Pattern, Reason, ShownHabit
from game.ai.memory import Hand, PastRound
from game.ai.values.board import board_of
from game.ai.values.judge import Judge
from game.ai.values.race import WON_AT_THE_END, race
from game.cards import Phase
from game.options import CREATURE
from game.places import PLACES, Place

LEAST_TIMES = 4
LEAST_SHARE = 0.6
"""A hint calls something a habit once it has happened `LEAST_TIMES`, and on this share of its occasions."""

_FOR_LATER_ROUNDS = (Reason.SAVE_CARD, Reason.PREPARE, Reason.NEW_PLACE, Reason.REFILL_HAND)


def drawn_reason(options: Sequence[Action], weights: Sequence[float], action: Action) -> Reason:
    """The reason for a random pick that has no better one."""
    return Reason.BEST_ON_OFFER if weights[options.index(action)] >= max(weights) else Reason.KEEP_GUESSING


def looks_past_the_end(judge: Judge, hint: Hint) -> bool:
    """Whether the hint's reason counts on a future that the game is not going to have."""
    view, action = judge.view, hint.action
    only_the_marker = action.power is Place.BEACH and not view.marker
    if action.verb in (Verb.RESIST, Verb.PLAY) and view.phase is Phase.EXPLORATION:
        return False
    if hint.reason not in _FOR_LATER_ROUNDS and not only_the_marker:
        return False
    result = race(view, view, board_of(judge).visits)
    # A card of a later phase can still be played in this round, unless Reckoning itself ends the game.
    card = hint.card and effect_of(judge, hint.card)
    if card and result == WON_AT_THE_END and (card.phase or 0) > view.phase:
        return False
    return bool(result)


def hunted_habit(judge: Judge, forecast: Forecast, place: Place) -> ShownHabit | None:
    """The strongest habit by which a Hunted would be on this place, if the forecast agrees."""
    rounds, habits = judge.memory.rounds, []
    for index, (explorer, mix) in enumerate(zip(forecast.payoffs.explorers, forecast.hunted, strict=True)):
        if place not in explorer.places or mix[explorer.places.index(place)] <= 1 / len(mix):
            continue
        past = [(one.situation.hunted[index], one.situation.marker, one.places[index]) for one in rounds]
        past = [(held, marker, went) for held, marker, went in past if len(held.hand) > len(went)]
        chances = [place in went for held, _, went in past if place in held.hand]
        habits.append(_counted(Pattern.FAVOURITE, explorer.seat, chances, place))
        if _most_tempting(frozenset(explorer.places), explorer.owned, judge.view.marker) is place:
            chances = [_most_tempting(held.hand, held.owned, marker) in went for held, marker, went in past]
            habits.append(_counted(Pattern.OBVIOUS, explorer.seat, chances, place))
    return _strongest(habits)


def creature_habit(judge: Judge, forecast: Forecast, place: Place) -> ShownHabit | None:
    """The strongest habit that leads the Creature to a place of this seat's which is riskier than `place`."""
    risk = dict(zip(PLACES, forecast.creature, strict=True))
    avoided = {other for other in judge.view.hand if risk[other] > risk[place]}
    return _strongest(
        [
            habit
            for habit, leads_to in _creature_habits(judge, forecast)
            if place not in leads_to and leads_to & avoided
        ]
    )


def _creature_habits(judge: Judge, forecast: Forecast) -> Iterator[tuple[ShownHabit, set[Place]]]:
    """Each habit that the Creature might have, with the places to which it would lead now."""
    rounds = judge.memory.rounds
    if not rounds:
        return
    for place, times in Counter(one.creature for one in rounds).most_common(1):
        if place:
            yield ShownHabit(Pattern.FAVOURITE, CREATURE, times, len(rounds), place), {place}
    now = _most_crowded(
        [(frozenset(e.places), e.owned) for e in forecast.payoffs.explorers], judge.view.marker
    )
    obvious = [
        one.creature is _most_crowded([(h.hand, h.owned) for h in one.situation.hunted], one.situation.marker)
        for one in rounds
    ]
    yield _counted(Pattern.OBVIOUS, CREATURE, obvious, now), {now}
    chasing = [one.creature in _visited(before) for before, one in pairwise(rounds)]
    yield _counted(Pattern.CHASING, CREATURE, chasing), _visited(rounds[-1])


def _visited(past: PastRound) -> set[Place]:
    return {place for places in past.places for place in places}


def _most_tempting(hand: Hand, owned: Hand, marker: bool) -> Place:
    return max(sorted(hand), key=lambda place: appeal(place, len(hand), owned, marker))


def _most_crowded(hands: Sequence[tuple[Hand, Hand]], marker: bool) -> Place:
    expected = crowd([(sorted(hand), owned) for hand, owned in hands], marker)
    return max(PLACES, key=lambda place: round(expected[place - 1], 9))


def _counted(pattern: Pattern, seat: int, occasions: list[bool], place: Place | None = None) -> ShownHabit:
    return ShownHabit(pattern, seat, sum(occasions), len(occasions), place)


def _strongest(habits: list[ShownHabit]) -> ShownHabit | None:
    shown = [one for one in habits if one.times >= max(LEAST_TIMES, LEAST_SHARE * one.out_of)]
    return max(shown, key=lambda habit: habit.times / habit.out_of, default=None)
