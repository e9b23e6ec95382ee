"""Whole games under faults. The scripts run more of the same."""

import math
from statistics import mean

import pytest

from handlers.delivery import render
from handlers.storage.games import GAMES
from handlers.table.people.record import Record
from local.simulation import flood, switches
from local.simulation.crowd import run_crowd
from local.simulation.faults import run_game
from local.simulation.group import Broken
from local.simulation.memory import MemoryStore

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


def first_failure(new_store=MemoryStore):
    for seed in range(40):
        try:
            run_game(seed, new_store())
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

    assert first_failure(LastWriterWins) == "no saved action is lost"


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
    monkeypatch.setattr("local.simulation.group.GIVE_UP_AFTER", 3600)
    failure = first_failure()
    assert "older state" in failure or failure in ("the board is missing", "the game did not end")


@slow
def test_it_notices_a_panel_that_shows_anothers_hand(monkeypatch):
    scene_for = render.scene_for
    monkeypatch.setattr(render, "scene_for", lambda table, seat, *rest: scene_for(table, seat and 1, *rest))
    assert "only to" in first_failure()


@slow
def test_it_notices_a_clock_that_runs_while_nothing_can_be_shown(monkeypatch):
    monkeypatch.setattr("handlers.delivery.record.Hold.owed", lambda hold, now: 0)
    assert first_failure() == "no deadline passes while its question is undelivered"


@slow
def test_it_notices_a_game_that_is_counted_twice(monkeypatch):
    count = Record.with_result

    def twice(record, game, *rest):
        return count(count(record, game, *rest), f"{game} again", *rest)

    monkeypatch.setattr(Record, "with_result", twice)
    assert first_failure() == "a game is counted once"


@slow
def test_seven_quick_players_draw_no_429_and_see_things_soon():
    timings = flood.measure(range(2))
    assert timings.throttled == 0
    assert mean(delay <= 3 for delay in timings.prompt_delays) >= 0.95
    assert mean(delay <= 2 for delay in timings.reveal_delays) >= 0.95
    assert math.inf not in timings.reveal_delays


@slow
def test_a_game_finishes_even_if_ephemeral_messages_share_the_budget():
    timings = flood.measure(range(1), shared_budget=True)
    assert timings.throttled > 0
    assert timings.suggested_private


@slow
def test_a_crowd_of_groups_shares_the_overall_limit(monkeypatch):
    """The limit is scaled down with the crowd. `scripts/crowd.py` runs 100 groups against the real one."""
    monkeypatch.setattr("local.standin.rates.POSTS_A_SECOND", 3)
    report = run_crowd(10)
    assert report.throttled_calls > 100
    assert (report.finished, report.missed_turns, report.told_crowded) == (10, 0, 0)


@slow
@pytest.mark.parametrize("index", [*range(0, 512, 37), 511, 512, 513])
def test_a_game_is_played_whatever_ephemeral_messages_do(index):
    """`scripts/switches.py` plays every combination."""
    assert switches.play_with(switches.combinations()[index], index).stage == "over"
