"""Which table a command is for."""

import pytest

from handlers.table.refusal import Denial
from tests.handlers.denials import denial
from tests.handlers.parties import another, table_of


@pytest.fixture
def two(bot):
    first = bot.party(2).begin(clock=0)
    first.tapper.game = first.table.id
    return first, another(first, "Xia", "Yul")


def test_a_command_in_the_main_chat_reaches_a_game_whose_topic_is_gone(bot):
    party = bot.party(forum=True)
    party.topic = bot.people.topic(party.chat)
    party.begin()
    bot.people.switch_topics_off(party.chat)
    party.topic = None
    assert party.say(party.host, "/end").button("Yes")
    assert party.table.room.topic == 0


def test_a_command_goes_to_the_table_it_replies_to_then_the_senders_and_otherwise_asks(bot, two):
    first, second = two

    def held():
        bot.wait(70)
        return [table_of(party).paused_by_host for party in two]

    first.say(second.host, "/pause")
    assert held() == [False, True]
    assert denial(first.say(second.host, "/pause", reply_to=first.board)) is Denial.HOST_ONLY
    first.say(first.admin, "/resume", reply_to=second.board)
    assert held() == [False, False]
    which = first.say(first.admin, "/pause")
    assert held() == [False, False]
    assert denial(first.tap(second.host, which, "Ann")) is Denial.HOST_ONLY
    first.tap(first.admin, which, "Ann")
    assert held() == [True, False]
    buttonless = next(post for post in first.posts() if not post.buttons)
    assert "Which table" in first.say(second.host, "/leave", reply_to=buttonless).text


def test_the_chosen_table_must_still_be_live(bot, two):
    first, second = two
    which = first.say(first.admin, "/pause")
    second.tap(second.host, second.say(second.host, "/end"), "Yes")
    assert denial(first.tap(first.admin, which, "Xia")) is Denial.OVER
    assert not table_of(first).pause
