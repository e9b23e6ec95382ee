"""A level of today against the same level of an earlier commit, which plays in a process of its own.

That process follows each game in its own engine, move by move. Each deal is played three times without
claims: with today's player as the Creature, as the Hunted, and not at all.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer
from msgspec.structs import replace

from game import Action, Edition, Team, View
from game.ai import Claim
from game.state import filled
from local.arena.games import Fixture, Policy, fixtures, seed_of, turns
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of, with_interval

PLAYER = """
import gc, json, random, sys, game, game.ai
gc.set_threshold(100_000)
for line in sys.stdin:
    deal, moves, seat, level, dice = json.loads(line)
    if deal:
        state = game.new_game(deal[0], seed=deal[1], edition=deal[2])
    for mover, code in moves:
        state, _ = game.reduce(state, next(a for a in game.legal_actions(state, mover) if a.code == code))
    print(game.ai.choose(game.view(state, seat), level, random.Random(dice)).code, flush=True)
"""


def creature_wins(earlier: "subprocess.Popen[str]", level: str, today: Team | None, fixture: Fixture) -> bool:
    deal: tuple[int, int, str] | None = (fixture.players, seed_of(fixture), fixture.edition)
    untold: list[tuple[int, str]] = []

    def move(view: View, rng: Random, claims: Sequence[Claim]) -> Action:
        nonlocal deal
        print(json.dumps([deal, untold, view.seat, level, rng.random()]), file=earlier.stdin, flush=True)
        deal = None
        untold.clear()
        code = filled(earlier.stdout).readline().strip()
        return next(action for action in filled(view.prompt).options if action.code == code)

    creature, hunted = (POLICIES[level] if today is team else Policy(move) for team in Team)
    for turn in turns(replace(fixture, claims=False), creature, hunted):
        untold.append((turn.action.seat, turn.action.code))
    return turn.after.winner is Team.CREATURE


def main(
    results: Path,
    commit: str = "4380815",
    level: str = "hard",
    deals: int = 600,
    seed: int = 9300001,
    players: list[int] | None = None,
) -> None:
    """`deals` is for each number of players."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "game"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        command = [sys.executable, "-c", PLAYER]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as earlier:
            shares = []
            for count in players or (2, 4, 7):
                games = fixtures(f"arena/{seed}", deals, (count,), tuple(Edition), (Team.CREATURE,))
                before, hunting, hiding = (
                    results_of(
                        games, partial(creature_wins, earlier, level, team), results, f"{level} {team}"
                    )
                    for team in (None, *Team)
                )
                for team, now, then in (
                    (Team.CREATURE, hunting, before),
                    (Team.HUNTED, [not won for won in hiding], [not won for won in before]),
                ):
                    gain = with_interval([a - b for a, b in zip(now, then, strict=True)], "+")
                    print(f"{count}, {team}: {with_interval(now)}, against {with_interval(then)}: {gain}")
                shares += [(a + (not b)) / 2 for a, b in zip(hunting, hiding, strict=True)]
    print(f"Overall: {with_interval(shares)}")


if __name__ == "__main__":
    typer.run(main)
