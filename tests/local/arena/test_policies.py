from itertools import pairwise

import pytest

from game import Edition, Team, Verb
from local.arena.games import fixtures, turns
from local.arena.policies import POLICIES


def lays(policy, claims=True):
    """Each first card that a Hunted laid in one game, as (turn, the claim that followed it)."""
    fixture = fixtures("teams", 1, (4,), (Edition.VOYAGE,), (Team.CREATURE,), claims)[0]
    return [
        (
            turn,
            next((c for c in later.claims if (c.round, c.seat) == (turn.view.round, turn.action.seat)), None),
        )
        for turn, later in pairwise(turns(fixture, POLICIES["easy"], POLICIES[policy]))
        if turn.action.verb is Verb.LAY and not turn.view.laid and not turn.view.of(turn.action.seat).lays_two
    ]


def test_followers_lay_the_leaders_card_whenever_they_hold_it():
    followed = [
        turn.action.place is turn.after.seats[3].laid[0]
        for turn, _ in lays("follow-last")
        if turn.action.seat != 3 and turn.after.seats[3].laid[0] in turn.view.hand
    ]
    assert len(followed) > 5
    assert all(followed)


@pytest.mark.parametrize(
    ("policy", "truths"), [("truthful", {True}), ("liar", {False}), ("hard-deaf", set())]
)
def test_the_talkers_are_what_their_names_say(policy, truths):
    assert {claim.place is turn.action.place for turn, claim in lays(policy) if claim} == truths


@pytest.mark.parametrize(("policy", "at_first"), [("turncoat", True), ("convert", False)])
def test_some_talkers_turn_after_three_rounds(policy, at_first):
    told = {(claim.round <= 3, claim.place is turn.action.place) for turn, claim in lays(policy) if claim}
    assert told == {(True, at_first), (False, not at_first)}


def test_nobody_talks_with_claims_off():
    assert {claim for _, claim in lays("truthful", claims=False)} == {None}
