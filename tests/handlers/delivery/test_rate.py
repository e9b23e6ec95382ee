"""Tables share their group's messages."""

import itertools
import random

import pytest

from handlers import webhook
from handlers.delivery.rate import Budget, FloodWait, Urgency
from handlers.screens import taps
from local.lambda_events import function_url_event
from tests.handlers.delivery.records import delivery_of
from tests.handlers.harness import SECRET
from tests.handlers.parties import another


def deliver(bot, update):
    """As Telegram does, until the webhook accepts it."""
    while webhook.handler(function_url_event(update, SECRET), None)["statusCode"] != 200:
        bot.wait(2)


@pytest.fixture
def two(bot):
    first = bot.party(2).begin(clock=0)
    first.tapper.game = first.table.id
    return first, another(first, "Xia", "Yul")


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


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize(
    ("wait", "own_calls", "blamed"), [(1, 20, False), (6, 2, False), (6, 20, True), (6, 31, False)]
)
def test_a_group_is_blamed_only_if_its_own_traffic_explains_the_wait(wait, own_calls, blamed, held):
    budget = Budget()
    for now in (1000, 1100):
        budget = budget.throttled(now, FloodWait(wait, held), [now - 5] * own_calls)
    assert (budget.crowded(1101), budget.blocked_until) == (blamed, 0 if held else 1100 + wait)


def test_the_bots_overall_limit_costs_a_group_only_a_short_wait(bot):
    party = bot.party().begin()
    for place in (1, 2, 3, 4):
        before = party.panel(party.users[1]).html
        bot.api.fail_next(retry_after=1, when=lambda call: "chat_id" in call)
        party.lay(party.users[1], place)
        assert party.panel(party.users[1]).html != before
    assert sum(call.held for call in bot.calls()) == 4
    assert not delivery_of(party).throttled


def test_a_lobby_whose_post_is_held_comes_once(bot):
    party = bot.party()
    bot.api.fail_next("sendMessage", retry_after=6)
    party.say(party.host, "/new")
    bot.wait(120)
    assert [call.held for call in bot.calls("sendMessage")] == [6]
    assert len(party.posts()) == 1


def test_while_calls_are_held_the_bot_makes_fewer(bot, monkeypatch):
    monkeypatch.setattr("handlers.delivery.wanted.GATHER", 0)

    def edits_in_a_minute_of_dithering(held):
        party = bot.party().begin(clock=0)
        bot.wait(120)
        since, until = len(bot.api.calls), bot.time + 60
        for turn in itertools.takewhile(lambda _: bot.time < until, itertools.count()):
            bot.api.recover()
            bot.api.fail_next("editMessageText", retry_after=4, times=held, when=lambda _: held)
            started = bot.time
            party.tap(party.users[1], party.board, taps.Claim(party.table.id, 1, 1 + turn % 5))
            bot.wait(started + 5 - bot.time)
        return len(bot.calls("editMessageText", since=since))

    assert edits_in_a_minute_of_dithering(held=1) < 0.7 * edits_in_a_minute_of_dithering(held=0)
