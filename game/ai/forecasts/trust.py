"""How far the Creature acts on claims: it risks only what listening has won, and a small stake.

A record can be built in order to be spent, and Hunted who know how the Creature leans can step around it.
So each lean is a bet against playing deaf, which the reveal settles. The Creature keeps the balance of those
bets, and leans no further than the balance would cover if the Hunted had laid the worst cards for it.

There is one balance for the team, because a lean on one player's word is an opening for all the others.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import mul, sub

from msgspec.structs import replace

from game.ai.forecasts.listening import believing, kinds_of_speaker, said_in
from game.ai.forecasts.payoffs import Forecast, Payoffs, payoffs_in
from game.ai.judge import Judge
from game.ai.memory import PastRound
from game.ai.mixing import weighted_sum
from game.ai.model.network import Model
from game.claims import Claim
from game.places import PLACES, Place

STAKE = 0.025
"""The opening balance, as a chance of winning. It is what the bets can lose in a whole game."""
MOST_LEAN = 0.95
"""The Creature never leans all the way, so that no record makes a place certain, or certainly safe."""

Recollection = Callable[[Payoffs, bool], Forecast]
"""How a player would have forecast an earlier round without claims, from its payoffs and the Marker."""


class Bet:
    """The chance of winning that leaning all the way gains over playing deaf, by the cards that were laid."""

    def __init__(self, deaf: Forecast, leaning: Forecast) -> None:
        payoffs = deaf.payoffs
        self.unit = payoffs.worths.unit
        first = list(map(sub, leaning.creature, deaf.creature))
        second = [payoffs.second_token * more for more in map(sub, leaning.second, deaf.second)]
        self.once = {
            place: more * payoffs.worths.catch + (more + also) * shared
            for place, more, also, shared in zip(PLACES, first, second, payoffs.shared, strict=True)
        }
        """The gain on a place if anybody is there."""
        self.explorers = [one for one in payoffs.explorers if not one.has_river]
        self.each = [
            {
                p.place: first[p.place - 1] * (p.free - p.caught)
                + second[p.place - 1] * (p.free - p.struck)
                - (sum(map(mul, first, one.copies)) if p.place is Place.LAIR else 0.0)
                for p in one.prospects
            }
            for one in self.explorers
        ]
        """The further gain for each of the `explorers` who is there."""

    def outcome(self, laid: Sequence[Iterable[Place]]) -> float:
        """The gain if the Hunted laid these cards, from seat 1 on."""
        found = [
            (place, gains[place])
            for one, gains in zip(self.explorers, self.each, strict=True)
            for place in laid[one.seat - 1]
            if place in gains
        ]
        once = sum(map(self.once.__getitem__, sorted(dict(found))))
        return self.unit * (once + sum(gain for _, gain in found))

    def risk(self) -> float:
        """The loss if each Hunted in turn took the worst place for it, those with the least choice first."""
        once, total = dict(self.once), 0.0
        for one, gains in sorted(zip(self.explorers, self.each, strict=True), key=lambda pair: len(pair[1])):
            for gain, place in sorted((gain + once[at], at) for at, gain in gains.items())[: one.visits]:
                total, once[place] = total + gain, 0.0
        return -total * self.unit

    def lean(self, balance: float) -> float:
        """The share of the full lean that this balance covers."""
        return min(MOST_LEAN, max(0.0, balance) / max(self.risk(), 1e-9))


@lru_cache(maxsize=8)
def _balance(
    rounds: tuple[PastRound, ...], claims: tuple[Claim, ...], model: Model, recollect: Recollection
) -> float:
    balance = STAKE
    for count, past in enumerate(rounds):
        heard = said_in(past.number, claims)
        if heard and balance > 0 and (beliefs := kinds_of_speaker(rounds[:count], claims)):
            deaf = recollect(payoffs_in(past.situation, model), past.situation.marker)
            bet = Bet(deaf, believing(deaf, heard, beliefs))
            balance += bet.lean(balance) * bet.outcome([shown.places for shown in past.shown])
    return balance


def balance_of(judge: Judge, recollect: Recollection) -> float:
    """What the Creature has to risk. It keeps nothing between decisions, so it goes over the game again."""
    earlier = tuple(claim for claim in judge.claims if claim.round < judge.view.round)
    return _balance(judge.memory.rounds, earlier, judge.model, recollect)


def listen_to_prey(judge: Judge, deaf: Forecast, recollect: Recollection) -> Forecast:
    """The Creature's forecast after this round's claims. A speaker who has no record yet is not heard."""
    heard = said_in(judge.view.round, judge.claims)
    leaning = believing(deaf, heard, kinds_of_speaker(judge.memory.rounds, judge.claims)) if heard else deaf
    if leaning is deaf:
        return deaf
    lean = Bet(deaf, leaning).lean(balance_of(judge, recollect))

    def blend(*chances: Sequence[float]) -> tuple[float, ...]:
        return weighted_sum((1 - lean, lean), chances)

    return replace(
        deaf,
        hunted=tuple(map(blend, deaf.hunted, leaning.hunted)),
        creature=blend(deaf.creature, leaning.creature),
        second=blend(deaf.second, leaning.second),
    )
