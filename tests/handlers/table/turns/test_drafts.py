"""Choosing ahead in Reckoning."""

import pytest
from msgspec.structs import replace

import game
import game.ai
from handlers.screens import taps
from handlers.table.refusal import Denial
from handlers.table.turns import play
from tests.handlers.denials import denial


def drafts_at(table):
    return tuple(draft for seat in table.seats for draft in seat.drafts)


def reckoning(bot, *places):
    """The Creature waits at the Swamp, where nobody is, and the beat passes."""
    party = bot.party(1 + len(places)).begin()
    party.choose(party.host, "ready")
    for user, place in zip(party.users[1:], places, strict=True):
        party.lay(user, place)
    party.choose(party.host, "place.creature.p6")
    party.choose(party.host, "confirm")
    bot.wait(10)
    return party


def test_a_choice_made_ahead_is_private_and_applied_at_its_turn(bot):
    party = reckoning(bot, 3, 5, 5)
    _, bob, cho, dee = party.users
    bot.wait(10)
    state, board = party.table.state, party.board
    party.choose(dee, "power.w5.p9")
    party.choose(cho, "power.w5.p7")
    bot.wait(10)
    assert (party.table.state, party.board) == (state, board)
    party.choose(bob, "power.w3")
    assert (7 in party.view(cho).hand, 9 in party.view(dee).hand, drafts_at(party.table)) == (True, True, ())


def test_a_choice_made_ahead_can_be_changed_and_a_doubled_one_is_refused(bot):
    party = reckoning(bot, 3, 5)
    _, bob, cho = party.users
    panel, shelter = party.panel(cho), party.option(cho, "power.w5.p7")
    party.tap(cho, panel, shelter)
    assert denial(party.tap(cho, panel, shelter)) is Denial.STALE
    party.tap(cho, party.panel(cho), taps.Redraft(party.table.id, 1))
    party.choose(cho, "power.w5.p8")
    party.choose(bob, "pass")
    assert party.view().of(2).owned == (1, 2, 3, 4, 5, 8)


def test_a_button_shown_ahead_still_works_when_the_turn_comes(bot):
    party = reckoning(bot, 3, 5)
    _, bob, cho = party.users
    panel, wreck = party.panel(cho), party.option(cho, "power.w5.p8")
    party.choose(bob, "pass")
    party.tap(cho, panel, wreck)
    assert 8 in party.view().of(2).owned


def test_a_choice_that_has_become_illegal_is_asked_again(bot):
    party = reckoning(bot, 4, 4)
    _, bob, cho = party.users
    party.choose(cho, "power.w4")
    party.choose(bob, "power.w4")
    assert [action.seat for action in party.table.log if action.power == 4] == [1]
    assert drafts_at(party.table) == ()

    party = reckoning(bot, 5, 5, 5, 5)
    for user in reversed(party.users[1:]):
        party.choose(user, "power.w5.p8")
    assert game.waiting_for(party.table.state) == (4,)
    assert party.option(party.users[4], "power.w5.p7")


@pytest.mark.parametrize("what", ["moved", "new option"])
def test_a_choice_is_asked_again_if_the_visit_moved_or_an_option_appeared(bot, what):
    party = reckoning(bot, 3, 5)
    party.choose(party.users[2], "power")
    (choice,) = drafts_at(party.table)
    earlier = {"subject": "visit 4"} if what == "moved" else {"offered": choice.offered[:-1]}
    first = game.legal_actions(party.table.state, 1)[-1]
    assert choice.action in play.apply(party.table, first).log
    table = play.apply(party.table.with_seat(choice.action.seat, drafts=(replace(choice, **earlier),)), first)
    assert (game.waiting_for(table.state), drafts_at(table)) == ((2,), ())
