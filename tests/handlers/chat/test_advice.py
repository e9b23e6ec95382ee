"""A refusal names a command only if that command would work."""

import re

import pytest

from handlers.screens import taps
from handlers.table.refusal import Denial
from tests.handlers.denials import denial
from tests.handlers.parties import another, table_of


def advised(said):
    return re.findall(r"/[a-z]+(?: [A-Z]\b)?", said.text)


def test_an_outsider_who_taps_rematch_is_told_what_works_for_them(bot):
    party, zed = bot.party().begin(), bot.people.user("Zed")
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(70)
    ending = party.posts()[-1]
    assert advised(party.tap(zed, ending, "Rematch")) == ["/new"]
    party.tap(party.host, ending, "Rematch")
    assert advised(party.tap(zed, ending, "Rematch")) == ["/join"]
    party.say(zed, "/join")
    assert party.table.has_player(zed.id)


def test_new_is_advised_only_to_those_who_may_open_a_table(bot):
    party = bot.party()
    party.tap(party.admin, party.say(party.admin, "/settings"), "Who opens games")
    assert advised(party.say(party.admin, "/board")) == ["/new"]
    assert advised(party.say(party.host, "/board")) == ["/nextgame"]
    assert advised(party.say(party.host, "/board", as_channel=True)) == []


@pytest.mark.parametrize(("computers", "command"), [(0, "/new"), (1, "/join")])
def test_join_is_advised_only_if_a_seat_is_free(bot, computers, command):
    party = bot.party().begin(computers=computers)
    answer = party.show_hand(party.admin)
    assert (denial(answer), advised(answer)) == (Denial.NOT_SEATED, [command])


def test_advice_names_its_table(bot):
    first = bot.party(2).open()
    second = another(first, "Xia", begin=False)
    (command,) = advised(first.say(first.admin, "/leave B"))
    first.say(first.admin, command)
    assert table_of(second).has_player(first.admin.id)


def test_a_private_chat_is_advised_no_command_of_a_groups(bot):
    solo = bot.alone()
    assert advised(solo.say(solo.host, "/nextgame")) == ["/new"]
    solo.begin()
    assert advised(solo.say(solo.host, "/nextgame")) == []
