"""Up to four tables in one chat."""

import copy
import random

import pytest

from handlers import webhook
from handlers.delivery.rate import Budget, Urgency
from handlers.screens import taps
from local import driver
from local.lambda_events import function_url_event
from tests.handlers.harness import SECRET


def table_of(party):
    return next(table for table in reversed(party.bot.tables()) if table.has_player(party.host.id))


def another(first, *names, begin=True):
    """More friends, who open a table beside `first`."""
    bot, party = first.bot, copy.copy(first)
    party.users = [bot.people.user(name) for name in names]
    party.host, party.tapper = party.users[0], driver.Tapper(bot.people, party.chat, random.Random(5))
    bot.wait(70)
    party.tap(party.host, party.say(party.host, "/new"), "Open another")
    party.tapper.game = game_id = table_of(party).id
    bot.wait(10)
    for user in party.users[1:]:
        party.tap(user, party.lobby, taps.Lobby(game_id, "join"))
    if begin:
        party.say(party.host, "/begin")
        bot.wait(10)
    return party


def deliver(bot, update):
    """As Telegram does, until the webhook accepts it."""
    while webhook.handler(function_url_event(update, SECRET), None)["statusCode"] != 200:
        bot.wait(2)


@pytest.fixture
def two(bot):
    first = bot.party(2).begin(clock=0)
    first.tapper.game = first.table.id
    return first, another(first, "Xia", "Yul")


def test_new_beside_a_game_only_offers_and_a_doubled_tap_opens_one_table(bot):
    party = bot.party().begin()
    offer = party.say(party.admin, "/new")
    assert len(bot.tables()) == 1
    bot.send_together([party.tapping(user, offer, "Open another") for user in (party.admin, party.admin)])
    bot.wait(60)
    assert "opened since" in party.tap(party.host, offer, "Open another").text
    lobbies = {post.buttons[0].data for post in party.posts() if driver.carried(post, taps.Lobby)}
    assert len(lobbies) == 1
    assert "slow each other" in party.lobby.text
    party.tap(party.admin, party.lobby, taps.Set(taps.decode(lobbies.pop()).game, "clock", "43200"))
    bot.wait(10)
    assert "slow each other" not in party.lobby.text


def test_both_lobbies_say_that_quick_games_slow_each_other_and_so_does_one_in_another_topic(bot):
    first = bot.party(2).open()
    another(first, "Xia", begin=False)
    assert ["slow each other" in post.text for post in first.posts()] == [True, True]
    forum = bot.party(2, forum=True)
    for expected in (False, True):
        forum.topic = bot.people.topic(forum.chat)
        assert ("slow each other" in forum.say(forum.host, "/new").text) is expected


def test_a_lobby_speaks_of_slowing_only_while_another_quick_game_is_live(bot):
    first = bot.party(2).begin()
    first.tapper.game = game_id = first.table.id
    second = another(first, "Xia", begin=False)

    def warned():
        bot.wait(70)
        return "slow each other" in second.lobby.text

    assert warned()
    for clock, expected in (("43200", False), ("600", True)):
        first.tap(first.host, first.say(first.host, "/settings"), taps.Set(game_id, "clock", clock))
        assert warned() is expected
    first.play()
    assert table_of(first).stage == "over"
    assert not warned()


def test_a_chat_holds_four_tables_and_a_finished_one_frees_its_letter(bot, two):
    first, second = two
    for name in ("Cat", "Dan"):
        another(first, name, begin=False)
    assert [table.mark for table in bot.tables()] == list("ABCD")
    assert "four tables" in first.say(first.admin, "/new").text
    second.tap(second.host, second.say(second.host, "/end"), "Yes")
    assert table_of(another(first, "Eve", begin=False)).mark == "B"


def test_tables_are_told_apart_on_boards_and_hands(two):
    for party, mark in zip(two, "ⒶⒷ", strict=True):
        party.tap(party.host, party.board, taps.Hand(party.tapper.game))
        for message in (party.board, party.panel(party.host)):
            assert message.text.splitlines()[0].count(mark) == 1


def test_a_command_goes_to_the_table_it_replies_to_then_the_senders_and_otherwise_asks(bot, two):
    first, second = two

    def held():
        bot.wait(70)
        return [table_of(party).paused_by_host for party in two]

    first.say(second.host, "/pause")
    assert held() == [False, True]
    assert "Only the host" in first.say(second.host, "/pause", reply_to=first.board).text
    first.say(first.admin, "/resume", reply_to=second.board)
    assert held() == [False, False]
    which = first.say(first.admin, "/pause")
    assert held() == [False, False]
    assert "Only the host" in first.tap(second.host, which, "Ann").text
    first.tap(first.admin, which, "Ann")
    assert held() == [True, False]
    buttonless = next(post for post in first.posts() if not post.buttons)
    assert "Which table" in first.say(second.host, "/leave", reply_to=buttonless).text


@pytest.mark.parametrize("by_reply", [False, True])
def test_an_admin_who_sits_nowhere_removes_a_player_from_the_only_table_that_has_them(bot, two, by_reply):
    first, second = two
    yul = second.users[1]
    assert "Yul is not in this game" in first.say(first.host, "/kick Yul").text
    assert "Which table" in first.say(first.admin, "/kick Zed").text
    assert table_of(second).has_player(yul.id)
    if by_reply:
        first.say(first.admin, "/kick", reply_to=first.say(yul, "Hello"))
    else:
        first.say(first.admin, "/kick yul")
    assert not table_of(second).has_player(yul.id)


def test_a_table_that_has_used_more_than_its_share_of_messages_gives_way():
    budget = Budget()
    for second, game in enumerate("AAAAAAAAAAAABB"):
        budget = budget.spend(second, game)
    for urgency in Urgency:
        assert budget.next_free(14, urgency, "B") <= budget.next_free(14, urgency, "A")
    assert budget.next_free(14, Urgency.READY, "B") < budget.next_free(14, Urgency.READY, "A")


def test_a_restless_table_does_not_hold_up_a_calm_one(bot):
    restless = bot.party(2).open()
    restless.tapper.game = restless.table.id
    calm = another(restless, "Xia", begin=False)

    def lobby_of(party):
        return next(post for post in party.posts() if party.tapper.game in post.buttons[0].data)

    def tap(party, verb):
        party.tap(party.host, lobby_of(party), taps.Lobby(party.tapper.game, verb))

    shown_at_once = []
    for verb in ("add", "remove") * 5:
        for each in ["add"] * 5 + ["remove"] * 5:
            tap(restless, each)
            bot.wait(1.5)
        before = lobby_of(calm).text
        tap(calm, verb)
        shown_at_once.append(lobby_of(calm).text != before)
    assert all(shown_at_once)
    assert 429 not in {call.status for call in bot.api.calls}


def test_a_mention_says_which_table_it_is_for(bot):
    second = another(bot.party(2).begin(), "Xia", "Yul")
    bot.wait(130)
    assert bot.people.alerts(second.host)[-1].text.startswith("Ⓑ ⏰")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_two_games_finish_side_by_side_under_faults_within_the_limit(bot, two, seed):
    rng, since = random.Random(seed), len(bot.api.calls)
    for _ in range(2000):
        if not any(table.live for table in bot.tables()):
            break
        for party in two:
            for user in party.users:
                if rng.random() < 0.05:
                    method = rng.choice(["editMessageText", "sendMessage", "editEphemeralMessageText"])
                    bot.api.fail_next(method)
                if update := party.tapper.next_update(user):
                    for _ in range(rng.choice([1, 1, 2])):
                        deliver(bot, update)
        bot.wait(3)
    assert [table.stage for table in bot.tables()] == ["over", "over"]
    assert 429 not in {call.status for call in bot.api.calls}
    games = {user.id: party.tapper.game for party in two for user in party.users}
    hands = [call.params for call in bot.calls("editEphemeralMessageText", since=since)]
    assert hands
    for hand in hands:
        strangers = set(games.values()) - {games[hand["receiver_user_id"]]}
        assert strangers.pop() not in str(hand)
