"""A clock runs only while its player can be heard."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from handlers.delivery.outages import MOST_DOUBTS
from handlers.screens import taps
from handlers.table import quiet
from handlers.table.clock import REDELIVERY
from handlers.table.refusal import Denial
from tests.handlers.denials import denial


def misses(party):
    return sum(player.missed for player in party.table.players)


def time_left(party):
    return min(map(party.table.deadline, party.table.turns)) - party.bot.time


def stop_for(bot, seconds):
    """Time passes, and no wake-up is handled."""
    bot.time += seconds


def test_after_a_restart_just_past_the_deadline_a_tap_that_was_made_in_time_counts(bot):
    party = bot.party().begin(clock=60)
    tap = party.tapping(party.users[1], party.board, party.place(2))
    stop_for(bot, time_left(party) + 1)
    started = bot.time
    bot.services = replace(bot.services, unheard_until=lambda: started)
    bot.queue.pending = [(bot.time, party.table.id)]
    bot.wait(0)
    bot.send(tap)
    assert (party.laid(party.users[1]), misses(party)) == ((2,), 0)


@pytest.mark.parametrize("seconds", [200, 600, 86400])
def test_an_outage_costs_no_time_and_gives_back_at_most_a_minute_too_much(bot, seconds):
    party = bot.party().begin(clock=600)
    bot.wait(200)
    before = time_left(party)
    stop_for(bot, seconds)
    bot.wait(0)
    left = time_left(party)
    assert before <= left <= before + 61
    bot.wait(left - 1)
    assert misses(party) == 0
    bot.wait(2)
    assert misses(party) == 3


def test_a_deadline_waits_for_a_tap_that_telegram_is_still_trying_to_deliver(bot):
    party = bot.party().begin(clock=60)
    bot.wait(time_left(party) - 3)
    bot.api.world.webhook.last_error = (int(bot.time), "Connection timed out")
    bot.wait(REDELIVERY)
    assert misses(party) == 0
    bot.wait(5)
    assert misses(party) == 3


def resumed_with_a_failure_in_the_pause(bot, seconds_before_resuming):
    party = bot.party().begin(clock=60)
    bot.wait(time_left(party) - 10)
    party.say(party.host, "/pause")
    bot.wait(100)
    tap = party.tapping(party.users[1], party.board, taps.Lay(party.table.id, party.view().exploration, 2))
    bot.api.world.webhook.last_error = (int(bot.time), "Connection timed out")
    bot.wait(seconds_before_resuming)
    party.say(party.host, "/resume")
    return party, tap


def test_a_resumed_clock_waits_for_a_tap_that_failed_during_the_pause(bot):
    party, tap = resumed_with_a_failure_in_the_pause(bot, 5)
    bot.wait(REDELIVERY - 6)
    bot.send(tap)
    assert (party.laid(party.users[1]), misses(party)) == ((2,), 0)
    bot.wait(20)
    assert misses(party) == 2


def test_a_resumed_clock_does_not_wait_for_a_tap_whose_next_try_is_past(bot):
    party, _ = resumed_with_a_failure_in_the_pause(bot, REDELIVERY)
    bot.wait(12)
    assert misses(party) == 3


def test_a_question_that_could_not_be_shown_in_an_outage_gets_its_time_only_once(bot):
    party = bot.party(2).begin(clock=60)
    party.choose(party.host, "ready")
    bot.api.fail_next(times=10**6)
    party.lay(party.users[1], 2)
    bot.wait(900)
    bot.api.recover()
    bot.wait(300 + 130)
    assert misses(party) > 0


def test_time_owed_for_an_outage_does_not_run_into_the_quiet_hours(bot):
    bot.time = datetime(2027, 1, 15, 20, 30, tzinfo=UTC).timestamp()
    party = bot.party().open(clock=7200)
    party.say(party.host, "/quiet 23-8")
    party.say(party.host, "/begin")
    bot.wait(3600)
    stop_for(bot, 3240)
    bot.wait(0)
    deadline = bot.time + time_left(party)
    assert quiet.next_loud(party.table.settings, deadline) == deadline
    bot.wait(datetime(2027, 1, 16, 8, 10, tzinfo=UTC).timestamp() - bot.time)
    assert misses(party) == 0


def test_failures_in_other_groups_do_not_hold_a_clock_for_ever(bot):
    party = bot.party().begin(clock=60)
    for _ in range(MOST_DOUBTS + 3):
        bot.api.world.webhook.last_error = (int(bot.time), "Wrong response from the webhook")
        bot.wait(55)
    assert misses(party) == 3


def test_a_lobby_does_not_expire_while_a_join_is_waiting(bot):
    party = bot.party().open()
    bot.wait(party.table.lobby_deadline - bot.time - 60)
    tap = party.tapping(party.admin, party.lobby, taps.Lobby(party.table.id, "join"))
    stop_for(bot, 80)
    bot.wait(0)
    bot.send(tap)
    assert party.table.has_player(party.admin.id)


def test_commands_that_waited_through_an_outage_get_one_reply(bot):
    party = bot.alone()
    waiting = [bot.people.say(party.host, party.chat, "/new") for _ in range(5)]
    stop_for(bot, 3600)
    for update in waiting:
        bot.send(update)
    assert [denial(message) for message in party.posts()] == [Denial.LATE_COMMAND]


@pytest.mark.parametrize("commands", [("/pause", "/resume"), ("/quiet 2-3",)])
def test_a_command_that_comes_before_the_first_wake_up_does_not_hide_the_outage(bot, commands):
    party = bot.party().begin(clock=7200)
    before = time_left(party)
    stop_for(bot, 7000)
    for command in commands:
        party.say(party.host, command)
    assert time_left(party) >= before
