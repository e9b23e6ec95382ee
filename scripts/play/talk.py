"""What listening gains or costs the `hard` Creature: each deal is played with it and with a deaf one."""

from functools import partial
from pathlib import Path

import typer

from game import Edition, Team
from local.arena.games import first_wins, fixtures
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of, with_interval

Pairing = tuple[str, str]
"""The Creature's policy, and that of the Hunted."""

SILENCE: Pairing = ("hard-deaf", "hard-deaf")
CONTROLS: dict[str, Pairing] = {
    # These Hunted move as they would in silence, so a deaf Creature plays the same game against them all.
    **dict.fromkeys(("truthful", "liar", "sly", "turncoat", "convert"), SILENCE),
    **{name: ("hard-deaf", name) for name in ("babbler", "schemer", "sleeper", "mole")},
    # Here the question is what the Hunted gain, by their own claims or by following a leader.
    **dict.fromkeys(("hard", "follow-first", "follow-in-turn"), SILENCE),
}
"""For each kind of Hunted, the game with which the `hard` Creature's game against them is compared."""


def main(
    results: Path, deals: int = 450, players: int = 4, seed: int = 9300002, kinds: list[str] | None = None
) -> None:
    games = fixtures(f"arena/{seed}", deals, (players,), tuple(Edition), (Team.CREATURE,))
    for name in kinds or CONTROLS:
        wins, others = (
            results_of(games, partial(first_wins, POLICIES[a], POLICIES[b]), results, f"{a} {b}")
            for a, b in (("hard", name), CONTROLS[name])
        )
        gain = with_interval([a - b for a, b in zip(wins, others, strict=True)], "+")
        print(f"{name}: {with_interval(wins)}, against {with_interval(others)}: {gain}", flush=True)


if __name__ == "__main__":
    typer.run(main)
