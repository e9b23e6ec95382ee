"""Moves on the board, hints, and /board."""

import game
import game.ai
from game import Place
from handlers.i18n.translator import Translator
from handlers.screens import taps, words
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial


def on_board(party, user, kind):
    return party.tap(user, party.board, driver.carried(party.board, kind)[0][0])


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
    assert denial(on_board(party, party.users[1], taps.Go)) is Denial.CREATURE_ONLY
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    assert "Tap a place" in on_board(party, party.host, taps.Go).text
    assert "Nobody can have chosen" in party.lay(party.host, 9).text
    party.lay(party.host, 2)
    assert party.view(party.host).draft.creature == (Place.JUNGLE,)
    assert party.view().tokens.creature == ()


def test_a_person_may_sit_in_two_groups(bot):
    first, second = bot.party(2).begin(), bot.party(2)
    bob = second.users[1] = first.users[1]
    second.begin()
    first.lay(bob, 1)
    second.lay(bob, 2)
    assert (first.laid(bob), second.laid(bob)) == ((1,), (2,))


def test_another_place_changes_the_choice_and_only_readiness_is_public(bot):
    party = bot.party().begin()
    bob = party.users[1]
    party.lay(bob, 1)
    bot.wait(25)
    board = party.board
    assert "River" in party.lay(bob, 3).text
    bot.wait(10)
    assert (party.laid(bob), party.board) == ((3,), board)


def test_a_place_that_cannot_be_laid_is_explained(bot):
    party = bot.party().begin()
    assert "The Hunted hide first" in party.lay(party.host, 2).text
    assert denial(party.lay(party.admin, 2)) is Denial.NOT_SEATED
    answer = party.lay(party.users[1], 8).text
    assert "Nothing was played" in answer
    assert "Wreck" in answer
    assert party.table.log == ()


def test_board_posts_the_board_again_and_removes_the_old_one(bot):
    party = bot.party().begin()
    old = party.board
    assert party.say(party.admin, "/board").text == old.text
    assert len([message for message in party.posts() if driver.carried(message, taps.Lay)]) == 1


def test_a_hint_is_private_makes_no_move_and_can_be_turned_off(bot):
    party = bot.party().begin()
    bob, state = party.users[1], party.table.state
    panel, hint, before = party.panel(bob), party.hint(bob), bot.snapshot()
    assert party.table.state == state
    assert any(name in hint.text for name in ("Lair", "Jungle", "River", "Beach", "Rover", "🃏"))
    assert (party.tap(bob, panel, "Hint").text, bot.snapshot()) == (hint.text, before)
    party.tap(party.host, party.board, taps.Set(party.table.id, "hints", "0"))
    assert driver.carried(party.panel(bob), taps.Hint) == []
    assert denial(party.tap(bob, panel, "Hint")) is Denial.HINTS_OFF


def test_only_a_move_makes_a_win_the_players_own(bot):
    party = bot.party().begin()
    bob, game_id = party.users[1], party.table.id
    for tap in (taps.Talk(game_id, 1), taps.Claim(game_id, 1, 2), taps.Hint(game_id)):
        party.tap(bob, party.board, tap)
    assert party.table.claims
    assert not party.player(bob).stayed
    party.lay(bob, 2)
    party.choose(party.users[2], "lay")
    assert [party.player(user).stayed for user in party.users] == [False, True, True]


def test_the_creature_sees_its_cards_before_its_first_ready(bot):
    party = bot.party().open()
    for verb in ("volunteer", "begin"):
        party.tap(party.host, party.lobby, taps.Lobby(party.table.id, verb))
    bot.wait(10)
    board, answer = party.board, on_board(party, party.host, taps.Go)
    bot.wait(10)
    names = [words.card_name(Translator("en"), card) for card in party.view(party.host).cards]
    assert all(name in answer.text and name in party.panel(party.host).text for name in names)
    assert (party.board, party.table.log) == (board, ())
    on_board(party, party.host, taps.Go)
    assert game.CREATURE not in party.view().waiting


def test_a_notice_names_the_boards_buttons_as_they_stand(bot):
    party = bot.party().begin(language="zh")
    assert "Tap 準備好了, or play a card from 我的手牌" in party.lay(party.host, 4).text
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    assert "Tap 出動！ to confirm" in party.lay(party.host, 4).text
    assert "出動！" in driver.carried(party.board, taps.Go)[0][0].text
