"""Which table a command is for."""

import copy

import pytest

from handlers.screens import taps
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
    assert denial(first.tap(second.host, which, "Ann")) is Denial.NOT_FOR_YOU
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


@pytest.fixture
def admin_at_first(two):
    first, second = two
    first.chat.admins.append(first.host.id)
    return first.host, first, second


@pytest.mark.parametrize("letter", ["B", "b", "Ⓑ", "Ｂ", "table B", "B桌", "(b)"])
def test_a_letter_outranks_the_senders_own_table(admin_at_first, letter):
    ann, first, second = admin_at_first
    first.say(ann, f"/pause {letter}", reply_to=first.board)
    assert (table_of(first).paused_by_host, table_of(second).paused_by_host) == (False, True)


def test_every_command_for_one_table_takes_its_letter(bot, admin_at_first):
    ann, first, _ = admin_at_first
    for command in ("/board", "/end", "/settings", "/kick"):
        bot.wait(70)
        assert first.say(ann, f"{command} B").text.startswith("Ⓑ"), command
    bot.wait(70)
    assert denial(first.say(ann, "/leave B")) is Denial.NOT_SEATED
    assert denial(first.say(ann, "/leave C")) is Denial.NO_SUCH_TABLE
    assert table_of(first).has_player(ann.id)


def test_a_lone_table_is_a_and_a_finished_one_is_over(bot):
    party = bot.party().begin()
    assert denial(party.say(party.host, "/end B")) is Denial.NO_SUCH_TABLE
    party.tap(party.host, party.say(party.host, "/end A"), "Yes")
    assert denial(party.say(party.host, "/settings A")) is Denial.OVER


@pytest.mark.parametrize("how", ["Yul", "@Yul", "@YUL_77", "B Yul", "yul b", "reply", "mention"])
def test_kick_finds_its_player_at_another_table_than_the_senders(bot, admin_at_first, how):
    ann, first, second = admin_at_first
    yul = second.users[1]
    yul.username = "yul_77"
    if how == "reply":
        first.say(ann, "/kick", reply_to=first.say(yul, "Hello"))
    elif how == "mention":
        update = bot.people.say(ann, first.chat, "/kick my friend")
        mention = {"type": "text_mention", "offset": 6, "length": 9, "user": yul.to_json()}
        update["message"]["entities"] = [*update["message"]["entities"], mention]
        bot.send(update)
    else:
        first.say(ann, f"/kick {how}")
    assert not table_of(second).has_player(yul.id)


def test_a_player_whose_name_is_a_letter_can_be_removed(bot):
    party = bot.party(names=("Ann", "B", "Cho")).begin()
    party.say(party.host, "/kick B")
    assert party.player(party.users[1]).presence == "kicked"


def test_the_question_which_table_keeps_the_name_that_was_given(bot):
    first = bot.party(2).begin(clock=0)
    second = another(first, "Xia", "Bob")
    first.tap(first.admin, first.say(first.admin, "/kick Bob"), "Xia")
    assert [table_of(one).has_player(one.users[1].id) for one in (first, second)] == [True, False]


def test_a_question_is_for_its_asker(bot, two):
    first, second = two
    ann, bob = first.users
    which = first.say(bob, "/leave", reply_to=next(post for post in first.posts() if not post.buttons))
    for button in which.buttons:
        assert denial(first.tap(ann, which, button)) is Denial.NOT_FOR_YOU
    first.tap(bob, which, "Ann")
    assert [table_of(first).has_player(user.id) for user in (ann, bob)] == [True, False]
    for command in ("/end", "/kick", "/new"):
        bot.wait(70)
        question = first.say(second.host, command)
        assert {denial(first.tap(first.admin, question, b)) for b in question.buttons} == {Denial.NOT_FOR_YOU}


def test_anyone_with_the_right_answers_an_older_question_or_an_anonymous_admins(bot, two):
    first, second = two
    first.tap(first.admin, first.say(first.admin, "/pause", anonymous=True), "Xia")
    bot.send(bot.people.tap(first.admin, first.board, f"at:{first.tapper.game}:pause"))
    assert [table_of(party).paused_by_host for party in (first, second)] == [True, True]


def test_whatever_belongs_to_a_table_names_it(bot, two):
    _, second = two
    yul, game = second.users[1], second.tapper.game

    def own():
        bot.wait(70)
        return [message.text for message in second.sees(yul) if message.ephemeral]

    second.show_hand(yul)
    second.say(second.host, "/pause")
    for part in ("story", "board"):
        second.tap(yul, second.board, taps.Story(game, part))
    assert [text.count("Ⓑ") for text in own()] == [1, 1, 1]
    second.tap(second.host, second.say(second.host, "/end"), "Yes")
    assert [text.count("Ⓑ") for text in own()] == [1, 1, 1]


def test_a_topics_game_joins_the_main_chats_when_topics_are_switched_off(bot):
    general = bot.party(4, forum=True)
    in_topic = copy.copy(general)
    general.users, in_topic.users = general.users[:2], general.users[2:]
    in_topic.host, in_topic.topic = in_topic.users[0], bot.people.topic(general.chat)
    general.begin()
    in_topic.say(in_topic.host, "/new")
    bot.people.switch_topics_off(general.chat)
    general.say(in_topic.host, "/board")
    assert sorted((table.room.topic, table.mark) for table in bot.tables()) == [(0, "A"), (0, "B")]
