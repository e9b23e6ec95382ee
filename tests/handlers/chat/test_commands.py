"""What follows from the commands' declarations."""

import math
import re

import pytest

from handlers.chat.commands import COMMANDS, listed
from handlers.table.refusal import Denial
from tests.handlers.denials import denial

HOUR = 3600


@pytest.mark.parametrize("command", ["/new", "/leave", "/kick Bob", "/pause", "/end", "/board"])
def test_a_late_command_changes_no_table_and_says_so(bot, command):
    party = bot.party().begin(clock=0)
    update, before = bot.people.say(party.host, party.chat, command), bot.tables()
    bot.wait(20 * HOUR)
    bot.send(update)
    assert bot.tables() == before
    assert denial(party.posts()[-1]) is Denial.LATE_COMMAND


def test_a_late_question_is_still_answered(bot):
    party = bot.party()
    update = bot.people.say(party.host, party.chat, "/rules jungle")
    bot.wait(HOUR)
    bot.send(update)
    assert "Jungle" in party.posts()[-1].text


def test_an_unknown_command_addressed_to_us_gets_help(bot):
    party = bot.party()
    assert "/new" in party.say(party.host, "/play@NotAloneBot").text
    solo = bot.alone()
    assert "/start" in solo.say(solo.host, "hello?").text


@pytest.mark.parametrize("language", ["en", "zh-hant", "zh-hans"])
def test_help_fits_one_screen_and_names_the_commands_of_the_menu(bot, language):
    for party in (bot.party(language=language), bot.alone(language)):
        text = party.say(party.host, "/help").text
        widths = [sum(1 + (ord(c) > 0x2E80) for c in line) for line in text.splitlines()]
        assert sum(math.ceil(width / 36) for width in widths) <= 20, "lines on a phone"
        menu = {one.listed_as(private=party.chat.private) for one in listed(private=party.chat.private)}
        assert set(re.findall(r"/([a-z]+)", text)) == menu - {"help"}


def test_a_command_that_takes_no_text_says_so_and_does_nothing(bot):
    party = bot.party().begin(clock=0)
    before = bot.tables()
    for name in [name for name, command in COMMANDS.items() if not command.takes_text and name != "start"]:
        bot.wait(70)
        assert "“<b>Bob” means here" in party.say(party.host, f"/{name} <b>Bob").text, name
    assert bot.tables() == before


def test_help_with_a_word_looks_it_up(bot):
    solo = bot.alone()
    assert "Jungle" in solo.say(solo.host, "/help jungle").text.splitlines()[0]
    assert solo.say(solo.host, "/help /new").text == solo.say(solo.host, "/play now").text


@pytest.mark.parametrize("name", ["rules", "help", "settings", "stats", "language", "timezone"])
def test_a_name_that_other_bots_use_is_answered_but_not_kept_from_them(bot, name):
    bot.publish_menus()
    party = bot.party()
    assert party.say(party.host, f"/{name}").from_bot
    assert not any(message.ephemeral for message in party.sees())


@pytest.mark.parametrize("name", ["manual", "scores", "mylanguage"])
def test_under_its_own_name_only_the_sender_sees_it(bot, name):
    bot.publish_menus()
    party = bot.party()
    assert party.say(party.host, f"/{name}").from_bot
    assert party.sees(party.admin) == []
