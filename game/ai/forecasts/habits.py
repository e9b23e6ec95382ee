"""Reads the other side's habits from the rounds so far.

A few common habits each predict every past choice. Bayes' rule weighs them against the chance that the
player has no habit at all, and what they win together is the trust that the solver puts in them. The same
predictions show whether the Hunted follow one of their number, and whom.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from game.ai.forecasts.equilibrium import Habit, Habits, solve
from game.ai.forecasts.heuristics import crowd, leanings
from game.ai.forecasts.payoffs import Forecast, Payoffs, payoffs_in
from game.ai.judge import Judge
from game.ai.memory import PastRound, seen_in_hands
from game.ai.mixing import shares, softmax, weighted_sum
from game.ai.model.network import Model
from game.options import CREATURE
from game.places import PLACES, Place, Places

MOST_TRUST = 0.9
"""The limit of trust in habits, because whoever has shown one may be laying a trap."""
SLIP = 0.08
"""Nobody keeps to a habit every time, so one surprise does not rule it out."""
HUNTED_PRIORS = (0.1, 0.15, 0.25, 0.08, 0.27, 0.03, 0.05, 0.02, 0.02, 0.03)
"""How common each way of choosing is taken to be: the contrary way, then those of `_hunted_predictions`."""
CREATURE_PRIORS = (0.1, 0.2, 0.3, 0.08, 0.14, 0.06, 0.05, 0.05, 0.02)
"""The same for `_creature_predictions`."""
SOLVED, FIRST_LEANING, FIRST_HABIT = 2, 3, 4
"""Places in both lists. The ways before the solver's own cannot be predicted, and the one after it is too
plain to be called a habit."""
QUICK_PASSES = 3
"""A rough solution is enough to tell good play from a habit."""
TOGETHER_PRIOR = 0.3
"""The share of teams taken to follow a leader, before this one has shown anything."""
FOLLOWING = 0.9
"""How often a follower who holds the leader's card lays it on purpose."""
ROUNDS_READ = (12, 9, 7, 6, 5, 4)
"""How many of the latest rounds are read, for one to six Hunted. Each is solved again, which takes time."""
GATHERS = 0.7
"""In what share of the rounds such a team follows its leader."""
CAUTION = 2
"""The Creature's trust in a habit is raised to this power. Hunted who see through its answer escape for
certain, so weak evidence should count for little."""

Chances = Sequence[float]


class _Evidence:
    """The evidence about one player. The first prediction is always that of a good player without habits."""

    def __init__(self, priors: Sequence[float]) -> None:
        self.beliefs = list(priors)
        self.taken = [0.0] * len(PLACES)
        self.due = [0.0] * len(PLACES)

    def favourites(self, places: Places, plain: Chances) -> list[float]:
        """Places are liked as far as they were taken more often than was due."""
        liking = [(self.taken[place - 1] + 0.5) / (self.due[place - 1] + 0.5) for place in places]
        return shares([chance * liked**2 for chance, liked in zip(plain, liking, strict=True)])

    def see(self, places: Places, predictions: Sequence[Chances], taken: Place, foresight: Chances) -> float:
        """Learn from one choice, and return the chance that it had been given.

        `foresight` says how much each place would have drawn a player who could tell the other side's move.
        """
        at, slip = places.index(taken), SLIP / len(places)
        # A contrary player knows what is expected of them, does the opposite, and sees the answer coming.
        expected = self.expect(predictions, SOLVED).chances
        rated = zip(predictions[0], expected, foresight, strict=True)
        contrary = shares([x * ((x + 0.05) / (y + 0.05)) ** 2 * draws for x, y, draws in rated])
        rows = (contrary, *predictions)
        joint = [b * ((1 - SLIP) * row[at] + slip) for b, row in zip(self.beliefs, rows, strict=True)]
        self.beliefs = shares(joint)
        self.taken[taken - 1] += 1
        for place, chance in zip(places, predictions[0], strict=True):
            self.due[place - 1] += chance
        return sum(joint)

    def expect(self, predictions: Sequence[Chances], first: int = FIRST_LEANING) -> Habit:
        """The ways of choosing from the `first` on, as one habit."""
        beliefs = self.beliefs[first:]
        chances = tuple(shares(weighted_sum(beliefs, predictions[first - 1 :])))
        return Habit(min(MOST_TRUST, sum(beliefs)), chances, quirk=sum(self.beliefs[FIRST_HABIT:]))


def read(judge: Judge, payoffs: Payoffs) -> Habits:
    """What the viewer should expect of the other side in this round."""
    rounds = judge.memory.rounds[-ROUNDS_READ[len(payoffs.explorers) - 1] :]
    if judge.view.seat != CREATURE:
        return _creature_habits(rounds, judge.model, payoffs, judge.view.marker)
    habits = _hunted_habits(rounds, judge.model, payoffs, judge.view.marker)
    return replace(habits, ruled_out=seen_in_hands(judge.view)) if habits.together else habits


def rough_forecast(payoffs: Payoffs, marker: bool = False) -> Forecast:
    """Good play by players without habits, solved roughly. The payoffs already allow for the Marker."""
    return solve(payoffs, Habits(), QUICK_PASSES)


def _solved(past: PastRound, model: Model) -> Forecast:
    return rough_forecast(payoffs_in(past.situation, model))


def _hunted_predictions(
    evidence: _Evidence, solved: Forecast, index: int, marker: bool, last: PastRound | None
) -> list[Chances]:
    explorer = solved.payoffs.explorers[index]
    places = explorer.places
    even = [1 / len(places)] * len(places)
    return [
        # Good play, which need not be the solver's; then the solver's own; then a die.
        weighted_sum((0.5, 0.5), (even, solved.hunted[index])),
        solved.hunted[index],
        even,
        leanings(places, explorer.owned, marker),
        leanings(places, explorer.owned, marker, keenness=6),
        evidence.favourites(places, even),
        # Keeping away from where the Creature has just been.
        shares([0.1 if last and place is last.creature else 1.0 for place in places]),
        # Hiding where the Creature has least reason to look.
        shares(softmax([-solved.creature[place - 1] for place in places], 0.05)),
        # Taking what gains most, whatever the risk.
        shares(softmax([p.free + solved.payoffs.shared[p.place - 1] for p in explorer.prospects], 0.02)),
    ]


def _lead_odds(past: PastRound, payoffs: Payoffs, chances: dict[int, float], leader: int) -> float:
    """How many times likelier the round was if this Hunted led, than if each chose by their `chances`."""
    lead, odds = past.places[leader][0], 1.0
    for index, chance in chances.items():
        explorer = payoffs.explorers[index]
        # Whoever lacked the card, or laid two for the River, shows nothing.
        if index != leader and lead in explorer.places and not explorer.has_river:
            odds *= 1 - FOLLOWING + FOLLOWING * (lead in past.places[index]) / chance
    return 1 - GATHERS + GATHERS * odds


@lru_cache(maxsize=8)
def _hunted_habits(rounds: tuple[PastRound, ...], model: Model, payoffs: Payoffs, marker: bool) -> Habits:
    team = [_Evidence(HUNTED_PRIORS) for _ in payoffs.explorers]
    prior = TOGETHER_PRIOR * (len(team) > 1)
    apart, leaders = 1 - prior, [prior / len(team)] * len(team)
    for last, past in zip((None, *rounds), rounds, strict=False):
        solved, chances = _solved(past, model), {}
        for index, evidence in enumerate(team):
            places = solved.payoffs.explorers[index].places
            clear = [0.15 if place is past.creature else 1.0 for place in places]
            for place in past.places[index]:
                if place in places:
                    predictions = _hunted_predictions(evidence, solved, index, past.situation.marker, last)
                    chances[index] = evidence.see(places, predictions, place, clear)
        for leader in chances:
            leaders[leader] *= _lead_odds(past, solved.payoffs, chances, leader)
        apart, *leaders = shares([apart, *leaders])
    solved, last = rough_forecast(payoffs), rounds[-1] if rounds else None
    now = [(e, _hunted_predictions(e, solved, index, marker, last)) for index, e in enumerate(team)]
    # Leaning further is safe against a lone Hunted, who has no team with which to exploit it.
    first = FIRST_LEANING if len(team) > 1 else SOLVED
    shown = [evidence.expect(predictions, first) for evidence, predictions in now]
    hunted = tuple(replace(habit, trust=habit.trust**CAUTION) for habit in shown)
    if apart > 0.97:  # The team's game would then cost time and change next to nothing.
        return Habits(hunted=hunted)
    gathering = [0.0] * len(PLACES)
    for belief, explorer, (evidence, predictions) in zip(
        shares(leaders), payoffs.explorers, now, strict=True
    ):
        # The solver's own mix is safe for one Hunted, but in a leader it is a habit like any other.
        habit = evidence.expect(predictions, SOLVED)
        for place, chance in zip(explorer.places, habit.chances, strict=True):
            gathering[place - 1] += belief * habit.trust**CAUTION * chance
    return Habits(
        hunted=hunted, together=1 - apart, gathering=Habit(sum(gathering), tuple(shares(gathering)))
    )


def _creature_predictions(
    evidence: _Evidence, solved: Forecast, marker: bool, last: PastRound | None
) -> list[Chances]:
    expected = crowd([(one.places, one.owned) for one in solved.payoffs.explorers], marker)
    plain = shares(expected)
    visited = {place for places in last.places for place in places} if last else set()
    return [
        weighted_sum((0.5, 0.5), (plain, solved.creature)),
        solved.creature,
        plain,
        shares([count**2 for count in expected]),
        shares([count**8 for count in expected]),
        evidence.favourites(PLACES, plain),
        # Not counting cards, and going where the Hunted have just been.
        shares([float(count > 0) for count in expected]),
        shares([1.0 if place in visited else 0.1 for place in PLACES]),
    ]


@lru_cache(maxsize=8)
def _creature_habits(rounds: tuple[PastRound, ...], model: Model, payoffs: Payoffs, marker: bool) -> Habits:
    evidence = _Evidence(CREATURE_PRIORS)
    for last, past in zip((None, *rounds), rounds, strict=False):
        if past.creature:
            predictions = _creature_predictions(evidence, _solved(past, model), past.situation.marker, last)
            found = [2.0 if any(place in laid for laid in past.places) else 1.0 for place in PLACES]
            evidence.see(PLACES, predictions, past.creature, found)
    last = rounds[-1] if rounds else None
    return Habits(
        creature=evidence.expect(_creature_predictions(evidence, rough_forecast(payoffs), marker, last))
    )
