"""Calls to Telegram that fail during a game."""

import pytest

from handlers import wiring
from handlers.delivery.rate import BUDGETS
from handlers.screens import taps
from tests.handlers.parties import at_leisure, board_is_current

PERSON_UNREACHABLE = [
    "Forbidden: bot was blocked by the user",
    "Forbidden: user is deactivated",
    "Forbidden: bot can't initiate conversation with a user",
]


@pytest.fixture
def party(bot):
    party = bot.party().begin()
    bot.wait(60)
    return party


def test_an_edit_with_an_unknown_outcome_is_made_again_later(bot, party):
    bot.api.fail_next("editMessageText")
    party.lay(party.users[1], 2)
    late = bot.calls("editMessageText")[-1].params
    party.lay(party.users[2], 2)
    bot.wait(10)
    current = party.board.text
    bot.api.call("editMessageText", late)
    assert party.board.text != current
    bot.wait(25)
    assert party.board.text == current


def test_not_modified_is_a_success(bot, party):
    bot.api.fail_next("editMessageText", 400, "Bad Request: message is not modified", takes_effect=True)
    since = len(bot.api.calls)
    party.lay(party.users[1], 2)
    bot.wait(40)
    assert len(bot.calls("editMessageText", "sendMessage", since=since)) == 1


def test_a_board_that_is_too_long_keeps_its_buttons(bot, party):
    bot.api.fail_next("editMessageText", 400, "Bad Request: message is too long")
    party.lay(party.users[1], 2)
    assert board_is_current(party)
    assert "<b>" not in party.board.html


@pytest.mark.parametrize("text", PERSON_UNREACHABLE)
def test_a_private_panel_that_cannot_be_delivered_is_named_on_the_board(bot, party, text):
    bob = party.users[1]
    bot.send(bot.people.open_link(bob, party.board.button("No hand").url))
    bot.api.fail_next("editMessageText", 403, text, when=lambda params: params["chat_id"] == bob.id)
    party.lay(bob, 2)
    bot.wait(10)
    assert f"tg://user?id={bob.id}" in party.board.html
    assert not party.table.pause


def test_blocking_the_bot_pauses_a_solo_game(bot):
    solo = bot.alone().begin(clock=60)
    bot.send(bot.people.block(solo.host))
    bot.wait(3600)
    assert solo.table.pause
    assert bot.queue.pending == []


@pytest.mark.parametrize(
    "error", ["Bad Request: message to edit not found", "Bad Request: EPHEMERAL_GONE", None]
)
def test_whatever_a_vanished_panel_answers_the_game_goes_on(bot, party, error):
    bot.api.quirks.vanished_error = error
    bot.people.vanish(party.host)
    party.lay(party.users[1], 2)
    party.lay(party.users[2], 2)
    party.show_hand(party.host)
    party.choose(party.host, "ready")
    assert party.option(party.host, "place")


def test_a_429_is_waited_out_through_the_queue(bot, party):
    bot.api.fail_next("editMessageText", retry_after=40)
    party.lay(party.users[1], 2)
    since = len(bot.api.calls)
    party.lay(party.users[2], 2)
    bot.wait(39)
    assert {call.method for call in bot.calls(since=since)} == {"answerCallbackQuery"}
    bot.wait(2)
    assert board_is_current(party)


@pytest.mark.parametrize(("wait", "extra"), [(50, 50), (600, 600)])
def test_a_clock_is_held_while_its_prompt_awaits_a_retry(bot, wait, extra):
    party = bot.party(2).begin(clock=60)
    party.choose(party.host, "ready")
    bot.api.fail_next("editEphemeralMessageText", retry_after=wait, times=2)
    party.lay(party.users[1], 2)
    done = len(party.table.log)
    bot.wait(60 + extra - 1)
    assert len(party.table.log) == done
    bot.wait(4)
    assert len(party.table.log) > done


def test_after_repeated_flood_waits_the_board_suggests_private_chats(bot, party):
    for user in party.users[1:]:
        assert "/settings" not in party.board.text
        for _ in range(8):
            party.show_hand(party.host)
        bot.api.fail_next("editMessageText", retry_after=3)
        party.lay(user, 2)
        bot.wait(70)
    assert "/settings" in party.board.text
    party.tap(party.host, party.board, taps.Set(party.table.id, "panels", "private"))
    bot.wait(10)
    assert "slowing" not in party.board.text


def test_a_group_that_forbids_photos_is_asked_once_and_loses_nothing(bot):
    party = bot.party().begin()
    at_leisure(party, lambda: party.view().round == 4)
    assert [call.status for call in bot.calls("sendPhoto")] == [400]
    assert [message.text.split()[1] for message in party.posts()[1:]] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("stage", ["lobby", "text board", "photo board"])
def test_a_message_whose_edits_never_get_an_answer_is_posted_anew(bot, stage):
    party = bot.party(photos=stage == "photo board")
    party.open() if stage == "lobby" else party.begin()
    (frozen,) = [message for message in party.posts() if message.buttons]
    bot.api.fail_next(times=10**6, when=lambda call: "message_id" in call and len(call) > 2)
    party.say(party.users[1], "/leave")
    bot.wait(30)
    (fresh,) = [message for message in party.posts() if message.buttons]
    assert fresh.key != frozen.key
    assert fresh.text != frozen.text


def test_an_old_private_hand_stays_and_is_kept_up_until_the_new_one_arrives(bot, party):
    bob = party.users[1]
    start = f"/start {taps.to_payload(taps.Hand(party.table.id))}"
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), start))
    old, board = party.panel(bob), party.board.text
    bot.api.fail_next("sendMessage", times=10**6, when=lambda call: call["chat_id"] == bob.id)
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), start))
    bot.wait(20)
    assert party.board.text != board
    assert bob.id in party.board.mentions
    party.choose(bob, "lay.p2")
    assert party.panel(bob).key == old.key
    assert party.panel(bob).text != old.text
    bot.api.recover()
    bot.wait(60)
    assert [message.key > old.key for message in bot.people.sees(bob) if message.from_bot] == [True]


def test_a_board_is_kept_up_while_its_repost_fails(bot, party):
    bot.api.fail_next("sendMessage", times=10**6)
    party.say(party.host, "/board")
    party.lay(party.users[1], 2)
    bot.wait(20)
    assert board_is_current(party)


def test_a_private_hand_outlives_a_replacement_that_is_refused(bot, party):
    bob = party.users[1]
    start = f"/start {taps.to_payload(taps.Hand(party.table.id))}"
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), start))
    old = party.panel(bob)
    bot.api.fail_next("sendMessage", 400, "Bad Request: NEVER_SEEN", times=2)
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), start))
    bot.wait(20)
    assert party.panel(bob).key == old.key


def test_a_held_upload_slows_the_group_down(bot):
    party = bot.party(photos=True).begin()
    bot.wait(60)
    bot.api.fail_next("sendPhoto", retry_after=6)
    party.say(party.host, "/board")
    assert wiring.run(BUDGETS.get(bot.services, party.chat.id)).slowed_until > bot.time
