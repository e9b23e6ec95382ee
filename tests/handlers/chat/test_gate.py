"""Only a command that its sender has just typed runs, once, whatever happens to the group meanwhile."""

import itertools

import pytest

from handlers.screens import taps
from handlers.storage.chats import GROUPS

HOUR = 3600


@pytest.mark.parametrize("how", ["forwarded", "code", "via a bot", "from a bot"])
def test_a_command_that_its_sender_did_not_type_does_nothing(bot, how):
    party = bot.party()
    original = party.host if how == "forwarded" else None
    update = bot.people.say(
        party.users[1], party.chat, "/new", forwarded_from=original, as_code=how == "code"
    )
    if how == "via a bot":
        update["message"]["via_bot"] = {"id": 5, "is_bot": True}
    update["message"]["from"]["is_bot"] = how == "from a bot"
    bot.send(update)
    assert (party.posts(), bot.store.items) == ([], {})


@pytest.mark.parametrize(
    "text", ["/new/join", "/new@NotAloneBot/join", "/new@other_bot", "try /new", "/news"]
)
def test_a_text_that_only_resembles_a_command_does_nothing(bot, text):
    party = bot.party()
    party.say(party.host, text)
    assert (party.posts(), bot.store.items) == ([], {})


@pytest.mark.parametrize("command", ["/new", "/leave", "/kick Bob", "/pause", "/end", "/board"])
def test_a_late_command_changes_no_table_and_says_so(bot, command):
    party = bot.party().begin(clock=0)
    update, before = bot.people.say(party.host, party.chat, command), bot.tables()
    bot.wait(20 * HOUR)
    bot.send(update)
    assert bot.tables() == before
    assert "late" in party.posts()[-1].text


def test_a_late_question_is_still_answered(bot):
    party = bot.party()
    update = bot.people.say(party.host, party.chat, "/rules jungle")
    bot.wait(HOUR)
    bot.send(update)
    assert "Jungle" in party.posts()[-1].text


@pytest.mark.parametrize("command", ["/nextgame", "/rules", "/end", "/stats", "/begin", "/new"])
def test_a_command_that_is_delivered_twice_gets_one_reply(bot, command):
    party = bot.party(1).open()
    before = len(party.posts())
    bot.send(bot.send(bot.people.say(party.host, party.chat, command)))
    assert len(party.posts()) == before + 1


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


def test_a_command_in_the_main_chat_reaches_a_game_whose_topic_is_gone(bot):
    party = bot.party(forum=True)
    party.topic = bot.people.topic(party.chat)
    party.begin()
    bot.people.switch_topics_off(party.chat)
    party.topic = None
    assert party.say(party.host, "/end").button("Yes")
    assert party.table.room.topic == 0
