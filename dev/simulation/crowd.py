"""Many groups at once, against Telegram's limit on the bot as a whole."""

import asyncio
import random
from dataclasses import dataclass
from statistics import mean

from dev.simulation import checks, deadlines, display, flood
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Group, gather
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from local.standin import Call, Quirks


@dataclass(frozen=True)
class Spell:
    """Figures for a part of the run."""

    messages: int
    """Sends and edits, the ephemeral ones included."""
    slowed: int
    """Those of them that Telegram held or refused."""
    prompt_delays: list[float]


@dataclass(frozen=True)
class CrowdReport:
    finished: int
    missed_turns: int
    """Nobody in a crowd wanders off or backs off for long, so each of these is the bot's fault."""
    told_crowded: int
    """Groups that were told to move to private chats. None has earned it."""
    whole: Spell
    at_peak: Spell
    """Until a tenth of the games have ended."""
    round_lengths: list[float]
    """The mean of each game."""
    longest_game: float


def run_crowd(groups: int, seed: int = 0, players: int | None = None) -> CrowdReport:
    """Groups, of two to five unless `players` is given, send /new within ten seconds and play a game."""
    return simulate(_run(groups, random.Random(seed), players))


async def _run(count: int, rng: random.Random, players: int | None) -> CrowdReport:
    cloud = Cloud(rng, MemoryStore(), Quirks(rate_limit=True, overall_rate_limit=True))
    groups = [
        Group(cloud, *gather(cloud, NAMES[: players or rng.randint(2, 5)]), longest_backoff=8)
        for _ in range(count)
    ]

    async def play(group: Group) -> None:
        await asyncio.sleep(rng.uniform(0, 10))
        await group.play()

    await asyncio.gather(*map(play, groups))
    await asyncio.sleep(300)
    for group in groups:
        checks.check_log(group)
        checks.check_ending(group)
    messages = [call for call in cloud.api.calls if call.method.startswith(("send", "edit"))]
    ends = sorted(group.table.ended_at for group in groups)
    return CrowdReport(
        finished=sum(group.table.stage == "over" for group in groups),
        missed_turns=sum(map(deadlines.check, groups)),
        told_crowded=sum(display.delivery_of(group).throttled for group in groups),
        whole=_spell(groups, messages, ends[-1]),
        at_peak=_spell(groups, messages, ends[count // 10]),
        round_lengths=[mean(flood.round_lengths(group)) for group in groups],
        longest_game=max(group.table.ended_at - group.saves[0].at for group in groups),
    )


def _spell(groups: list[Group], messages: list[Call], until: float) -> Spell:
    sent = [call for call in messages if call.time <= until]
    delays = [delay for group in groups for at, delay in flood.prompt_delays(group) if at <= until]
    return Spell(len(sent), sum(call.status == 429 or call.held > 0 for call in sent), delays)
