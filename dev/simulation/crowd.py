"""Many groups at once, against Telegram's limit on the bot as a whole."""

import asyncio
import random
from dataclasses import dataclass

from dev.simulation import checks, deadlines, display
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Group, gather
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from local.standin import Quirks


@dataclass(frozen=True)
class CrowdReport:
    finished: int
    missed_turns: int
    """Nobody in a crowd wanders off or backs off for long, so each of these is the bot's fault."""
    told_crowded: int
    """Groups that were told to move to private chats. None has earned it."""
    throttled_calls: int
    calls: int
    longest_game: float


def run_crowd(groups: int, seed: int = 0) -> CrowdReport:
    """Groups of two to five send /new within ten seconds, and play on the three-minute clock."""
    return simulate(_run(groups, random.Random(seed)))


async def _run(count: int, rng: random.Random) -> CrowdReport:
    cloud = Cloud(rng, MemoryStore(), Quirks(rate_limit=True, overall_rate_limit=True))
    groups = [
        Group(cloud, *gather(cloud, NAMES[: rng.randint(2, 5)]), longest_backoff=8) for _ in range(count)
    ]

    async def play(group: Group) -> None:
        await asyncio.sleep(rng.uniform(0, 10))
        await group.play()

    await asyncio.gather(*map(play, groups))
    await asyncio.sleep(300)
    for group in groups:
        checks.check_log(group)
        checks.check_ending(group)
    return CrowdReport(
        finished=sum(group.table.stage == "over" for group in groups),
        missed_turns=sum(map(deadlines.check, groups)),
        told_crowded=sum(display.delivery_of(group).throttled for group in groups),
        throttled_calls=sum(call.status == 429 or call.held > 0 for call in cloud.api.calls),
        calls=len(cloud.api.calls),
        longest_game=max(group.table.ended_at - group.saves[0].at for group in groups),
    )
