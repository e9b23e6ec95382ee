"""The /nextgame list."""

import pytest

from handlers.screens import taps
from handlers.service.waiting import MOST_WAITING

HOUR = 3600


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


def test_nextgame_is_kept_if_the_lobby_closes_before_the_mention_goes_out(bot):
    party = bot.party()
    party.say(party.admin, "/nextgame")
    bot.api.fail_next("sendMessage", retry_after=30, when=lambda params: "lobby is open" in params["text"])
    party.begin()
    party.tap(party.host, party.posts()[0], taps.End(party.table.id, "yes"))
    bot.wait(60)
    party.say(party.host, "/new")
    bot.wait(10)
    assert sum("a lobby is open" in message.text for message in party.posts()) == 1


@pytest.mark.parametrize("way", ["its reply", "a call", "/nextgame off", "/nextgame 取消"])
def test_a_request_can_be_cancelled(bot, way):
    party = bot.party(1)
    bob, cho = party.admin, bot.people.user("Cho")
    party.say(cho, "/nextgame")
    promise = party.say(bob, "/nextgame")
    party.open()
    if way.startswith("/"):
        party.say(bob, way)
    else:
        party.tap(bob, promise if way == "its reply" else bot.people.alerts(bob)[-1], "Stop telling me")
    bot.wait(2 * HOUR)
    party.open()
    assert [len(bot.people.alerts(user)) for user in (bob, cho)] == [1, 2]
