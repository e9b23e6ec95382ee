"""Games of the computer against itself, recorded as the situations that the model must learn to judge."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import log
from random import Random

from msgspec import Struct
from msgspec.structs import replace

import game
from game import CREATURE, PLACES, Action, Card, Edition, Phase, Side, Team, Token, Verb, View
from game.ai import Claim
from game.ai.decisions.dispatch import decide
from game.ai.decisions.hunting import covered, harm_by_place
from game.ai.forecasts.habits import rough_forecast
from game.ai.forecasts.harm import Harm
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.judge import Judge
from game.ai.levels import HARD
from game.ai.lookahead.search import Line
from game.ai.memory import recall
from game.ai.mixing import draw, shares, softmax
from game.ai.model.network import Model, dot
from game.ai.model.situation import Situation, situation_of
from game.options import MAX_HEAD_START
from game.places import Places
from local.arena.games import Fixture, Policy, turns

PLAYERS = {2: 6, 3: 4, 4: 4, 5: 2, 6: 1.5, 7: 2}
"""How often each size is played. A small table is quicker, and shows fewer hands a game."""
CURIOSITY = 0.2
"""How often a player considers moves other than its best, so that the model also learns what they lead to."""
TEMPERATURES = {Team.CREATURE: 0.3, Team.HUNTED: 0.1}
"""It then takes a move e times less often for each such loss in log-odds."""
LUCK = 0.8
"""The share of a token's expected harm that it really does, since cards often undo it."""


class Sample(Struct, frozen=True, array_like=True):
    situation: Situation
    correction: float
    """What to add to the Hunted's chance after this round, to undo the curiosity and luck still to come."""


class Round(Struct, frozen=True, array_like=True):
    opening: Sample
    """With every card known."""
    others: tuple[Sample, ...]
    """The opening, a moment of Exploration and the Creature's aiming, each with some cards unknown."""


class Record(Struct, frozen=True, array_like=True):
    rounds: tuple[Round, ...]
    hunted_won: bool


def any_table(deal: str) -> Fixture:
    rng = Random(f"{deal}/table")
    head_start = 0 if rng.random() < 0.3 else rng.randint(-MAX_HEAD_START, MAX_HEAD_START)
    side, expert = Side.B if rng.random() < 0.3 else Side.A, rng.random() < 0.2
    players, edition = draw(list(PLAYERS), list(PLAYERS.values()), rng), rng.choice(list(Edition))
    return Fixture(deal, players, edition, Team.CREATURE, False, side, expert, head_start)


class _Player:
    """Plays every seat, and adds up the corrections for its own curiosity and luck."""

    def __init__(self, model: Model, aims_cards: bool) -> None:
        self.style = replace(
            HARD,
            model=lambda: model,
            forecast=self._forecast,
            follow=self._follow,
            pick=self._pick,
            aims_cards=aims_cards,
        )
        self.correction = self.before_the_pick = 0.0
        self.laid: list[Places] = []
        """Each Hunted's face-down cards. Only the correction looks at them."""

    def move(self, view: View, rng: Random, claims: Sequence[Claim]) -> Action:
        return decide(view, self.style, rng).action

    def _forecast(self, judge: Judge) -> Forecast:
        """A rough solution that reads no habits, which takes a fraction of the time."""
        self.view, self.forecast = judge.view, rough_forecast(payoffs_of(judge))
        return self.forecast

    def _follow(self, lines: Sequence[Line], rng: Random) -> Line:
        if rng.random() >= CURIOSITY:
            return lines[0]
        log_odds = [log((line.chance + 1e-4) / (1.0001 - line.chance)) for line in lines]
        team = Team.CREATURE if lines[0].action.seat == CREATURE else Team.HUNTED
        line = draw(lines, softmax(log_odds, TEMPERATURES[team]), rng)
        self.correction += (lines[0].chance - line.chance) * (1 if team is Team.HUNTED else -1)
        return line

    def _pick(self, options: Sequence[Action], weights: Sequence[float], rng: Random) -> Action:
        """A token's luck is the harm that it does where it lands, less the mean over the whole mix.

        That is nothing on average, so taking it out leaves the same lesson with far less noise.
        """
        action, self.before_the_pick = draw(options, weights, rng), self.correction
        if action.token:
            explorers = self.forecast.payoffs.explorers
            mixes = tuple(
                tuple(float(place in laid) for place in one.places)
                for one, laid in zip(explorers, self.laid, strict=True)
            )
            harm = Harm(replace(self.forecast, hunted=mixes, spread=(1.0,) * len(PLACES)), self.view.played)
            worth = harm_by_place(self.view, harm, action.token, counts_on_cards=True)
            harms = [sum(worth[place] for place in covered(option)) for option in options]
            luck = harms[options.index(action)] - dot(shares(weights), harms)
            self.correction += LUCK * luck * harm.worths.unit
        return action


def _partly_known(situation: Situation, rng: Random) -> Situation:
    hunted = tuple(one if rng.random() < 0.4 else replace(one, cards=None) for one in situation.hunted)
    return replace(situation, hunted=hunted, hunt_cards=situation.hunt_cards if rng.random() < 0.6 else None)


def play(model: Model, aims_cards: bool, fixture: Fixture) -> Record:
    player, rng = _Player(model, aims_cards), Random(f"{fixture.deal}/samples")
    policy = Policy(player.move)
    seen = partial(situation_of, known=dict.fromkeys(range(fixture.players), tuple(Card)))
    # By round: situations with the correction until then, and the correction at the round's end.
    laying: dict[int, list[Sample]] = defaultdict(list)
    aiming: dict[int, list[Sample]] = defaultdict(list)
    totals = {0: 0.0}
    for turn in turns(fixture, policy, policy):
        state, action, number = turn.after, turn.action, turn.view.round
        is_ready = state.seats[action.seat].ready and turn.view.phase is Phase.EXPLORATION
        if action.verb is Verb.PLACE and action.token is Token.CREATURE:
            aiming[number].append(Sample(seen(state, aiming=True), player.before_the_pick))
        elif is_ready:
            laying[number].append(Sample(seen(state), player.correction))
        totals[number], player.laid = player.correction, [seat.laid for seat in state.hunted]
    rounds = []
    for number, situation in enumerate(recall(state.options, game.secrets(state)).openings, 1):
        first, total = Sample(situation, totals[number - 1]), totals.setdefault(number, totals[number - 1])
        samples = [first, *rng.sample(laying[number], min(1, len(laying[number]))), *aiming[number]]
        others = (Sample(_partly_known(one.situation, rng), total - one.correction) for one in samples)
        rounds.append(Round(Sample(situation, total - first.correction), tuple(others)))
    return Record(tuple(rounds), state.winner is Team.HUNTED)
