"""What follows from the commands' declarations."""

import math
import re

import pytest

from handlers.chat.commands import listed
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
        menu = {command.name for command in listed(private=party.chat.id > 0)}
        assert set(re.findall(r"/([a-z]+)", text)) == menu - {"help"}
