"""Whole games under faults. `scripts/simulate.py` and `scripts/flood.py` run more of the same."""

import asyncio
import random
from statistics import mean

import pytest

from handlers.delivery import plan
from handlers.ports import Key
from handlers.storage.games import GAMES
from local.simulation import checks, flood, virtual_time
from local.simulation.cloud import Cloud
from local.simulation.faults import only_errors_logged, run_game
from local.simulation.group import Broken, Group
from local.simulation.memory import MemoryStore
from local.standin import Quirks


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_a_game_survives_faults(seed):
    report = run_game(seed)
    assert report.confirmed_taps > 0
    assert report.faults
    assert report.secret_cards_seen > 0


def first_failure(new_store=MemoryStore):
    for seed in range(24):
        try:
            run_game(seed, new_store())
        except Broken as broken:
            return str(broken).removeprefix(f"seed {seed}: ")
    return "nothing was noticed"


@pytest.mark.slow
def test_it_notices_when_the_conditional_write_is_taken_out():
    class LastWriterWins(MemoryStore):
        async def put(self, key, item):
            if key.sk != GAMES.sk:
                await super().put(key, item)
            self.items[key] = item

    assert first_failure(LastWriterWins) == "no saved action is lost"


@pytest.mark.slow
def test_it_notices_when_the_stale_tap_check_is_taken_out(monkeypatch):
    class AnyQuestion(str):
        def __ne__(self, other):
            return False

    monkeypatch.setattr("handlers.table.moves.question", lambda prompt: AnyQuestion())
    assert "only the question that it was for" in first_failure()


@pytest.mark.slow
def test_it_notices_when_a_dead_functions_lease_is_trusted(monkeypatch):
    monkeypatch.setattr("handlers.delivery.sync.LEASE", 10**6)
    assert first_failure() in (
        "a board shows an older state",
        "the board is missing",
        "a panel shows an older state",
    )


@pytest.mark.slow
def test_it_notices_a_panel_that_shows_anothers_hand(monkeypatch):
    scene_for = plan.scene_for
    monkeypatch.setattr(plan, "scene_for", lambda table, seat, *rest: scene_for(table, seat and 1, *rest))
    assert "only to" in first_failure()


@pytest.mark.slow
def test_seven_quick_players_draw_no_429_and_see_things_soon():
    timings = flood.measure(range(2))
    assert timings.throttled == 0
    assert mean(delay <= 3 for delay in timings.prompt_delays) >= 0.95
    assert max(timings.board_lags) <= 6
    assert timings.pictures >= 0.9 * len(timings.round_lengths)


@pytest.mark.slow
def test_a_game_finishes_even_if_ephemeral_messages_share_the_budget():
    timings = flood.measure(range(1), shared_budget=True)
    assert timings.throttled > 0
    assert timings.suggested_private


@pytest.mark.slow
def test_fifty_games_at_once_all_finish():
    async def groups():
        cloud = Cloud(random.Random(1), MemoryStore(), Quirks(rate_limit=True))
        tables = [Group(cloud, 2, think=(0.2, 2)) for _ in range(50)]
        await asyncio.gather(*(group.play() for group in tables))
        for group in tables:
            checks.check_log(group)
        begun = [next(save.at for save in group.saves if save.table.state) for group in tables]
        assert max(begun) < min(group.table.ended_at for group in tables)

    with only_errors_logged():
        virtual_time.run(groups())


def test_a_move_touches_only_its_own_games_items(bot, monkeypatch):
    party, touched = bot.party().begin(), set()
    bot.wait(60)
    get = bot.store.get

    async def watched(key):
        touched.add(key)
        return await get(key)

    monkeypatch.setattr(bot.store, "get", watched)
    party.lay(party.users[1], 2)
    pk = GAMES.key(party.table.id).pk
    assert touched == {Key(pk, "table"), Key(pk, "delivery"), Key(f"chat#{party.chat.id}", "budget")}
