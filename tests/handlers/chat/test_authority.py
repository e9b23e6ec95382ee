"""Who may do what."""

import pytest

from handlers.screens import taps
from handlers.table.refusal import Denial
from tests.handlers.denials import denial


def join(party, user):
    return party.tap(user, party.lobby, taps.Lobby(party.table.id, "join"))


@pytest.mark.parametrize("gone", [True, False])
def test_only_a_member_of_the_group_takes_a_seat_back_from_their_private_chat(bot, gone):
    party = bot.party().begin()
    bob = party.users[1]
    link = party.board.button("No hand").url
    bot.send(bot.people.open_link(bob, link))
    if gone:
        bot.send(bot.people.leave(bob, party.chat, removed_by=party.admin))
    else:
        party.say(bob, "/leave")
    bot.wait(10)
    answer = party.tap(bob, bot.people.sees(bob)[-1], "Take my seat back")
    bot.send(bot.people.open_link(bob, link))
    assert (denial(answer) is Denial.NOT_A_MEMBER, party.table.has_player(bob.id)) == (gone, not gone)


def test_a_reader_of_a_public_group_must_join_it_first_unless_the_look_up_fails(bot):
    party = bot.party().open()
    reader = bot.people.user("Reader")
    bot.people.leave(reader, party.chat)
    assert denial(join(party, reader)) is Denial.NOT_A_MEMBER
    bot.api.fail_next("getChatMember")
    join(party, reader)
    assert party.table.has_player(reader.id)


def test_a_removed_host_cannot_let_themselves_back(bot):
    party = bot.party(2).begin()
    party.say(party.users[1], "/leave")
    party.say(party.admin, "/kick Ann")
    assert (party.player(party.host).presence, party.table.host) == ("kicked", party.host.id)
    assert denial(party.say(party.host, "/kick")) is Denial.HOST_ONLY


def test_only_listed_chats_may_play(bot):
    listed, other = bot.party(supergroup=False), bot.party()
    object.__setattr__(bot.services, "allowed_chats", frozenset([listed.chat.id]))
    assert str(other.chat.id) in other.say(other.host, "/new").text
    solo = bot.alone()
    assert denial(solo.say(solo.host, "/new")) is Denial.NOT_ALLOWED
    assert bot.tables() == []

    listed.begin()
    bob = listed.users[1]
    bot.send(bot.people.open_link(bob, listed.board.button("No hand").url))
    assert listed.panel(bob).chat_id == bob.id
    listed.chat, notices = bot.people.upgrade(listed.admin, listed.chat)
    bot.send(notices[0])
    assert "already a game" in listed.say(listed.host, "/new").text


def test_an_admin_is_recognised_in_a_group_that_hides_its_members(bot):
    party = bot.party().begin()
    party.chat.hides_members = True
    assert denial(party.say(party.users[1], "/pause")) is Denial.HOST_ONLY
    party.say(party.admin, "/kick @Bob")
    assert party.player(party.users[1]).presence == "kicked"
