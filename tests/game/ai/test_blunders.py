"""No token is wasted, and `hard` takes a win that is there to be taken."""

from random import Random

import pytest

import game
import game.ai
from game import CREATURE, Ask, Card, Team, Token, Verb
from tests.game.ai.search import decisive_positions
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SOURCE, SWAMP, WRECK, Scenario


def choices(table, seat, level="hard", times=40):
    view = table.view(seat)
    return {game.ai.choose(view, level, Random(seed)) for seed in range(times)}


def play_on(table):
    """Everyone plays as `hard` to the end of the first round."""
    while table.waiting and table.state.round == 1:
        table.act(game.ai.choose(table.view(table.waiting[0]), "hard", Random(0)))
    return table.state.winner


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    "card", [Card.MUTATION, Card.VIRUS, Card.CLONE, Card.MIRAGE, Card.SCREAM, Card.TOXIN]
)
def test_a_second_token_goes_where_somebody_can_be(level, card):
    table = Scenario(hunted=1).give(CREATURE, card).seat(1, discards=(LAIR, JUNGLE, RIVER))
    table.explore(BEACH).play(card).place(Token.CREATURE, BEACH)
    adds_to_a_catch = card in (Card.MUTATION, Card.VIRUS, Card.SCREAM)
    useful = {BEACH, ROVER} if adds_to_a_catch else {ROVER}
    assert all({one.place, one.other} & useful for one in choices(table, CREATURE, level))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_no_token_goes_on_a_card_that_phobia_has_shown_in_hand(level):
    table = Scenario(hunted=1).give(CREATURE, Card.PHOBIA).explore(BEACH).play(Card.PHOBIA)
    assert {one.place for one in choices(table.pick(1, LAIR, JUNGLE), CREATURE, level)} <= {
        LAIR,
        JUNGLE,
        BEACH,
    }


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_in_whole_games_no_token_goes_where_nobody_can_be_while_a_place_is_open(level):
    checked = 0
    for seed in range(4):
        rng, state = Random(seed), game.new_game(2 + seed % 2, seed=seed)
        while seats := game.waiting_for(state):
            view = game.view(state, seats[0])
            action = game.ai.choose(view, level if view.seat == CREATURE else "normal", rng)
            if view.prompt.kind is Ask.PLACE_TOKEN and action.verb is Verb.PLACE:
                possible = {place for one in view.hunted for place in one.unseen or one.owned}
                taken = {place for place in possible if (view.draft or view.tokens).at(place)}
                if possible - taken - {*view.blocked, *view.ineffective}:
                    assert {action.place, action.other} & possible
                    checked += 1
            state, _ = game.reduce(state, action)
    assert checked > 30


def test_the_creature_takes_the_last_step_from_a_hunted_with_one_card():
    table = Scenario(hunted=3).seat(2, discards=(LAIR, JUNGLE, BEACH, ROVER)).board(assimilation_left=1)
    assert {one.place for one in choices(table.explore(BEACH, RIVER, BEACH), CREATURE)} == {RIVER}


@pytest.mark.parametrize("edition", game.Edition)
def test_gate_to_the_wreck_wins_with_the_end_of_round_move(edition):
    table = Scenario(hunted=1, edition=edition).give(1, Card.GATE).seat(1, discards=(LAIR, ROVER))
    assert play_on(table.board(rescue_left=2).explore(RIVER).hunt(LAIR, artemia=JUNGLE)) is Team.HUNTED


def test_the_source_heals_a_teammate_whose_collapse_would_lose_the_game():
    table = Scenario().seat(1, owns=SOURCE, will=2).seat(2, will=1).board(assimilation_left=2)
    assert play_on(table.explore(SOURCE, RIVER).hunt(RIVER)) is None


def test_detour_takes_the_catch_that_ends_the_game():
    table = Scenario().give(CREATURE, Card.DETOUR).seat(1, owns=WRECK).seat(2, owns=SWAMP, will=2)
    assert play_on(table.board(assimilation_left=2).explore(WRECK, SWAMP).hunt(LAIR)) is Team.CREATURE


def test_a_held_amplifier_makes_the_marker_the_winning_step():
    table = Scenario(hunted=1).give(1, Card.AMPLIFIER).give(CREATURE, Card.CLONE).board(rescue_left=2)
    table.explore(LAIR).play(Card.CLONE).hunt(BEACH, artemia=JUNGLE, target=ROVER)
    assert play_on(table) is Team.HUNTED


@pytest.mark.slow
def test_near_the_end_hard_takes_every_win_that_a_search_finds():
    positions = [position for seed in range(80) for position in decisive_positions(seed)]
    assert len(positions) > 50
    assert [
        view for view, winning in positions if game.ai.choose(view, "hard", Random(0)) not in winning
    ] == []
