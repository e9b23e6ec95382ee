"""The lobby's buttons, and pausing."""

import pytest

from handlers.table.refusal import Denial
from tests.handlers.denials import denial

HOUR = 3600


@pytest.mark.slow
def test_a_pause_stops_the_clocks_which_go_on_where_they_stopped(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.wait(100)
    left = [party.table.deadline(turn) - bot.time for turn in party.table.turns]
    assert denial(party.say(bob, "/pause")) is Denial.HOST_ONLY
    notice = party.say(party.admin, "/pause")
    bot.wait(48 * HOUR)
    assert "/resume" in party.board.text
    assert denial(party.lay(bob, 2)) is Denial.PAUSED
    party.show_hand(bob)
    party.say(bob, "/board")
    assert "already a game" in party.say(bob, "/new").text
    assert denial(party.tap(bob, notice, "Resume")) is Denial.HOST_ONLY
    assert (party.table.log, party.table.paused_by_host) == ((), True)
    party.tap(party.host, notice, "Resume")
    assert [party.table.deadline(turn) - bot.time for turn in party.table.turns] == pytest.approx(left, abs=1)
    assert denial(party.say(party.host, "/resume")) is Denial.NOT_PAUSED
    assert party.play().table.stage == "over"


def test_who_is_the_creature(bot):
    party = bot.party().open()
    party.tap(party.users[2], party.lobby, "👾 Me")
    party.say(party.host, "/begin")
    assert party.table.players[0].user == party.users[2].id

    party = bot.party().begin(creature="computer")
    assert [player.user for player in party.table.players] == [None, *(user.id for user in party.users)]

    drawn = {bot.party().begin(computers=2, creature="random").table.players[0].name for _ in range(12)}
    assert drawn == {"Ann", "Bob", "Cho"}


def test_computers_come_and_go_and_give_way_to_people(bot):
    party = bot.party(1).open()
    assert denial(party.tap(party.host, party.lobby, "Begin")) is Denial.TOO_FEW
    assert denial(party.tap(party.host, party.lobby, "− Computer")) is Denial.NO_COMPUTER
    answers = [party.tap(party.host, party.lobby, "+ Computer") for _ in range(7)]
    assert denial(answers[-1]) is Denial.FULL
    party.say(bot.people.user("Late"), "/join")
    party.tap(party.host, party.lobby, "− Computer")
    assert (len(party.table.people), len(party.table.players)) == (2, 6)


def test_the_host_leaves_a_lobby_and_the_last_one_out_closes_it(bot):
    party = bot.party(2).open()
    party.tap(party.host, party.lobby, "👾 Me")
    party.tap(party.host, party.lobby, "Leave")
    assert (party.table.host, party.table.lobby.creature) == (party.users[1].id, "random")
    party.say(party.users[1], "/leave")
    bot.wait(10)
    assert (party.table.stage, party.lobby) == ("ended", None)


@pytest.mark.parametrize("who", [0, 1])
def test_a_player_who_lost_their_seat_to_the_clock_resumes_the_game(bot, monkeypatch, who):
    monkeypatch.setattr("handlers.table.turns.unattended.MISSES_TO_LOSE_SEAT", 1)
    party = bot.party(2).begin(clock=60)
    bot.wait(600)
    assert party.table.pause.reason == "nobody_here"
    assert denial(party.say(party.admin, "/resume")) is Denial.NOBODY_HERE
    party.say(party.users[who], "/resume")
    assert (party.table.pause, party.player(party.users[who]).presence) == (None, "here")
