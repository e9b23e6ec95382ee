"""The Creature's balance of what listening has won and lost."""

from itertools import product
from random import Random

import pytest

import game
from game import CREATURE, Edition, Team
from game.ai.forecasts.habits import rough_forecast
from game.ai.forecasts.listening import TRUTHFUL, believing
from game.ai.forecasts.payoffs import payoffs_of, stakes
from game.ai.forecasts.trust import STAKE, Bet, balance_of
from game.ai.judge import Judge
from game.ai.levels import HARD, solved_forecast
from local.arena.games import fixtures, turns
from local.arena.policies import POLICIES
from tests.game.ai.test_claims import after_rounds, said
from tests.game.scenario import BEACH, JUNGLE, ROVER, Scenario


def judge_of(view, claims=()):
    return Judge(view, HARD.model(), claims)


def random_lean(seed):
    """The forecasts without and with the claims of three Hunted, each trusted or taken for a liar."""
    rng, table = Random(seed), Scenario(hunted=3)
    for seat in (1, 2, 3):
        pile = tuple(rng.sample(game.PLACES[:5], rng.randrange(3)))
        table.seat(seat, will=rng.randint(1, 3), discards=pile)
    deaf = rough_forecast(payoffs_of(judge_of(table.view(CREATURE))))
    heard = {one.seat: rng.choice(one.places) for one in deaf.payoffs.explorers}
    return deaf, believing(deaf, heard, {seat: rng.choice((TRUTHFUL, TRUTHFUL[::-1])) for seat in heard})


@pytest.mark.parametrize("seed", range(12))
def test_a_bet_pays_what_the_payoffs_say_and_its_risk_is_near_the_worst_that_a_team_can_do(seed):
    deaf, leaning = random_lean(seed)
    bet, payoffs, outcomes = Bet(deaf, leaning), deaf.payoffs, []
    for laid in product(*(one.places for one in payoffs.explorers)):
        mixes = [
            [float(p is at) for p in one.places] for one, at in zip(payoffs.explorers, laid, strict=True)
        ]
        taken = stakes(payoffs, mixes)
        gain = sum(
            (leaning.creature[at] - deaf.creature[at]) * taken.creature[at]
            + (leaning.second[at] - deaf.second[at]) * taken.second[at] * payoffs.second_token
            for at in range(len(game.PLACES))
        )
        outcomes.append(bet.outcome([(place,) for place in laid]))
        assert outcomes[-1] == pytest.approx(gain * payoffs.worths.unit)
    assert bet.risk() == pytest.approx(-min(outcomes), rel=0.15)


def test_the_balance_grows_with_kept_words_and_falls_with_a_lie():
    view = after_rounds(1, 4).explore(BEACH).view(CREATURE)
    kept, broken = (
        balance_of(judge_of(view, said(1, *[JUNGLE] * 3, last)), rough_forecast) for last in (JUNGLE, ROVER)
    )
    before = balance_of(judge_of(view, said(1, *[JUNGLE] * 3)), rough_forecast)
    assert kept > before > broken >= 0
    assert before > 2 * STAKE


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_hunted_who_know_the_lean_take_the_stake_and_no_more_and_then_meet_a_deaf_creature(players):
    balances = []
    for fixture in fixtures("schemes", 4, (players,), tuple(Edition), (Team.CREATURE,)):
        for turn in turns(fixture, POLICIES["hard"], POLICIES["schemer"]):
            if turn.action.token is game.Token.CREATURE and turn.view.seat == CREATURE:
                judge = judge_of(turn.view, turn.claims)
                balances.append(balance_of(judge, rough_forecast))
                if balances[-1] <= 0:
                    assert HARD.forecast(judge).creature == solved_forecast(judge).creature
    assert -STAKE / 5 < min(balances) < STAKE / 10
