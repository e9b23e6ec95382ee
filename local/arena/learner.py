"""An opponent that studies where a policy goes in each situation, and then plays the best answer.

Exact situations hardly ever repeat, so each choice is filed under several coarser ones at once, and a
log-linear model weighs them. Everything that it files is public. In all else it plays as `hard`.

An insider has also read the source code: it files each place under the chance that `hard` gives it too.
"""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game import CREATURE, PLACES, Team, Token, Verb, View
from game.ai.forecasts.equilibrium import Habit, Habits, solve
from game.ai.forecasts.habits import read
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.judge import Judge
from game.ai.levels import HARD
from game.ai.mixing import shares, softmax
from local.arena.games import Fixture, Policy, turns
from local.arena.policies import POLICIES, policy_of

EPOCHS = 3
RATE = 0.25

Situations = list[list[str]]
"""For each place on offer, the situations under which choosing it is filed."""


class Observation(Struct, frozen=True):
    situations: Situations
    taken: int


def _from_the_seat(view: View, seat: int, insider: bool) -> Forecast:
    """The round's game, and for an insider how `hard` would play it from that seat."""
    judge = Judge(view, HARD.model())
    payoffs = payoffs_of(judge)
    if not insider:
        return Forecast(payoffs, ((),) * len(payoffs.explorers), (), ())
    return solve(payoffs, read(Judge(replace(view, seat=seat), judge.model), payoffs))


def _expected(chances: Sequence[float], index: int) -> list[str]:
    if not chances:
        return []
    rank = sum(round(other - chances[index], 9) > 0 for other in chances)
    return [f"expected rank {rank}", f"expected {round(20 * chances[index] ** 0.5)}"]


def _hunted_situations(view: View, forecast: Forecast, seat: int) -> Situations:
    payoffs = forecast.payoffs
    explorer = payoffs.explorers[seat - 1]
    hand = ",".join(str(place.value) for place in explorer.places)
    size, will, edition = len(explorer.places), explorer.prospects[0].inventory.will, view.options.edition
    others = [other for other in payoffs.explorers if other is not explorer and not other.has_river]
    offers = [p.free + payoffs.shared[p.place - 1] for p in explorer.prospects]
    situations = []
    for index, (place, offer) in enumerate(zip(explorer.places, offers, strict=True)):
        company = sorted(min(len(other.places), 4) for other in others if place in other.places)
        rank = sum(round(other - offer, 9) > 0 for other in offers)
        facts = (
            f"hand {hand}",
            f"hand {hand} {edition} {will} {view.marker}",
            f"size {size} will {will}",
            f"owns {len(explorer.owned)} size {size} {edition}",
            f"marker {view.marker} {view.artemia_free}",
            f"tracks {view.rescue_left // 3} {view.assimilation_left // 2}",
            f"opening {min(view.round, 3)} {edition} {view.options.players}",
            f"company {company}",
            f"cards {view.of(explorer.seat).survival_size > 0}",
        )
        general = [f"company {company} size {size}", f"rank {rank} of {size} will {will}"]
        general += _expected(forecast.hunted[seat - 1], index)
        situations.append([f"{place:d} {fact}" for fact in facts] + general)
    return situations


def _creature_situations(view: View, forecast: Forecast, token: Token) -> Situations:
    catchable = [explorer for explorer in forecast.payoffs.explorers if not explorer.has_river]
    crowds = [sum(1 / len(e.places) for e in catchable if place in e.places) for place in PLACES]
    situations = []
    for place, crowd in zip(PLACES, crowds, strict=True):
        there = [explorer for explorer in catchable if place in explorer.places]
        sizes = sorted(min(len(explorer.places), 5) for explorer in there)
        weakest = min(((e.prospects[0].inventory.will, len(e.places)) for e in there), default=None)
        rank = sum(round(other - crowd, 9) > 0 for other in crowds)
        facts = (
            f"sizes {sizes}",
            f"weakest {weakest}",
            f"rank {rank} {view.options.edition}",
            f"marker {view.marker} {view.artemia_free} {len(there)}",
            f"tracks {view.rescue_left // 3} {view.assimilation_left // 2}",
            f"opening {min(view.round, 3)} {view.options.edition} {view.options.players}",
        )
        general = [f"sizes {sizes}", f"rank {rank} crowd {round(crowd * 8)}", f"weakest {weakest}"]
        general += _expected(forecast.creature if token is Token.CREATURE else forecast.second, place - 1)
        situations.append([f"{token} {fact}" for fact in (*(f"{place:d} {f}" for f in facts), *general)])
    return situations


def watch(opponent: Policy, insider: bool, fixture: Fixture) -> list[Observation]:
    """The opponent's choices of place in one game against `hard`, which takes the fixture's side."""
    observations = []
    for turn in turns(fixture, POLICIES["hard"], opponent):
        view, action = turn.view, turn.action
        if (action.seat == CREATURE) == (fixture.team is Team.CREATURE) or not action.place or action.other:
            continue
        if action.verb is Verb.LAY and not view.of(action.seat).lays_two:
            forecast = _from_the_seat(view, action.seat, insider)
            taken = forecast.payoffs.explorers[action.seat - 1].places.index(action.place)
            observations.append(Observation(_hunted_situations(view, forecast, action.seat), taken))
        elif action.token in (Token.CREATURE, Token.ARTEMIA) and action.verb is Verb.PLACE:
            situations = _creature_situations(view, _from_the_seat(view, CREATURE, insider), action.token)
            observations.append(Observation(situations, action.place - 1))
    return observations


class Learner:
    def __init__(self, observations: Iterable[Observation], insider: bool = False) -> None:
        """Fits the weights by AdaGrad, which lets a rare situation learn as fast as a common one."""
        self.insider = insider
        self.weights: dict[str, float] = {}
        spent: dict[str, float] = {}
        order = Random(0)
        lessons = sorted(observations, key=lambda _: order.random())
        for lesson in lessons * EPOCHS:
            chances = self.chances(lesson.situations)
            for index, (situations, chance) in enumerate(zip(lesson.situations, chances, strict=True)):
                error = (index == lesson.taken) - chance
                for situation in situations:
                    spent[situation] = total = spent.get(situation, 1.0) + error * error
                    self.weights[situation] = self.weights.get(situation, 0.0) + RATE * error / total**0.5

    def chances(self, situations: Sequence[Sequence[str]]) -> tuple[float, ...]:
        scores = [sum(self.weights.get(situation, 0.0) for situation in place) for place in situations]
        return tuple(shares(softmax(scores, 1.0)))

    def forecast(self, judge: Judge) -> Forecast:
        view = judge.view
        theirs = _from_the_seat(view, 1 if view.seat == CREATURE else CREATURE, self.insider)

        def habit(situations: Situations) -> Habit:
            return Habit(1.0, self.chances(situations))

        if view.seat == CREATURE:
            hunted = tuple(habit(_hunted_situations(view, theirs, one.seat)) for one in view.hunted)
            return solve(theirs.payoffs, Habits(hunted=hunted))
        first, second = (
            habit(_creature_situations(view, theirs, t)) for t in (Token.CREATURE, Token.ARTEMIA)
        )
        return solve(theirs.payoffs, Habits(creature=first, second=second))

    @property
    def policy(self) -> Policy:
        return policy_of(replace(HARD, forecast=self.forecast))
