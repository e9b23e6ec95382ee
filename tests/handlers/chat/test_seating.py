"""Joining late, leaving and being removed."""

import pytest

from handlers.screens import taps
from handlers.table.refusal import Denial
from tests.handlers.denials import denial
from tests.handlers.parties import another, table_of


def join(party, user):
    return party.tap(user, party.lobby, taps.Lobby(party.table.id, "join"))


@pytest.fixture
def two(bot):
    first = bot.party(2).begin(clock=0)
    first.tapper.game = first.table.id
    return first, another(first, "Xia", "Yul")


@pytest.mark.parametrize("begun", [False, True])
def test_someone_who_was_removed_stays_out_until_the_host_lets_them_back(bot, begun):
    party = bot.party().begin() if begun else bot.party().open()
    bob = party.users[1]
    party.tap(party.host, party.say(party.host, "/kick"), "Bob")
    bot.wait(10)
    assert "Removed" in (party.board if begun else party.lobby).text
    assert denial(party.show_hand(bob) if begun else join(party, bob)) is Denial.KICKED
    assert denial(party.say(bob, "/join")) is Denial.KICKED
    offer = party.say(party.host, "/kick")
    assert denial(party.tap(bob, offer, "Let Bob back")) is Denial.NOT_FOR_YOU
    party.tap(party.host, offer, "Let Bob back")
    party.say(bob, "/join")
    assert party.player(bob).presence == "here"


@pytest.mark.slow
def test_a_latecomer_takes_a_computers_seat_with_the_hosts_consent(bot):
    party = bot.party(2).begin(computers=1)
    zed = bot.people.user("Zed")
    party.tap(party.host, party.say(zed, "/join"), "Not this time")
    assert "no seat for you" in bot.people.alerts(zed)[-1].text
    bot.wait(70)
    ask = party.say(zed, "/join")
    assert f"tg://user?id={party.host.id}" in ask.html
    assert denial(party.tap(zed, ask, ask.buttons[0])) is Denial.HOST_ONLY
    party.tap(party.host, ask, ask.buttons[0])
    assert denial(party.tap(party.host, ask, ask.buttons[0])) is Denial.NOT_ASKING
    briefing = bot.people.alerts(zed)[-1]
    assert "Hunted" in briefing.text
    party.tap(zed, briefing, "My hand")
    party.users.append(zed)
    assert party.play().table.stage == "over"
    assert "With computers: as a Hunted" in party.say(zed, "/stats").text


def test_whoever_has_held_a_seat_gets_no_other(bot):
    party = bot.party().begin(computers=1)
    bob, zed = party.users[1], bot.people.user("Zed")
    party.say(bob, "/leave")
    bot.wait(70)
    party.tap(party.host, party.say(zed, "/join"), "Bob")
    assert party.table.seat_of(zed.id) == 1
    bot.wait(70)
    assert not any(message.ephemeral for message in party.sees(bob)), "his hand offered the seat back"
    assert "Bob: this was your seat" in bot.people.alerts(bob)[-1].text
    assert denial(party.say(bob, "/join")) is denial(party.show_hand(bob)) is Denial.HELD_A_SEAT


def test_someone_who_finds_no_seat_is_pointed_to_another_table(bot):
    party = bot.party(7).open()
    bot.wait(60)
    assert denial(party.say(party.admin, "/join")) is Denial.FULL
    party.say(party.host, "/begin")
    bot.wait(60)
    assert denial(party.say(party.admin, "/join")) is Denial.NO_FREE_SEAT


@pytest.mark.parametrize("by_reply", [False, True])
def test_an_admin_who_sits_nowhere_removes_a_player_from_the_only_table_that_has_them(bot, two, by_reply):
    first, second = two
    yul = second.users[1]
    assert denial(first.say(first.host, "/kick Yul")) is Denial.HOST_ONLY
    assert "Zed is not at any table here.\nWhich table" in first.say(first.admin, "/kick Zed").text
    assert table_of(second).has_player(yul.id)
    if by_reply:
        first.say(first.admin, "/kick", reply_to=first.say(yul, "Hello"))
    else:
        first.say(first.admin, "/kick yul")
    assert not table_of(second).has_player(yul.id)


@pytest.mark.parametrize(("choice", "presence"), [("Cancel", "here"), ("Just", "left"), ("Remove", "kicked")])
@pytest.mark.parametrize("typed", [False, True])
def test_whoever_removes_themselves_is_asked_first(bot, typed, choice, presence):
    party = bot.party().begin()
    ann = party.host
    if typed:
        party.say(ann, "/kick Ann")
    else:
        party.tap(ann, party.say(ann, "/kick"), "Ann")
    assert party.player(ann).presence == "here"
    party.tap(ann, party.sees()[-1], choice)
    assert party.player(ann).presence == presence


def test_a_seat_that_is_taken_back_in_the_group_has_its_hand_there(bot):
    party = bot.party().begin()
    bob = party.users[1]
    party.say(bob, "/leave")
    bot.wait(70)
    hand = next(message for message in party.sees(bob) if message.ephemeral)
    assert party.tap(bob, hand, "Take my seat back").url is None
    assert party.panel(bob).ephemeral
    assert party.player(bob).presence == "here"
