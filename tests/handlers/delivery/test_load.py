"""The bot's overall limit is shared out between its games."""

import math

import pytest

from handlers import wiring
from handlers.chat.panels import FRESH
from handlers.delivery.load import (
    CAPACITY,
    FORGET_AFTER,
    GROWTH,
    LOADS,
    REPORT_EVERY,
    Load,
    Report,
    fair_rate,
)
from handlers.screens import taps
from local import driver
from tests.handlers.delivery.records import delivery_of


def reports(*rates):
    return [Report(chat, 0, rate) for chat, rate in enumerate(rates)]


def crowd(bot, games):
    """Other groups report that they are sending all that they can."""
    others = {str(number): Report(-number, int(bot.time), 1) for number in range(1, games + 1)}
    wiring.run(LOADS.update(bot.services, "all", lambda _: Load(others)))


def test_nobody_is_limited_while_there_is_room():
    assert fair_rate(reports(*[0.6] * 10), 0) == math.inf


def test_busy_chats_share_equally_what_the_quiet_ones_leave():
    load = reports(*[5] * 10, *[0.1] * 8)
    assert fair_rate(load, 0) == pytest.approx((CAPACITY - 8 * 0.1 * GROWTH) / 10)


def test_a_chat_gains_nothing_by_opening_more_tables():
    load = reports(*[5] * 10)
    assert fair_rate([*load, Report(0, 0, 5)], 0) == fair_rate(load, 0) / 2


def test_a_game_writes_the_shared_item_only_a_few_times_a_minute(bot):
    party, began = bot.party().begin(), bot.time
    for turn in range(60):
        party.lay(party.users[1], 1 + turn % 5)
        bot.wait(1)
    assert bot.store.items[LOADS.key("all")].version <= 2 + (bot.time - began) / REPORT_EVERY


def test_in_a_crowd_claims_wait_and_a_question_does_not(bot):
    party = bot.party(2).begin()
    bot.wait(REPORT_EVERY)
    crowd(bot, 200)
    since = len(bot.api.calls)
    for place in (1, 2, 3, 4, 5) * 2:
        party.tap(party.users[1], party.board, taps.Claim(party.table.id, 1, place))
        bot.wait(1)
    assert len(bot.calls("editMessageText", since=since)) <= 2
    party.choose(party.host, "ready")
    bot.wait(60)
    party.lay(party.users[1], 2)
    assert driver.carried(party.panel(party.host), taps.Go)


def test_a_full_bot_warns_a_new_lobby_and_refuses_nobody(bot):
    crowd(bot, 100)
    party = bot.party().open()
    bot.wait(20)
    assert "slower than usual" in party.lobby.text
    assert len(party.table.players) == 3
    bot.wait(FORGET_AFTER)
    assert "slower than usual" not in bot.party().open().lobby.text


def test_games_that_begin_together_in_a_full_bot_post_their_first_boards_in_turn(bot):
    parties = [bot.party(2).open() for _ in range(3)]
    crowd(bot, 100)
    for party in parties:
        party.say(party.host, "/begin")
    bot.wait(10)
    first, second, third = (party.board.sent_at for party in parties)
    assert first < second < third


def test_a_full_bot_does_not_replace_a_fresh_hand_but_does_an_old_one(bot):
    party = bot.party(2).open()
    crowd(bot, 50)
    party.say(party.host, "/begin")
    bot.wait(5)
    party.show_hand(party.host)
    hand = party.panel(party.host).key
    assert "still works" in party.show_hand(party.host).text
    assert party.panel(party.host).key == hand
    bot.wait(FRESH)
    party.show_hand(party.host)
    assert party.panel(party.host).key != hand


def test_a_group_is_not_blamed_for_calls_that_are_held_in_a_busy_bot(bot):
    party = bot.party().open()
    crowd(bot, 25)
    party.say(party.host, "/begin")
    for _ in range(2):
        for _ in range(8):
            party.show_hand(party.host)
        bot.api.fail_next("sendMessage", retry_after=4)
        party.show_hand(party.host)
        bot.wait(70)
        crowd(bot, 25)
    assert not delivery_of(party).throttled
