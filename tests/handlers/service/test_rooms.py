"""A group's tables stay findable, and apart, however many topics it has."""

import pytest

from handlers import wiring
from handlers.messages import Room
from handlers.screens import taps
from handlers.service import rooms
from handlers.storage.chats import GROUPS
from handlers.table.refusal import Denial
from tests.handlers.denials import denial


@pytest.fixture
def forum(bot):
    return in_new_topic(bot.party(forum=True))


def in_new_topic(party):
    party.topic = party.bot.people.topic(party.chat)
    return party


def topics(party):
    return GROUPS.decode(party.bot.store.items[GROUPS.key(party.chat.id)]).topics


def test_a_slow_game_is_found_after_lobbies_have_come_and_gone_in_many_topics(bot, forum):
    slow, bob = forum.begin(clock=43200).table.id, forum.users[1]
    for _ in range(21):
        in_new_topic(forum).say(forum.host, "/new")
        forum.say(forum.host, "/leave")
        bot.wait(60)
    assert len(topics(forum)) == 2
    bot.send(bot.people.leave(bob, forum.chat, removed_by=forum.admin))
    forum.say(forum.admin, "/quiet 23:00-08:00")
    (table,) = [table for table in bot.tables() if table.id == slow]
    assert (table.has_player(bob.id), table.settings.quiet) == (False, (23 * 60, 8 * 60))


def test_a_topic_whose_table_is_still_being_opened_stays_listed(bot, forum):
    for topic in (7, 8):
        wiring.run(rooms.register_topic(bot.services, Room(forum.chat.id, topic)))
    assert topics(forum) == (7, 8)


def test_a_group_has_no_more_tables_than_letters(bot, forum, monkeypatch):
    monkeypatch.setattr(rooms, "MARKS", "AB")
    for _ in range(2):
        in_new_topic(forum).say(forum.host, "/new")
    last = forum.topic
    assert denial(in_new_topic(forum).say(forum.host, "/new")) is Denial.GROUP_FULL
    forum.topic = last
    forum.say(forum.host, "/leave")
    in_new_topic(forum).say(forum.host, "/new")
    assert [table.live for table in bot.tables()] == [True, False, True]


@pytest.mark.parametrize("noticed_by", ["a command", "delivery"])
def test_each_table_has_its_own_letter_once_topics_are_switched_off(bot, forum, noticed_by):
    for _ in range(3):
        in_new_topic(forum).say(forum.host, "/new")
        bot.wait(30)
        forum.tap(forum.users[1], forum.say(forum.users[1], "/new"), taps.Another(forum.table.id, ""))
        bot.wait(30)
    for table in bot.tables() if noticed_by == "delivery" else ():
        bot.time += 30
        wiring.run(rooms.move(bot.services, table, Room(forum.chat.id)))
    bot.people.switch_topics_off(forum.chat)
    forum.topic = None
    forum.say(forum.host, "/help")
    bot.wait(120)
    assert sorted((table.mark, table.room.topic) for table in bot.tables()) == [
        (mark, 0) for mark in "ABCDEF"
    ]
    assert {post.text[0] for post in forum.posts()} >= set("ⒶⒷⒸⒹⒺⒻ")
