"""A review faults what a player could have known to be costly, and nothing else.

REVIEW_GAMES sets how many games the test of secrets plays.
"""

import os
from random import Random

import pytest

import game
from game import CREATURE, Action, Card, Edition, Team, Token, Verb
from game.ai.hints import Pattern, ShownHabit
from game.ai.review import MOST_MISTAKES, Decision, mistake_in, review
from local.arena.games import fixtures, turns
from local.arena.policies import POLICIES
from tests.game.ai.test_claims import after_rounds
from tests.game.redraw import redraw_secrets
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SWAMP, WRECK, Scenario


def made(table, seat, verb, place=None, **fields):
    decision = Decision(table.view(seat), Action(seat, verb, place, **fields))
    table.act(decision.action)
    return decision


def hunting(table, place):
    return made(table, CREATURE, Verb.PLACE, place, token=Token.CREATURE)


def test_an_unplayed_dodge_is_a_mistake_with_the_better_move_and_its_worth():
    table = Scenario().give(1, Card.DODGE).board(rescue_left=4, assimilation_left=1)
    table.explore(BEACH, RIVER).hunt(BEACH, artemia=LAIR)
    (mistake,) = review([made(table, 1, Verb.PASS)]).mistakes
    assert mistake.better.card is Card.DODGE
    assert mistake.better_chance > 5 > mistake.chance


def test_a_card_that_stays_unplayed_is_one_mistake():
    tables = [Scenario().give(1, Card.DODGE).board(assimilation_left=1, rescue_left=left) for left in (3, 2)]
    decisions = [
        made(table.explore(BEACH, RIVER).hunt(BEACH, artemia=LAIR), 1, Verb.PASS) for table in tables
    ]
    assert all(map(mistake_in, decisions))
    assert len(review(decisions).mistakes) == 1


def test_hunting_where_nobody_can_be_is_a_mistake():
    (mistake,) = review([hunting(Scenario().explore(BEACH, RIVER), SWAMP)]).mistakes
    assert mistake.better.place in game.PLACES[:5]


@pytest.mark.parametrize("place", game.PLACES[:5])
def test_a_place_that_sound_play_sometimes_picks_is_no_mistake_however_it_turns_out(place):
    table = Scenario(hunted=1)
    laid = made(table, 1, Verb.LAY, place)
    missed = hunting(Scenario(hunted=1).explore(LAIR if place is not LAIR else BEACH), place)
    assert (review([laid]).judged, review([laid]).mistakes, review([missed]).mistakes) == (1, (), ())


def test_a_token_that_was_lifted_again_is_not_judged():
    table = Scenario().explore(BEACH, RIVER)
    decisions = [hunting(table, SWAMP), made(table, CREATURE, Verb.RESET), hunting(table, ROVER)]
    verdict = review([*decisions, made(table, CREATURE, Verb.CONFIRM)])
    assert (verdict.judged, verdict.mistakes) == (1, ())


def test_a_card_that_was_picked_up_again_is_not_judged():
    table = Scenario()
    moves = [(Verb.LAY, LAIR), (Verb.PICK_UP, LAIR), (Verb.LAY, JUNGLE)]
    assert review([made(table, 1, verb, place) for verb, place in moves]).judged == 1


def test_only_the_costliest_are_shown_in_the_order_of_the_game():
    table, decisions = Scenario(hunted=1), []
    for number, place in enumerate((LAIR, RIVER, BEACH, JUNGLE), 1):
        decisions.append(hunting(table.board(rescue_left=13).explore(place), WRECK))
        table.do(CREATURE, Verb.CONFIRM).finish_round(number)
        with table._editing() as edited:
            edited.creature.cards, edited.seats[1].lays_two = (), None
    costs = {one: mistake_in(one).better_chance - mistake_in(one).chance for one in decisions}
    shown = [mistake.decision for mistake in review(decisions).mistakes]
    assert len(shown) == MOST_MISTAKES
    assert shown == [one for one in decisions if one in shown]
    assert min(costs[one] for one in shown) >= max(costs[one] for one in decisions if one not in shown)


def test_a_favourite_place_is_named_from_the_rounds_that_the_player_played():
    ending = after_rounds(1, 5).view(None)
    decisions = [made(after_rounds(1, number), 1, Verb.LAY, JUNGLE) for number in range(5)]
    assert review(decisions, ending).habit == ShownHabit(Pattern.FAVOURITE, 1, 5, 5, JUNGLE)
    assert review(decisions[2:], ending).habit is None


@pytest.mark.slow
def test_a_secret_that_the_player_could_not_know_changes_no_verdict():
    rng, changed, faulted = Random(0), 0, 0
    games = int(os.environ.get("REVIEW_GAMES", 4))
    for fixture in fixtures("verdicts", games, (3, 5), tuple(Edition), (Team.CREATURE,)):
        before = None
        for turn in turns(fixture, POLICIES["easy"], POLICIES["easy"]):
            decision = Decision(turn.view, turn.action, turn.claims)
            if before and decision.is_a_choice:
                other = redraw_secrets(before, turn.action.seat, rng)
                verdict = mistake_in(decision)
                assert (
                    mistake_in(Decision(game.view(other, turn.action.seat), turn.action, turn.claims))
                    == verdict
                )
                changed, faulted = changed + (other.seats != before.seats), faulted + bool(verdict)
            before = turn.after
    print(f"{changed} decisions with other secrets, and {faulted} mistakes")
    assert changed > 200
    assert faulted > 10
