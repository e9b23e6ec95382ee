"""A tap counts once, and a table's lists refuse what they cannot keep."""

import pytest

from handlers.screens import taps
from handlers.table.people import latecomers, lobby, seats
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person


def test_a_second_copy_of_a_tap_does_nothing_after_many_other_taps(bot):
    party = bot.party(2).open()
    bob, game_id = party.users[1], party.table.id
    leave = bot.send(party.tapping(bob, party.lobby, taps.Lobby(game_id, "leave")))
    party.tap(bob, party.lobby, taps.Lobby(game_id, "join"))
    for side in "BA" * 35:
        party.tap(party.host, party.lobby, taps.Set(game_id, "side", side))
    assert len(party.table.bookkeeping.receipts) > 70
    bot.send(leave)
    assert party.table.has_player(bob.id)


def test_a_seventh_request_for_a_seat_is_refused_and_pushes_out_no_other(bot):
    table = bot.party(2).begin(computers=1).table
    for user in (1, 2, 3, 4, 5, 6, 1):
        table = latecomers.ask(table, Person(user, "Late"))
    with pytest.raises(Refused) as refused:
        latecomers.ask(table, Person(7, "Later"))
    assert (refused.value.why, len(table.asking)) == (Denial.TOO_MANY_ASKING, 6)


def test_a_lobby_lets_nobody_back_to_make_room_for_another_removal(bot):
    table = bot.party(1).open().table
    for user in range(1, 21):
        table = seats.kick(lobby.join(table, Person(user, "Pest")), user, bot.time)
    with pytest.raises(Refused) as refused:
        seats.kick(lobby.join(table, Person(21, "Pest")), 21, bot.time)
    assert (refused.value.why, len(table.lobby.banned)) == (Denial.TOO_MANY_REMOVED, 20)
