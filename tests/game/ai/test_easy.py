"""`easy` makes mistakes, but none that a person would laugh at."""

from random import Random

import pytest

import game.ai
from game import Ask, Card, Edition, Team, Token, Verb
from local.arena.games import fixtures, turns
from local.arena.policies import POLICIES
from tests.game.scenario import BEACH, LAIR, RIVER, Scenario, in_effect


@pytest.fixture(scope="module")
def played():
    games = fixtures("easy", 30, (2, 4, 7), tuple(Edition), (Team.CREATURE,), claims=False)
    return [turn for fixture in games for turn in turns(fixture, POLICIES["easy"], POLICIES["easy"])]


@pytest.mark.slow
def test_it_hunts_only_where_somebody_could_be(played):
    hunts = [t for t in played if t.action.verb is Verb.PLACE and t.action.token is Token.CREATURE]
    counted = [turn for turn in hunts if not in_effect(turn.view, Card.SMOKESCREEN)]
    assert counted
    for turn in counted:
        assert any(turn.action.place in hunted.unseen for hunted in turn.view.hunted)


@pytest.mark.slow
def test_it_neither_gives_up_nor_resists_with_a_good_hand(played):
    refills = [turn for turn in played if turn.action.verb in (Verb.GIVE_UP, Verb.RESIST)]
    # In the last rounds it is right to spend Will freely.
    refills = [turn for turn in refills if turn.view.rescue_left > 4 and turn.view.assimilation_left > 2]
    assert refills
    for turn in refills:
        assert len(set(turn.view.hand) - set(turn.view.blocked)) <= 3


@pytest.mark.slow
def test_it_never_gives_up_the_game_while_it_can_play_on(played):
    last_steps = [t for t in played if t.view.prompt.kind is Ask.EXPLORE and t.view.assimilation_left == 1]
    assert last_steps
    for turn in last_steps:
        if turn.action.verb is Verb.GIVE_UP:
            assert not {Verb.LAY, Verb.RESIST} & {action.verb for action in turn.view.prompt.options}


@pytest.mark.slow
def test_it_never_passes_up_a_free_card(played):
    offers = [t for t in played if t.view.prompt.kind is Ask.VISIT]
    offers = [t for t in offers if any(action.verb is Verb.TAKE_BACK for action in t.view.prompt.options)]
    assert offers
    assert all(turn.action.verb is not Verb.PASS for turn in offers)


def test_it_sometimes_overlooks_a_card_but_never_turns_one_on_its_own_side():
    def cards(creature):
        view = Scenario().give(1, Card.WRONG_TRACK).explore(BEACH, RIVER).hunt(creature).view(1)
        return {game.ai.choose(view, "easy", Random(seed)).card for seed in range(30)}

    assert cards(BEACH) == {None, Card.WRONG_TRACK}
    assert cards(LAIR) == {None}
