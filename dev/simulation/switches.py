"""Whole games under each combination of what is unknown about ephemeral messages."""

import asyncio
import itertools
import random
from typing import Any

from dev.simulation import checks, deadlines, leaks
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Group, gather, require
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from handlers.table.model import Table
from local.standin import Quirks

_EITHER = (False, True)
SWITCHES: dict[str, tuple[Any, Any]] = {
    "ephemeral_invisible": _EITHER,
    "ephemeral_edit_limit": _EITHER,
    "ephemeral_shares_rate": _EITHER,
    "ephemeral_ids_reused": _EITHER,
    "ephemeral_edits_expire": _EITHER,
    "ephemeral_edit_uploads": _EITHER,
    "ephemeral_one_device": _EITHER,
    "answer_spends_tap": _EITHER,
    "vanished_error": (Quirks().vanished_error, None),
}


def combinations() -> list[Quirks]:
    """A server that ignores or refuses every ephemeral send leaves the other switches nothing to act on."""
    settings = [dict(zip(SWITCHES, values, strict=True)) for values in itertools.product(*SWITCHES.values())]
    settings += [{"ephemeral_ignored": True}, {"ephemeral_error": "BOT_NOT_ADMIN"}]
    return [Quirks(rate_limit=True, **each) for each in settings]


def play_with(quirks: Quirks, seed: int) -> Table:
    """Two people play on the three-minute clock. On the way one changes phones, and one restarts the app."""
    return simulate(_play(quirks, random.Random(seed)))


async def _play(quirks: Quirks, rng: random.Random) -> Table:
    cloud = Cloud(rng, MemoryStore(), quirks)
    group = Group(cloud, *gather(cloud, NAMES[:2]), longest_backoff=8)
    playing = asyncio.create_task(group.play())
    await asyncio.sleep(60)
    group.users[0].device += 1
    cloud.people.vanish(group.users[1])
    await playing
    await asyncio.sleep(300)
    checks.check_log(group)
    checks.check_ending(group)
    require(leaks.check(group) > 0, "a hand opens")
    deadlines.check(group)
    require(not any(p.missed for save in group.saves for p in save.table.players), "nobody misses a decision")
    return group.table
