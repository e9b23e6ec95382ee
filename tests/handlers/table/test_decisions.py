"""Which of a finished game's actions count as a person's decisions, and what they knew at each."""

import pytest
from msgspec.structs import replace

import game
from game import Action, Ask, Place, Verb
from game.ai import Claim
from handlers.messages import Room
from handlers.table import decisions
from handlers.table.model import Table
from handlers.table.people import latecomers, lobby, seats
from handlers.table.refusal import Denial, Refused
from handlers.table.scene import question
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.turns import drafts, guide, moves, play, unattended
from tests.handlers.table.solo import USER, Solo

CREATURE, AMY, BOB, ZED = 10, 11, 12, 13


def fail(error):
    raise error


def begun():
    table = Table(
        id="abcdefgh2345", room=Room(-1), bot="bot", host=0, settings=Settings(clock=60, level="easy")
    )
    for user in (CREATURE, AMY, BOB):
        table = lobby.join(table, Person(user, f"P{user}"))
    return lobby.begin(lobby.choose_creature(table, CREATURE), 1, 0)


def lay(table, user, place):
    return moves.lay(table, user, table.state.exploration, place, 0)[0]


def go(table, code):
    return moves.go(table, CREATURE, table.state.exploration, code, 0)[0]


def answer(table, user, code):
    seat = table.seat_of(user)
    prompt, _ = drafts.question_for(table, seat)
    return moves.answer(table, user, seat, question(prompt), f"yes.{code}", 0)[0]


def reckoning(table, amy, bob):
    """The Creature hunts where nobody is, and the beat runs out."""
    table = go(lay(go(lay(lay(table, AMY, amy), BOB, bob), "ready"), CREATURE, 6), "confirm")
    return unattended.advance(table, 10, {}, fail)


def ended(table):
    """Nobody chooses any more: the Hunted Give Up whenever they can, so that it is soon over."""
    while waiting := game.waiting_for(table.state):
        options = game.legal_actions(table.state, waiting[0])
        action = max(options, key=lambda one: (one.verb is Verb.GIVE_UP, not one.undoes))
        table = play.settle(play.apply(table, action), 0)
    return table


def codes(table, user):
    return [one.action.code for one in decisions.of_person(table, user).decisions]


def refusal(table, user):
    with pytest.raises(Refused) as refused:
        decisions.of_person(table, user)
    return refused.value.why


def test_taps_count_with_the_view_before_each_and_the_tables_own_passes_do_not():
    start = begun()
    table = ended(answer(reckoning(lay(start, AMY, 1), 3, 5), AMY, "power.w3"))
    assert codes(table, AMY) == ["lay.p1", "pick_up.p1", "lay.p3", "power.w3"]
    assert codes(table, CREATURE) == ["ready", "place.creature.p6", "confirm"]
    assert Action(1, Verb.PASS) in table.log
    made = decisions.of_person(table, AMY).decisions
    assert made[0].view == game.view(start.state, 1)
    assert all(one.action in one.view.prompt.options for one in made)


def test_what_the_computer_plays_for_someone_who_is_late_or_has_left_does_not_count():
    table = unattended.advance(seats.leave(lay(begun(), AMY, 2), AMY, 0), 100, {}, fail)
    assert Verb.LAY in [action.verb for action in table.log if action.seat == 2]
    assert (codes(ended(table), AMY), codes(ended(table), BOB)) == (["lay.p2"], [])


def test_each_holder_of_a_seat_gets_only_their_own_decisions():
    table = latecomers.ask(seats.leave(lay(begun(), AMY, 2), AMY, 0), Person(ZED, "Zed"))
    table = ended(lay(latecomers.decide(table, ZED, 1, 0), ZED, 4))
    assert (codes(table, AMY), codes(table, ZED)) == (["lay.p2"], ["pick_up.p2", "lay.p4"])


@pytest.mark.parametrize(("earlier", "counts"), [("pass", True), ("power.w4", False)])
def test_a_choice_made_ahead_counts_unless_news_came_before_its_turn(earlier, counts):
    table = answer(answer(reckoning(begun(), 4, 5), BOB, "power.w5.p8"), AMY, earlier)
    assert Place.WRECK in table.state.seats[2].hand
    assert ("power.w5.p8" in codes(ended(table), BOB)) == counts


def test_a_decision_has_the_claims_as_they_stood_then():
    table = lay(moves.claim(lay(begun(), AMY, 1), BOB, 1, 4, 0), AMY, 3)
    table = reckoning(moves.claim(table, BOB, 1, 5, 0), 3, 5)
    table = answer(answer(table, AMY, "pass"), BOB, "pass")
    table = ended(moves.claim(lay(table, AMY, 2), BOB, 2, 1, 0))
    first, last = Claim(1, 2, Place.BEACH), Claim(1, 2, Place.ROVER)
    lays = [one.claims for one in decisions.of_person(table, AMY).decisions if one.action.verb is Verb.LAY]
    assert lays == [(), (first,), (last,)]
    assert decisions.of_person(table, CREATURE).decisions[-1].claims == (last,)


def test_a_guided_game_does_not_count_a_choice_from_which_it_held_something_back():
    solo = Solo("hunted", 1, guided=True)
    assert (solo.scene.prompt.kind, guide.holds_back(solo.table, solo.seat)) == (Ask.EXPLORE, True)
    assert codes(ended(answer(solo.table, USER, "lay.p2")), USER) == []


def without_notes(table):
    """As release 0.3.0 stored it."""
    return replace(table, seats=tuple(replace(seat, answers=()) for seat in table.seats))


def test_a_game_that_ran_through_the_upgrade_is_reviewed_from_there_on():
    table = ended(answer(without_notes(reckoning(begun(), 3, 5)), AMY, "power.w3"))
    assert (codes(table, AMY), decisions.of_person(table, AMY).unnoted_until) == (["power.w3"], 1)
    assert decisions.of_person(ended(begun()), AMY).unnoted_until == 0


def test_each_game_that_cannot_be_reviewed_says_why():
    table = ended(reckoning(begun(), 3, 5))
    assert refusal(begun(), AMY) is Denial.NOT_OVER
    assert refusal(seats.end(begun(), 0), AMY) is Denial.NOT_OVER
    assert refusal(table, ZED) is Denial.REVIEW_FOR_PLAYERS
    assert refusal(without_notes(table), AMY) is Denial.REVIEW_TOO_OLD
    for log in (table.log[::-1], table.log):
        assert refusal(replace(table, log=log, seed=bytes(16)), AMY) is Denial.REVIEW_CANNOT_REPLAY
