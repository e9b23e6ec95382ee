"""Kinds of talk to try the Creature against. Each takes a Hunted's view once its cards are laid."""

from collections.abc import Sequence
from random import Random

from game import Place, View
from game.ai import Claim, Manner
from game.ai.decisions.claiming import claim_place
from game.ai.forecasts.habits import rough_forecast
from game.ai.forecasts.listening import believing, kinds_of_speaker, said_in, stepping_aside
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.forecasts.trust import STAKE, Bet, balance_of, listen_to_prey
from game.ai.judge import Judge
from game.ai.levels import HARD, solved_forecast
from game.ai.mixing import draw
from game.state import filled

TURNING_ROUND = 4
WORTH_TAKING = 1.5 * STAKE
"""The Creature's balance at which a patient schemer stops building its record."""


def in_manner(manner: Manner | None, view: View, rng: Random, claims: Sequence[Claim]) -> Place | None:
    return claim_place(view, rng, manner)


def turning(first: Manner, then: Manner, view: View, rng: Random, claims: Sequence[Claim]) -> Place | None:
    return claim_place(view, rng, first if view.round < TURNING_ROUND else then)


def babbling(view: View, rng: Random, claims: Sequence[Claim]) -> Place | None:
    places = sorted({*view.hand, *view.laid}.difference(view.blocked))
    return draw(places, [1.0] * len(places), rng)


def scheming(cover: Manner | None, view: View, rng: Random, claims: Sequence[Claim]) -> Place | None:
    """The claim by which `hard` loses most, worked out with its own code.

    With a `cover`, it talks in that manner for as long as the Creature has little to lose.
    """
    seat, judge = filled(view.seat), Judge(view, HARD.model(), claims)
    beliefs, balance = kinds_of_speaker(judge.memory.rounds, claims), balance_of(judge, rough_forecast)
    if seat not in beliefs or (cover and balance < WORTH_TAKING):
        return claim_place(view, rng, cover or Manner.HONEST)
    deaf, heard = rough_forecast(payoffs_of(judge)), said_in(view.round, claims)
    laid = [view.laid if one.seat == seat else () for one in view.hunted]

    def creatures_gain(place: Place) -> float:
        bet = Bet(deaf, believing(deaf, {**heard, seat: place}, beliefs))
        return round(bet.lean(balance) * bet.outcome(laid), 9)

    return min(deaf.payoffs.explorers[seat - 1].places, key=creatures_gain)


def around_the_lean(judge: Judge) -> Forecast:
    """The forecast of a Hunted who knows how `hard` leans on the claims so far, and keeps out of its way."""
    deaf = solved_forecast(judge)
    if not judge.view.seat:
        return deaf
    return stepping_aside(
        deaf, listen_to_prey(judge, deaf, rough_forecast), judge.view.seat, temperature=0.05
    )
