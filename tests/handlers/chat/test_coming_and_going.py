"""Leaving, being removed, new names, the waiting list, pauses and latecomers."""

import pytest

from handlers.screens import taps
from handlers.service.waiting import MOST_WAITING

HOUR = 3600


def join(party, user):
    return party.tap(user, party.lobby, taps.Lobby(party.table.id, "join"))


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("forum", [False, True])
def test_a_host_who_leaves_the_group_leaves_the_game(bot, removed, forum):
    party = bot.party(forum=forum)
    party.topic = bot.people.topic(party.chat) if forum else None
    party.begin()
    bot.send(bot.people.leave(party.host, party.chat, removed_by=party.admin if removed else None))
    bot.wait(10)
    assert (party.player(party.host).presence, party.table.host) == ("left", party.users[1].id)
    assert "Left, so the computer took over: 👾Ann" in party.board.text
    assert "The host is" in party.board.text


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
    assert ("Join this group" in answer.text, party.table.has_player(bob.id)) == (gone, not gone)


def test_leaving_the_group_leaves_its_lobby_and_waiting_list(bot):
    party = bot.party()
    party.say(party.users[2], "/nextgame")
    bot.send(bot.people.leave(party.users.pop(), party.chat))
    party.open()
    bot.send(bot.people.leave(party.users[1], party.chat))
    assert [player.name for player in party.table.players] == ["Ann"]
    assert not any("a lobby is open" in post.text for post in party.posts())


@pytest.mark.parametrize("begun", [False, True])
def test_someone_who_was_removed_stays_out_until_the_host_lets_them_back(bot, begun):
    party = bot.party().begin() if begun else bot.party().open()
    bob = party.users[1]
    party.tap(party.host, party.say(party.host, "/kick"), "Bob")
    bot.wait(10)
    assert "Removed" in (party.board if begun else party.lobby).text
    assert "removed" in (party.show_hand(bob) if begun else join(party, bob)).text
    assert "removed" in party.say(bob, "/join").text
    offer = party.say(party.host, "/kick")
    assert "Only the host" in party.tap(bob, offer, "Let Bob back").text
    party.tap(party.host, offer, "Let Bob back")
    party.say(bob, "/join")
    assert party.player(bob).presence == "here"


def test_a_reader_of_a_public_group_must_join_it_first_unless_the_look_up_fails(bot):
    party = bot.party().open()
    reader = bot.people.user("Reader")
    bot.people.leave(reader, party.chat)
    assert "Join this group" in join(party, reader).text
    bot.api.fail_next("getChatMember")
    join(party, reader)
    assert party.table.has_player(reader.id)


@pytest.mark.slow
def test_a_new_name_shows_at_the_table_and_on_the_leaderboard(bot):
    party = bot.party(2).begin().play().begin()
    bob = party.users[1]
    bob.name = "Robert"
    party.lay(bob, 2)
    assert party.player(bob).name == "Robert"
    assert "Robert" in party.say(party.host, "/stats").text
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bob.name = "Bobby"
    party.say(bob, "/help")
    assert "Bobby" in party.say(party.host, "/stats").text


@pytest.mark.parametrize("count", [12, 45, MOST_WAITING + 2])
def test_everyone_who_was_promised_is_alerted(bot, count):
    bot.publish_menus()
    party = bot.party(1)
    crowd = [bot.people.user(f"P{n}") for n in range(count)]
    promised = [user for user in crowd if "I will mention" in party.say(user, "/nextgame").text]
    party.open()
    bot.wait(120)
    assert len(promised) == min(count, MOST_WAITING)
    assert [len(bot.people.alerts(user)) for user in crowd] == [int(user in promised) for user in crowd]


@pytest.mark.parametrize(("status", "text"), [(502, "Bad Gateway"), (400, "Bad Request: NEVER_SEEN")])
@pytest.mark.parametrize("begun_meanwhile", [False, True])
def test_a_promised_alert_that_fails_still_comes(bot, status, text, begun_meanwhile):
    party, until = bot.party(), bot.time + 100
    party.say(party.admin, "/nextgame")
    bot.api.fail_next(
        "sendMessage",
        status,
        text,
        times=99,
        when=lambda call: "a lobby is open" in call["text"] and bot.time < until,
    )
    if begun_meanwhile:
        party.begin()
        party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
        bot.wait(100)
    party.open()
    bot.wait(600)
    assert len(bot.people.alerts(party.admin)) == 1


def test_a_request_is_heard_at_each_lobby_until_a_game_begins(bot):
    party = bot.party().begin()
    bob, watcher = party.users[1], party.admin
    for user in (bob, watcher):
        party.say(user, "/nextgame")
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(60)
    party.tap(party.host, party.posts()[-1], "Rematch")
    bot.wait(2 * HOUR)
    assert party.table.stage == "expired"
    for _ in range(2):
        party.begin()
        party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
        bot.wait(60)
    for user in (bob, watcher):
        assert sum("a lobby is open" in alert.text for alert in bot.people.alerts(user)) == 2


@pytest.mark.slow
def test_a_pause_stops_the_clocks_which_go_on_where_they_stopped(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.wait(100)
    left = [party.table.deadline(turn) - bot.time for turn in party.table.turns]
    assert "Only the host" in party.say(bob, "/pause").text
    notice = party.say(party.admin, "/pause")
    bot.wait(48 * HOUR)
    assert "/resume" in party.board.text
    assert "paused" in party.lay(bob, 2).text
    party.show_hand(bob)
    party.say(bob, "/board")
    assert "already a game" in party.say(bob, "/new").text
    assert "Only the host" in party.tap(bob, notice, "Resume").text
    assert (party.table.log, party.table.paused_by_host) == ((), True)
    party.tap(party.host, notice, "Resume")
    assert [party.table.deadline(turn) - bot.time for turn in party.table.turns] == pytest.approx(left, abs=1)
    assert "not paused" in party.say(party.host, "/resume").text
    assert party.play().table.stage == "over"


@pytest.mark.slow
def test_a_latecomer_takes_a_computers_seat_with_the_hosts_consent(bot):
    party = bot.party(2).begin(computers=1)
    zed = bot.people.user("Zed")
    party.tap(party.host, party.say(zed, "/join"), "Not this time")
    assert "no seat for you" in bot.people.alerts(zed)[-1].text
    bot.wait(70)
    ask = party.say(zed, "/join")
    assert f"tg://user?id={party.host.id}" in ask.html
    assert "Only the host" in party.tap(zed, ask, ask.buttons[0]).text
    party.tap(party.host, ask, ask.buttons[0])
    assert "no longer open" in party.tap(party.host, ask, ask.buttons[0]).text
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
    assert "already held a seat" in party.say(bob, "/join").text


def test_a_latecomer_who_has_left_the_group_cannot_be_seated(bot):
    party = bot.party(2).begin(computers=1)
    ask = party.say(party.admin, "/join")
    bot.send(bot.people.leave(party.admin, party.chat))
    assert "no longer open" in party.tap(party.host, ask, ask.buttons[0]).text


def test_someone_who_finds_no_seat_is_pointed_to_another_table(bot):
    party = bot.party(7).open()
    bot.wait(60)
    assert "/new can open another" in party.say(party.admin, "/join").text
    party.say(party.host, "/begin")
    bot.wait(60)
    assert "no free seat. /new can open another" in party.say(party.admin, "/join").text


def test_a_rematch_does_not_seat_someone_who_has_left_the_group_since(bot):
    party = bot.party().begin()
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(30)
    ending = party.posts()[-1]
    bot.send(bot.people.leave(party.users[1], party.chat))
    party.tap(party.host, ending, "Rematch")
    assert party.table.stage == "lobby"
    assert {player.name for player in party.table.players} == {"Ann", "Cho"}


def test_a_removed_host_cannot_let_themselves_back(bot):
    party = bot.party(2).begin()
    party.say(party.users[1], "/leave")
    party.say(party.admin, "/kick Ann")
    assert (party.player(party.host).presence, party.table.host) == ("kicked", party.host.id)
    assert "Only the host" in party.say(party.host, "/kick").text
