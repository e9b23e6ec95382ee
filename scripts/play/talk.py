"""What listening gains or costs the `hard` Creature: each deal is played with it and with a deaf one.

Each deal's results are added to a file as they come, and a run that is started again goes on from there.
"""

import json
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

import typer

from game import Edition, Team
from local.arena.games import first_wins, fixtures
from local.arena.match import Z_95
from local.arena.policies import POLICIES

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


def main(results: Path, deals: int = 450, players: int = 4, seed: int = 9200001) -> None:
    pairings = sorted({*CONTROLS.values(), *(("hard", name) for name in CONTROLS)})
    results.touch()
    done = {row["deal"]: row for row in map(json.loads, results.read_text().splitlines())}
    games = fixtures(f"arena/{seed}", deals, (players,), tuple(Edition), (Team.CREATURE,))
    for fixture in games:
        if fixture.deal not in done:
            won = {f"{a} {b}": first_wins(POLICIES[a], POLICIES[b], fixture) for a, b in pairings}
            done[fixture.deal] = {"deal": fixture.deal, **won}
            with results.open("a") as file:
                print(json.dumps(done[fixture.deal]), file=file)
    for name, control in CONTROLS.items():
        wins, others = (
            [100 * done[fixture.deal][" ".join(pairing)] for fixture in games]
            for pairing in (("hard", name), control)
        )
        gains = [a - b for a, b in zip(wins, others, strict=True)]
        gain, margin = mean(gains), Z_95 * stdev(gains) / sqrt(len(gains))
        print(f"{name}: {mean(wins):.1f}% against {mean(others):.1f}%,", end=" ")
        print(f"{gain:+.1f} points ({gain - margin:+.1f} to {gain + margin:+.1f})")


if __name__ == "__main__":
    typer.run(main)
