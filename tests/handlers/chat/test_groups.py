"""The bot is added, a member leaves, or the group is upgraded."""

import itertools

import pytest

from handlers.screens import taps
from handlers.storage.chats import GROUPS
from handlers.table.refusal import Denial
from tests.handlers.denials import denial


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("forum", [False, True])
def test_a_host_who_leaves_the_group_leaves_the_game(bot, removed, forum):
    party = bot.party(forum=forum)
    party.topic = bot.people.topic(party.chat) if forum else None
    party.begin()
    bot.send(bot.people.leave(party.host, party.chat, removed_by=party.admin if removed else None))
    bot.wait(10)
    assert (party.player(party.host).presence, party.table.host) == ("left", party.users[1].id)
    assert "Left, so the computer took over: 👾Ann" in party.board.text
    assert "The host is" in party.board.text


def test_leaving_the_group_leaves_its_lobby_and_waiting_list(bot):
    party = bot.party()
    party.say(party.users[2], "/nextgame")
    bot.send(bot.people.leave(party.users.pop(), party.chat))
    party.open()
    bot.send(bot.people.leave(party.users[1], party.chat))
    assert [player.name for player in party.table.players] == ["Ann"]
    assert not any("a lobby is open" in post.text for post in party.posts())


def test_a_latecomer_who_has_left_the_group_cannot_be_seated(bot):
    party = bot.party(2).begin(computers=1)
    ask = party.say(party.admin, "/join")
    bot.send(bot.people.leave(party.admin, party.chat))
    assert denial(party.tap(party.host, ask, ask.buttons[0])) is Denial.NOT_ASKING


@pytest.mark.parametrize("running", [True, False])
@pytest.mark.parametrize("position", range(3))
def test_commands_and_the_news_of_an_upgrade_may_come_in_any_order(bot, running, position):
    party = bot.party(2, supergroup=False).begin(side="B")
    old = party.table.id
    if not running:
        party.tap(party.host, party.board, taps.End(old, "yes"))
    first_id = party.chat.id
    party.chat, notices = bot.people.upgrade(party.admin, party.chat)
    commands = [bot.people.say(party.admin, party.chat, text) for text in ("/nextgame", "/new")]
    for update in (*notices[:position], *commands, *notices[position:]):
        bot.send(update)
    bot.wait(30)
    (live,) = [table for table in bot.tables() if table.live]
    assert (live.id == old, live.room.chat, live.settings.side) == (running, party.chat.id, "B")
    group = GROUPS.decode(bot.store.items[GROUPS.key(party.chat.id)])
    assert (group.key, [person.name for person in group.waiting]) == (first_id, ["Admin"])


@pytest.mark.parametrize("begun", [True, False])
def test_the_old_groups_last_messages_count_although_the_upgrade_overtakes_them(bot, begun):
    party = bot.party(supergroup=False)
    old = (party.begin() if begun else party.open()).table.id
    _, bob, cho = party.users
    last = [bot.people.say(bob, party.chat, text) for text in ("/new", "/nextgame", "/leave")]
    last.append(bot.people.leave(cho, party.chat))
    party.chat, (in_old_chat, in_new_chat) = bot.people.upgrade(party.admin, party.chat)
    for update in (in_new_chat, *last, in_old_chat):
        bot.send(update)
        bot.wait(30)
    assert [table.id for table in bot.tables() if table.live] == [old]
    assert [party.table.has_player(user.id) for user in party.users] == [True, False, False]
    group = GROUPS.decode(bot.store.items[GROUPS.key(party.chat.id)])
    assert [person.name for person in group.waiting] == ["Bob"]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
def test_an_upgrade_leaves_no_greeting(bot, order):
    party = bot.party(2, supergroup=False).begin()
    party.chat, notices = bot.people.upgrade(party.admin, party.chat)
    party.chat.bot_status = "left"
    updates = [*notices, bot.people.add_bot(party.admin, party.chat)[0]]
    for index in order:
        bot.send(updates[index])
    assert party.posts()
    assert not any("/new@" in post.text for post in party.posts())


def test_added_to_a_group_the_bot_says_in_two_lines_how_to_start(bot):
    party = bot.party(with_bot=False)
    for update in (
        *bot.people.add_bot(party.host, party.chat),
        bot.people.promote_bot(party.admin, party.chat),
    ):
        bot.send(update)
    party.say(party.host, "/start@NotAloneBot true")
    (greeting,) = party.posts()
    assert len(greeting.text.splitlines()) == 2
    assert "/new@NotAloneBot" in greeting.text
