"""Whole games under faults. The scripts run more of the same."""

import asyncio
import math
import random
from statistics import mean

import pytest
from msgspec.structs import replace

from dev.simulation import deadlines, display, flood, routing, switches
from dev.simulation.cloud import Cloud
from dev.simulation.crowd import run_crowd
from dev.simulation.faults import run_game
from dev.simulation.group import NAMES, Broken, Group, gather
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from dev.simulation.virtual_time import now
from handlers.delivery import render
from handlers.delivery.rate import STRIDE
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.people import lobby, matches
from handlers.table.people.rating import Change
from handlers.table.people.record import Record
from local.standin import Quirks

slow = pytest.mark.slow


@slow
@pytest.mark.parametrize("seed", range(12))
def test_a_game_survives_faults(seed):
    report = run_game(seed)
    assert report.totals["confirmed taps"] > 0
    assert report.faults


@slow
@pytest.mark.parametrize("seed", range(100, 103))
def test_two_tables_in_one_chat_survive_faults(seed):
    report = run_game(seed, tables=2)
    assert report.totals["games"] >= 2
    assert report.totals["secret cards seen by their holders"] > 0


@slow
def test_a_match_survives_faults():
    reports = (run_game(seed, match=True) for seed in range(200, 205))
    assert any(report.totals["games that scored in a match"] >= 2 for report in reports)


def first_failure(new_store=MemoryStore, **how):
    for seed in range(40):
        try:
            run_game(seed, new_store(), **how)
        except Broken as broken:
            return broken.args[0]
    return "nothing was noticed"


@slow
def test_it_notices_when_the_conditional_write_is_taken_out():
    class LastWriterWins(MemoryStore):
        async def put(self, key, item):
            if key.sk != GAMES.sk:
                await super().put(key, item)
            self.items[key] = item

    # A write that is lost can first show as a later tap answering the question that came back.
    signs = ("no saved action is lost", "a tap answers only the question that it was for")
    assert first_failure(LastWriterWins) in signs


@slow
def test_it_notices_when_the_stale_tap_check_is_taken_out(monkeypatch):
    class AnyQuestion(str):
        def __ne__(self, other):
            return False

    monkeypatch.setattr("handlers.table.turns.moves.question", lambda prompt: AnyQuestion())
    assert "only the question that it was for" in first_failure()


@slow
def test_it_notices_when_a_dead_functions_lease_is_trusted(monkeypatch):
    monkeypatch.setattr("handlers.delivery.sync.LEASE", 10**6)
    monkeypatch.setattr("dev.simulation.group.GIVE_UP_AFTER", 3600)
    failure = first_failure()
    assert "older state" in failure or failure in ("the board is missing", "the game did not end")


@slow
def test_it_notices_a_panel_that_shows_anothers_hand(monkeypatch):
    scene_for = render.scene_for
    monkeypatch.setattr(render, "scene_for", lambda table, seat, *rest: scene_for(table, seat and 1, *rest))
    assert "only to" in first_failure()


@slow
def test_it_notices_a_clock_that_runs_while_nothing_can_be_shown(monkeypatch):
    monkeypatch.setattr("handlers.delivery.credits._owed", lambda *_: 0)
    assert first_failure() == "no deadline passes while its question is undelivered"


@slow
def test_it_notices_a_game_that_is_counted_twice(monkeypatch):
    count = Record.with_result

    def twice(record, game, *rest):
        return count(count(record, game, *rest), f"{game} again", *rest)

    monkeypatch.setattr(Record, "with_result", twice)
    assert first_failure() == "a game is counted once"


@slow
def test_it_notices_a_rating_that_moves_twice(monkeypatch):
    move = Change.applied_to
    monkeypatch.setattr(Change, "applied_to", lambda change, rating: move(change, move(change, rating)))
    assert first_failure() == "a game is rated once"


@slow
def test_it_notices_a_game_that_scores_twice_in_its_match(monkeypatch):
    rematch = lobby.rematch

    def twice(table, again, opener):
        table = rematch(table, again, opener)
        return replace(table, match=matches.so_far(replace(again.last, match=table.match)))

    monkeypatch.setattr(lobby, "rematch", twice)
    assert first_failure(match=True) == "a game scores once in its match"


@pytest.mark.parametrize(("text", "by_reply"), [("/leave", False), ("/leave", True), ("/leave b", False)])
def test_it_notices_a_command_that_reaches_the_wrong_table(monkeypatch, text, by_reply):
    async def leave():
        cloud = Cloud(random.Random(0), MemoryStore(), Quirks())
        chat, (ada, ben, cleo) = gather(cloud, NAMES[:3])
        first, second = Group(cloud, chat, [ada, ben]), Group(cloud, chat, [cleo, ben])
        await first.begin()
        await second.begin()
        second.say(ben, text, reply_to=second.tapper.board(ben) if by_reply else None)
        await asyncio.sleep(5)
        return [routing.check(first), routing.check(second)]

    assert simulate(leave()) == [0, by_reply or text != "/leave"]
    monkeypatch.setattr("handlers.chat.finding._pick", lambda context, letter, clues: context.live[0])
    with pytest.raises(Broken, match="a command reaches the right table"):
        simulate(leave())


@slow
def test_it_notices_a_429_that_the_bot_has_earned(monkeypatch):
    monkeypatch.setattr("handlers.delivery.rate.GAME_LIMIT", 100)
    assert first_failure(tables=2) == "the bot keeps within the limits"


@slow
def test_it_notices_a_bot_that_gives_up_on_a_held_call(monkeypatch):
    monkeypatch.setattr("dev.simulation.cloud.TELEGRAM_TIMEOUT", 4)
    assert first_failure() in ("a board is doubled without a fault", "the bot waits for a call that is held")


@slow
def test_it_notices_a_function_that_has_no_time_for_held_calls(monkeypatch):
    monkeypatch.setattr("dev.simulation.cloud.FUNCTION_TIMEOUT", 8)
    assert first_failure() == "the bot waits for a call that is held"


async def never(*_):
    return 0


@pytest.mark.parametrize(
    ("service", "seconds", "taps_after", "safeguard", "removed", "guarantee"),
    [
        ("Lambda", 415, None, "handlers.delivery.outages.LATE", math.inf, "downtime costs no time"),
        ("poll", 22, None, "handlers.delivery.outages._failure_since", never, "downtime costs no time"),
        ("poll", 22, 5, "handlers.delivery.outages._failure_since", never, "made in time"),
        (
            "webhook",
            18,
            1,
            "handlers.adapters.botapi.TelegramClient.webhook_failed_at",
            never,
            "made in time",
        ),
        ("webhook", 400, 1, "handlers.delivery.outages._failure_since", never, "downtime costs no time"),
    ],
)
def test_it_notices_a_clock_that_runs_while_nobody_can_be_heard(
    monkeypatch, service, seconds, taps_after, safeguard, removed, guarantee
):
    async def outage_before_a_deadline():
        cloud = Cloud(random.Random(0), MemoryStore(), Quirks())
        group = Group(cloud, *gather(cloud, NAMES[:2]), settings={"clock": "60"})
        await group.begin()
        await asyncio.sleep(group.table.deadline(group.table.turns[0]) - now() - 20)
        down = asyncio.create_task(cloud.outage(service, seconds))
        if taps_after:
            await asyncio.sleep(taps_after)
            # Both tap, since a card that the computer plays for one can give the other more time.
            for user in group.users:
                group.send(
                    cloud.people.tap(user, group.tapper.board(user), taps.encode(taps.Hand(group.game)))
                )
        await down
        await asyncio.sleep(300)
        return deadlines.check(group)

    assert simulate(outage_before_a_deadline()) > 0
    monkeypatch.setattr(safeguard, removed)
    with pytest.raises(Broken, match=guarantee):
        simulate(outage_before_a_deadline())


@pytest.mark.parametrize(
    ("safeguard", "removed", "difference"),
    [
        ("handlers.delivery.show.MOST_TRIES", math.inf, "a board shows an older state"),
        ("handlers.delivery.record.Delivery.discard", lambda *_: None, "a notice is no longer true"),
    ],
)
def test_it_notices_a_message_that_is_left_behind(monkeypatch, safeguard, removed, difference):
    async def pause_while_edits_fail():
        cloud = Cloud(random.Random(0), MemoryStore(), Quirks())
        group = Group(cloud, *gather(cloud, NAMES[:2]))
        await group.begin()
        for command in ("/pause", "/resume"):
            group.say(group.users[0], command)
            await asyncio.sleep(5)
        down = asyncio.create_task(cloud.outage("edits", 100))
        group.say(group.users[1], "/leave")
        await asyncio.sleep(60)
        down.cancel()
        return display.differences(group)

    assert simulate(pause_while_edits_fail()) == []
    monkeypatch.setattr(safeguard, removed)
    assert difference in simulate(pause_while_edits_fail())


@slow
def test_seven_quick_players_draw_no_429_and_see_things_soon():
    timings = flood.measure(range(2))
    assert timings.held == timings.refused == 0
    assert mean(delay <= 3 for delay in timings.prompt_delays) >= 0.95
    assert mean(delay <= 2 for delay in timings.reveal_delays) >= 0.95
    assert math.inf not in timings.reveal_delays


@slow
def test_a_flood_of_claims_delays_no_prompt():
    timings = flood.measure(range(1), claim_rounds=3)
    assert timings.claims > 100
    assert timings.held == timings.refused == 0
    assert max(timings.prompt_delays) <= STRIDE + 1


@slow
def test_a_game_finishes_even_if_ephemeral_messages_share_the_budget():
    timings = flood.measure(range(1), shared_budget=True)
    assert timings.held > 0
    assert timings.doubled == 0
    assert timings.suggested_private


@slow
def test_a_crowd_of_groups_shares_the_overall_limit(monkeypatch):
    """The limit is scaled down with the crowd. `scripts/reliability/crowd.py` meets the real one."""
    monkeypatch.setattr("local.standin.rates.POSTS_A_SECOND", 8)
    monkeypatch.setattr("handlers.delivery.load.CAPACITY", 1.2)
    report = run_crowd(4, players=2)
    assert report.whole.slowed < 0.05 * report.whole.messages
    assert (report.finished, report.missed_turns, report.told_crowded) == (4, 0, 0)


@slow
@pytest.mark.parametrize("index", [*range(0, 512, 37), 511, 512, 513])
def test_a_game_is_played_whatever_ephemeral_messages_do(index):
    """`scripts/reliability/switches.py` plays every combination."""
    assert switches.play_with(switches.combinations()[index], index).stage == "over"
