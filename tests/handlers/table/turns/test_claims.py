"""Claims, as the players make and see them."""

import pytest
from msgspec.structs import replace

import game
import game.ai
from game import Phase, Place
from game.ai import Claim
from handlers.screens import taps
from handlers.table.people import seats
from handlers.table.refusal import Denial
from handlers.table.turns import claims, play
from local import driver
from tests.game.scenario import Scenario
from tests.handlers.denials import denial


def on_board(party, user, kind):
    return party.tap(user, party.board, driver.carried(party.board, kind)[0][0])


def claim(party, user, place):
    on_board(party, user, taps.Talk)
    panel = party.panel(user)
    return party.tap(
        user, panel, next(b for b, tap in driver.carried(panel, taps.Claim) if tap.place == place)
    )


def hide(party, *places):
    for user, place in zip(party.users[1:], places, strict=True):
        party.lay(user, place)
    party.bot.wait(10)


@pytest.mark.parametrize("photos", [False, True])
def test_a_claim_takes_two_taps_shows_on_the_board_and_posts_nothing(bot, photos):
    party = bot.party(photos=photos).begin()
    bob, posts, state = party.users[1], len(party.posts()), party.table.state
    assert "④Beach" in claim(party, bob, 4).text
    bot.wait(30)
    assert party.table.claims == (Claim(1, 1, Place.BEACH),)
    assert party.table.state == state
    assert "🦊\u2060④" in party.board.text
    assert len(party.posts()) == posts
    assert driver.carried(party.panel(bob), taps.Answer), "the question is back"
    claim(party, bob, 2)
    assert party.table.claims == (Claim(1, 1, Place.JUNGLE),)
    claim(party, bob, 0)
    assert party.table.claims == ()


def test_a_repeated_late_or_misplaced_claim_is_refused_privately(bot):
    party = bot.party().begin()
    bob = party.users[1]
    claim(party, bob, 4)
    assert denial(claim(party, bob, 4)) is Denial.CLAIM_REPEATED
    assert denial(on_board(party, party.host, taps.Talk)) is Denial.HUNTED_ONLY
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    assert party.view().phase is Phase.HUNTING
    assert denial(party.tap(bob, party.board, taps.Claim(party.table.id, 1, 2))) is Denial.CLAIM_LATE
    assert party.table.claims == (Claim(1, 1, Place.BEACH),)


def test_a_table_can_turn_claims_off(bot):
    party = bot.party().begin(computers=2, claims=0)
    assert not driver.carried(party.board, taps.Talk)
    assert (
        denial(party.tap(party.users[1], party.board, taps.Claim(party.table.id, 1, 2))) is Denial.CLAIMS_OFF
    )
    assert party.table.claims == ()


def test_computer_players_claim_and_stay_ready_when_a_teammate_claims_their_place(bot):
    party = bot.party().begin(computers=3, level="hard")
    table = party.table
    computers = [seat for seat, player in enumerate(table.players) if player.user is None]
    assert sorted(one.seat for one in table.claims) == computers
    place, moves = table.claims[0].place, len(table.log)
    claim(party, party.users[1], place)
    assert all(party.view().of(seat).ready for seat in computers)
    assert len(party.table.claims) == 4
    assert party.view().phase is Phase.EXPLORATION
    assert game.prompt(party.table.state, computers[0]).id > game.prompt(table.state, computers[0]).id
    assert len(party.table.log) <= moves + 2 * len(computers)


def test_switching_claims_off_withdraws_those_that_could_still_be_changed(bot):
    party = bot.party().begin()
    claim(party, party.users[1], 4)
    assert party.table.claims
    assert seats.change_setting(party.table, "claims", "false", bot.time).claims == ()


def test_giving_up_withdraws_the_claim_of_a_place_that_it_loses(bot):
    state = Scenario().seat(1, owns=Place.WRECK, will=1).seat(2, will=1).state
    table = replace(bot.party().begin().table, state=state)
    table = claims.make(claims.make(table, 1, 1, Place.WRECK), 2, 1, Place.BEACH)
    for seat in (1, 2):
        table = play.apply(table, game.Action(seat, game.Verb.GIVE_UP))
    assert table.claims == (Claim(1, 2, Place.BEACH),)
