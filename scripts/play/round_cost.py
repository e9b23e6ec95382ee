"""What a round costs: the taps, the sends, edits and deletions, and the seconds of simulated players."""

import asyncio
import random
from collections import Counter

import typer

from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Group, gather
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from local.standin import Quirks


def costs(seed: int, *, players: int = 5, experienced: bool = False) -> Counter[str]:
    """The totals of one game at the default settings, from its first board to its ending."""

    async def play() -> Counter[str]:
        cloud = Cloud(random.Random(seed), MemoryStore(), Quirks(rate_limit=True))
        group = Group(cloud, *gather(cloud, NAMES[:players]))
        if experienced:
            await group.skip_lessons()
        await group.play()
        await asyncio.sleep(60)
        began = next(save.at for save in group.saves if save.table.state)
        total = Counter(rounds=group.table.begun().round, taps=len(group.sent_taps))
        total["seconds"] = round(group.table.ended_at - began)
        for call in cloud.api.calls:
            if call.time >= began and call.method.startswith(("send", "edit", "delete")):
                kind = next(verb for verb in ("send", "edit", "delete") if call.method.startswith(verb))
                total.update(
                    ["calls", f"{'hand' if 'receiver_user_id' in str(call.params) else 'public'} {kind}"]
                )
        return total

    return simulate(play())


def main(games: int = 6, first_seed: int = 100, experienced: bool = False) -> None:
    """Without `experienced`, it is everyone's first game, with its lessons."""
    seeds = range(first_seed, first_seed + games)
    total = sum((costs(seed, experienced=experienced) for seed in seeds), Counter[str]())
    rounds = total.pop("rounds")
    print(
        f"{rounds} rounds; in each:",
        ", ".join(f"{name} {n / rounds:.1f}" for name, n in sorted(total.items())),
    )


if __name__ == "__main__":
    typer.run(main)
