"""Only a command that its sender has just typed runs, and only once."""

import pytest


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


@pytest.mark.parametrize("command", ["/nextgame", "/rules", "/end", "/stats", "/begin", "/new"])
def test_a_command_that_is_delivered_twice_gets_one_reply(bot, command):
    party = bot.party(1).open()
    before = len(party.posts())
    bot.send(bot.send(bot.people.say(party.host, party.chat, command)))
    assert len(party.posts()) == before + 1


@pytest.mark.parametrize("text", ["/NEW", "/new@NotAloneBot", "/new@notalonebot", "  /new  ! ", "／new"])
def test_ways_to_write_a_command(bot, text):
    party = bot.party()
    party.say(party.host, text)
    assert party.lobby is not None


@pytest.mark.parametrize("text", ["/new@OtherBot", "/newer", "new", "what does /new do?", "/"])
def test_what_is_not_for_us_is_ignored(bot, text):
    party = bot.party()
    party.say(party.host, text)
    assert (party.posts(), bot.store.items) == ([], {})


def test_a_redelivered_command_counts_once(bot):
    party = bot.party()
    new = bot.send(bot.people.say(party.host, party.chat, "/new"))
    join = bot.send(bot.people.say(party.users[1], party.chat, "/join"))
    party.say(party.users[1], "/leave")
    bot.send(join)
    bot.send(new)
    assert (len(party.table.players), len(party.posts())) == (1, 1)
    party.say(party.host, "/leave")
    bot.send(new)
    assert [table.stage for table in bot.tables()] == ["ended"]


def test_a_second_copy_of_a_command_gets_no_reply_after_many_others(bot):
    party = bot.alone()
    first = bot.send(bot.people.say(party.host, party.chat, "/games"))
    for _ in range(70):
        bot.wait(2)
        party.say(party.host, "/games")
    bot.wait(2)
    bot.send(first)
    assert len(party.posts()) == 71
