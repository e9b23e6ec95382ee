"""Playing from the public board: the Creature's buttons, and claims."""

import pytest

import game
from game import Phase, Place
from game.ai import Claim
from handlers.screens import taps
from local import driver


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


def test_a_plain_round_costs_the_creature_three_taps_on_the_board(bot):
    party = bot.party().begin()
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    board, calls = party.board, len(bot.api.calls)
    assert "④Beach" in party.lay(party.host, 4).text
    bot.wait(10)
    assert party.board == board
    assert all("phemeral" in c.method or c.method == "answerCallbackQuery" for c in bot.calls(since=calls))
    on_board(party, party.host, taps.Go)
    placed = [event.places for event in party.view().journal if event.kind is game.Happened.TOKEN_PLACED]
    assert placed == [(Place.BEACH,)]


def test_the_creature_can_change_its_mind_and_is_told_what_a_wrong_tap_did(bot):
    party = bot.party().begin()
    assert "Tap Ready" in party.lay(party.host, 4).text
    assert "is the Creature's" in on_board(party, party.users[1], taps.Go).text
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    assert "Tap a place" in on_board(party, party.host, taps.Go).text
    assert "Nobody can have chosen" in party.lay(party.host, 9).text
    party.lay(party.host, 2)
    assert party.view(party.host).draft.creature == (Place.JUNGLE,)
    assert party.view().tokens.creature == ()


@pytest.mark.parametrize("photos", [False, True])
def test_a_claim_takes_two_taps_shows_on_the_board_and_posts_nothing(bot, photos):
    party = bot.party(photos=photos).begin()
    bob, posts, state = party.users[1], len(party.posts()), party.table.state
    assert "④Beach" in claim(party, bob, 4).text
    bot.wait(30)
    assert party.table.claims == (Claim(1, 1, Place.BEACH),)
    assert party.table.state == state
    assert "🦊\u2060④" in party.board.text
    assert "🦊\u2060④" in party.panel(party.host).text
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
    assert "already heard" in claim(party, bob, 4).text
    assert "Only the Hunted" in on_board(party, party.host, taps.Talk).text
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    assert party.view().phase is Phase.HUNTING
    assert "Too late" in party.tap(bob, party.board, taps.Claim(party.table.id, 1, 2)).text
    assert party.table.claims == (Claim(1, 1, Place.BEACH),)


def test_a_table_can_turn_claims_off(bot):
    party = bot.party().begin(computers=2, claims=0)
    assert not driver.carried(party.board, taps.Talk)
    assert "off" in party.tap(party.users[1], party.board, taps.Claim(party.table.id, 1, 2)).text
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
