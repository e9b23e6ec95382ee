"""Brings a forecast up to date with what the Hunted claim, as far as each has earned trust.

Each kind of speaker has odds: a claimed place is that many times as likely as it would be otherwise. Bayes'
rule weighs the kinds by how a player's earlier claims came out.
"""

from collections.abc import Sequence
from math import prod

from msgspec.structs import replace

from game.ai.chance import shares, tilted, weighted_sum
from game.ai.forecasts.equilibrium import linearise
from game.ai.forecasts.payoffs import Forecast, Mixes, stakes
from game.ai.memory import Claim, PastRound
from game.ai.values.judge import Judge

ODDS = (100.0, 4.0, 1.3, 0.01)
"""Those of a truthful player, a mostly truthful one, one who bluffs at random, and a liar."""
PRIOR = (0.15, 0.1, 0.5, 0.25)
"""How common each kind is taken to be."""
ALIKE = 0.7
"""The chance that all the Hunted at a table are of one kind, so that each one's record tells of the rest."""
CREATURE_TEMPERATURE = 0.07
"""How much extra harm makes the Creature e times as likely to go to a place."""
HUNTED_TEMPERATURE = 0.15
"""The same for a Hunted, who must stay harder to guess."""


def kinds_of_speaker(rounds: Sequence[PastRound], claims: Sequence[Claim], hunted: int) -> list[list[float]]:
    """For each Hunted, the belief in each kind of speaker."""
    finished = {past.number: past for past in rounds}
    records = [[1.0] * len(ODDS) for _ in range(hunted)]
    for claim in claims:
        if past := finished.get(claim.round):
            at = claim.seat - 1
            hand = past.situation.hunted[at].hand.difference(past.situation.blocked)
            went = past.places[at]
            if claim.place in hand and len(hand) > len(went):
                truths = [odds * len(went) / (odds * len(went) + len(hand) - len(went)) for odds in ODDS]
                chances = truths if claim.place in went else [1 - truth for truth in truths]
                records[at] = [old * new for old, new in zip(records[at], chances, strict=True)]
    alone = [[p * chance for p, chance in zip(PRIOR, record, strict=True)] for record in records]
    alike = [ALIKE * p * prod(column) for p, column in zip(PRIOR, zip(*records, strict=True), strict=True)]
    unlike = (1 - ALIKE) * prod(map(sum, alone))
    return [shares(weighted_sum((1, unlike), (alike, shares(own)))) for own in alone]


def listen(judge: Judge, forecast: Forecast) -> Forecast:
    """The forecast after this round's claims. The viewer's own claim tells it nothing."""
    view, payoffs = judge.view, forecast.payoffs
    heard = {c.seat: c.place for c in judge.claims if c.round == view.round and c.seat != view.seat}
    if not heard:
        return forecast
    beliefs = kinds_of_speaker(judge.memory.rounds, judge.claims, len(view.hunted))
    mixes = list(forecast.hunted)
    for at, explorer in enumerate(payoffs.explorers):
        if heard.get(explorer.seat) in explorer.places:
            said = [place is heard[explorer.seat] for place in explorer.places]
            # The floor lets a trusted player be believed about a place that nobody expected of them.
            before = [chance + 0.02 for chance in mixes[at]]
            by_kind = [shares([x * odds**s for x, s in zip(before, said, strict=True)]) for odds in ODDS]
            mixes[at] = weighted_sum(beliefs[at], by_kind)
    old, new = stakes(payoffs, forecast.hunted), stakes(payoffs, mixes)
    creature = tilted(forecast.creature, _less(new.creature, old.creature), CREATURE_TEMPERATURE)
    second = tilted(forecast.second, _less(new.second, old.second), CREATURE_TEMPERATURE)
    if view.seat:
        at = view.seat - 1
        gains = _less(
            _offers(forecast, mixes, creature, at), _offers(forecast, forecast.hunted, forecast.creature, at)
        )
        mixes[at] = tilted(mixes[at], gains, HUNTED_TEMPERATURE)
    return replace(forecast, hunted=tuple(mixes), creature=creature, second=second)


def _offers(forecast: Forecast, mixes: Mixes, creature: Sequence[float], index: int) -> list[float]:
    """What the team gains by each place that one Hunted could go to."""
    terms = linearise(forecast.payoffs, mixes, creature)[0][index]
    return [gain - creature[at] * caught for at, gain, caught, _ in terms]


def _less(new: Sequence[float], old: Sequence[float]) -> list[float]:
    return [a - b for a, b in zip(new, old, strict=True)]
