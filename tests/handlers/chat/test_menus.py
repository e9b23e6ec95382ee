"""Each person's command menu is in their own language."""

import pytest

from handlers.chat.commands import COMMANDS
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator


@pytest.fixture(autouse=True)
def published(bot):
    bot.publish_menus()
    bot.api.calls.clear()


def menus(party, user):
    """The language of their menu in the group, and in their private chat."""
    by_text = {Translator(key)(COMMANDS["new"].description): key for key in LANGUAGES}
    chats = (party.chat, party.bot.people.private_chat(user))
    entries = (entry for chat in chats for entry in party.bot.api.world.command_menu(user, chat))
    return [by_text[entry["description"]] for entry in entries if entry["command"] == "new"]


def test_a_simplified_reader_gets_a_menu_wherever_they_use_the_bot_and_it_is_written_once(bot):
    party = bot.party(language="zh-hans")
    ann, bob, cho = party.users
    cho.language_code = "zh-hant"
    party.open()
    for _ in range(2):
        bot.send(bot.people.say(ann, bot.people.private_chat(ann), "/start"))
        assert party.say(ann, "/manual").ephemeral
    assert [menus(party, user) for user in (ann, bob, cho)] == [["zh_CN"] * 2, ["zh_CN", "zh"], ["zh"] * 2]
    assert len(bot.calls("setMyCommands")) == 3


@pytest.mark.parametrize("undo", ["language", "forget"])
def test_the_menus_follow_a_choice_of_language(bot, undo):
    party = bot.party().open()
    bob = party.users[1]
    assert bot.calls("getMyCommands") == []
    party.tap(bob, party.say(bob, "/mylanguage"), "简体中文")
    assert (menus(party, bob), menus(party, party.host)) == (["zh_CN"] * 2, ["en"] * 2)
    if undo == "forget":
        question = party.say(bob, "/forget")
        party.tap(bob, question, question.buttons[0])
    else:
        bot.send(bot.people.say(bob, bot.people.private_chat(bob), "/language English"))
    assert menus(party, bob) == ["en"] * 2


def test_a_long_wait_for_menus_is_kept_and_delays_nothing_else(bot):
    solo = bot.alone("zh-hans")
    bot.api.fail_next("setMyCommands", retry_after=80_000)
    for _ in range(3):
        assert solo.say(solo.host, "/help").from_bot
    assert len(bot.calls("setMyCommands")) == 1
    bot.wait(80_000)
    solo.say(solo.host, "/help")
    assert menus(solo, solo.host) == ["zh_CN"] * 2
