"""Answers and replies that are late, throttled or too many."""

import pytest

from tests.handlers.parties import board_is_current


@pytest.fixture
def party(bot):
    party = bot.party().begin()
    bot.wait(60)
    return party


def test_a_tap_too_old_to_answer_still_counts(bot, party):
    update = party.tapping(party.users[1], party.board, party.place(2))
    bot.wait(20)
    bot.send(update)
    assert "too old" in bot.calls("answerCallbackQuery")[-1].error
    assert board_is_current(party)


@pytest.mark.parametrize("command", ["/help", "/join", "/board"])
def test_a_flood_of_commands_starves_neither_the_game_nor_its_host(bot, party, command):
    since = len(bot.api.calls)
    for _ in range(50):
        party.say(party.admin, command)
        assert party.board is not None
        bot.wait(0.1)
    assert len(bot.calls("sendMessage", since=since)) <= 4
    party.lay(party.users[1], 2)
    bot.wait(20)
    assert board_is_current(party)
    assert party.say(party.host, "/end").button("Yes")
    assert 429 not in {call.status for call in bot.api.calls}


def test_a_throttled_reply_comes_when_the_command_is_delivered_again_but_not_forever(bot):
    party = bot.party()
    bot.api.fail_next("sendMessage", retry_after=9)
    update = bot.send(bot.people.say(party.host, party.chat, "/help"), expect=503)
    bot.wait(10)
    bot.send(update)
    assert len(party.posts()) == 1
    bot.api.fail_next("sendMessage")
    bot.wait(60)
    bot.send(update, expect=200)
