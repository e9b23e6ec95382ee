"""Measure how long `hard` takes over a decision, in seeded games against itself at 2 to 7 players.

Usage: python scripts/speed/ai_speed.py [GAMES]

Every decision starts with empty caches, as in a Lambda that has not seen the game. The Hunted always lie,
so the game stays long and the Creature has every round's claims to go over. Times are
process CPU time, so other work on the machine does not count.
"""

import sys
import time
from collections.abc import Sequence
from random import Random
from statistics import quantiles

from msgspec.structs import replace

import game.ai
from game import Action, Edition, Team, View
from game.ai import Claim
from local.arena.games import Policy, first_wins, fixtures
from local.arena.policies import POLICIES


def forget() -> None:
    """Empty the caches that belong to a game. One without a size holds what is loaded once: the model."""
    for name, module in sys.modules.items():
        for member in vars(module).values() if name.startswith("game.ai") else ():
            if hasattr(member, "cache_parameters") and member.cache_parameters()["maxsize"]:
                member.cache_clear()


def main() -> None:
    times = []

    def timed(view: View, rng: Random, claims: Sequence[Claim]) -> Action:
        forget()
        began = time.process_time()
        action = game.ai.choose(view, "hard", rng, claims)
        times.append(1000 * (time.process_time() - began))
        return action

    games = int(sys.argv[1]) if len(sys.argv) > 1 else 60
    for fixture in fixtures("speed", games, range(2, 8), tuple(Edition), (Team.CREATURE,)):
        first_wins(Policy(timed), replace(POLICIES["liar"], move=timed), fixture)
    cuts = quantiles(times, n=100)
    print(f"{len(times):,} decisions: median {cuts[49]:.2f} ms, 99th percentile {cuts[98]:.1f} ms,", end=" ")
    print(f"longest {max(times):.1f} ms")


if __name__ == "__main__":
    main()
