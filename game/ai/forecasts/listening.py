"""What this round's claims say about where the Hunted are, going by each speaker's record.

Each kind of speaker has odds: a claimed place is that many times as likely as it would be otherwise. Bayes'
rule weighs the kinds by how a player's earlier claims came out.
"""

from collections.abc import Mapping, Sequence
from math import prod
from operator import mul

from msgspec.structs import replace

from game.ai.forecasts.equilibrium import offers
from game.ai.forecasts.payoffs import Forecast, stakes
from game.ai.judge import Judge
from game.ai.memory import PastRound
from game.ai.mixing import shares, tilted, weighted_sum
from game.claims import Claim
from game.places import Place
from game.state import filled

ODDS = (100.0, 4.0, 1.3, 0.01)
"""Those of a truthful player, a mostly truthful one, one who bluffs at random, and a liar."""
PRIOR = (0.15, 0.1, 0.5, 0.25)
"""How common each kind is taken to be."""
TRUTHFUL = (1.0, 0.0, 0.0, 0.0)
ALIKE = 0.7
"""The chance that all the Hunted at a table are of one kind, so that each one's record tells of the rest."""
CREATURE_TEMPERATURE = 0.1
"""How much extra harm makes the Creature e times as likely to go to a place."""
HUNTED_TEMPERATURE = 0.15
"""The same for a Hunted, who must stay harder to guess."""


Beliefs = Mapping[int, Sequence[float]]
"""By seat, the belief in each kind of speaker."""


def kinds_of_speaker(rounds: Sequence[PastRound], claims: Sequence[Claim]) -> Beliefs:
    """The beliefs about each Hunted who has a record in these rounds.

    A claim counts only if it could have come out either way. One made with the River's two cards can be
    seen to be true but never false, and risks nothing.
    """
    finished = {past.number: past for past in rounds}
    records: dict[int, list[float]] = {}
    for claim in claims:
        if past := finished.get(claim.round):
            hand = past.situation.hunted[claim.seat - 1].hand.difference(past.situation.blocked)
            shown = past.shown[claim.seat - 1]
            laid = len(hand.intersection(shown.places))
            if shown.complete and claim.place in hand and 0 < laid < len(hand):
                truths = [odds * laid / (odds * laid + len(hand) - laid) for odds in ODDS]
                chances = truths if shown.verdict(claim.place) else [1 - truth for truth in truths]
                records[claim.seat] = list(map(mul, records.get(claim.seat, [1.0] * len(ODDS)), chances))
    alone = {seat: list(map(mul, PRIOR, record)) for seat, record in records.items()}
    alike = [ALIKE * p * prod(record[kind] for record in records.values()) for kind, p in enumerate(PRIOR)]
    unlike = (1 - ALIKE) * prod(map(sum, alone.values()))
    return {seat: shares(weighted_sum((1, unlike), (alike, shares(own)))) for seat, own in alone.items()}


def said_in(number: int, claims: Sequence[Claim]) -> dict[int, Place]:
    """The place that each seat claimed in a round."""
    return {claim.seat: claim.place for claim in claims if claim.round == number}


def believing(forecast: Forecast, heard: Mapping[int, Place], beliefs: Beliefs) -> Forecast:
    """The forecast if the speakers are what they seem, with a Creature that leans all the way.

    It is the same object if none of them has named a place where they could be.
    """
    payoffs, mixes = forecast.payoffs, list(forecast.hunted)
    for at, explorer in enumerate(payoffs.explorers):
        if explorer.seat in beliefs and heard.get(explorer.seat) in explorer.places:
            said = [place is heard[explorer.seat] for place in explorer.places]
            # The floor lets a trusted player be believed about a place that nobody expected of them.
            before = [chance + 0.02 for chance in mixes[at]]
            by_kind = [shares([x * odds**s for x, s in zip(before, said, strict=True)]) for odds in ODDS]
            mixes[at] = weighted_sum(beliefs[explorer.seat], by_kind)
    if tuple(mixes) == forecast.hunted:
        return forecast
    old, new = stakes(payoffs, forecast.hunted), stakes(payoffs, mixes)
    creature = tilted(forecast.creature, _less(new.creature, old.creature), CREATURE_TEMPERATURE)
    second = tilted(forecast.second, _less(new.second, old.second), CREATURE_TEMPERATURE)
    return replace(forecast, hunted=tuple(mixes), creature=creature, second=second)


def listen_to_teammates(judge: Judge, forecast: Forecast) -> Forecast:
    """A Hunted's forecast: it makes room for its teammates, and expects the Creature to have heard them."""
    seat = filled(judge.view.seat)
    heard = said_in(judge.view.round, judge.claims)
    heard.pop(seat, None)
    if not heard:
        return forecast
    # With the River's two cards a teammate has no reason to lie.
    unproven = {one.seat: TRUTHFUL if one.has_river else PRIOR for one in forecast.payoffs.explorers}
    beliefs = {**unproven, **kinds_of_speaker(judge.memory.rounds, judge.claims)}
    return stepping_aside(forecast, believing(forecast, heard, beliefs), seat)


def stepping_aside(
    before: Forecast, after: Forecast, seat: int, temperature: float = HUNTED_TEMPERATURE
) -> Forecast:
    """The forecast `after` some claims, with this Hunted drawn to the places that they have made better."""
    if after is before:
        return before
    at = seat - 1
    own = tilted(before.hunted[at], _less(offers(after, at), offers(before, at)), temperature)
    return replace(after, hunted=(*after.hunted[:at], own, *after.hunted[seat:]))


def _less(new: Sequence[float], old: Sequence[float]) -> list[float]:
    return [a - b for a, b in zip(new, old, strict=True)]
