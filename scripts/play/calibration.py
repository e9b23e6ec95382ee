"""Whether the model's chances come true, in games of `hard` against itself at tables of every kind.

The Hunted's chance is taken at a tenth of the decisions, for the deciding seat and for the public. The rival
is a logistic curve of the two tracks, which has the advantage of being fitted to these very games.
"""

from pathlib import Path
from random import Random

import numpy as np
import typer
from msgspec.structs import replace

import game
from game import Team
from game.ai import winning_chance
from local.arena.games import Fixture, turns
from local.arena.match import Z_95
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of
from scripts.training.self_play import any_table


def positions(fixture: Fixture) -> list[tuple[float, float, int, int, bool]]:
    """For each: the seat's chance, the public's, both tracks, and whether the Hunted won."""
    rng, seen = Random(f"{fixture.deal}/positions"), []
    for turn in turns(fixture, POLICIES["hard"], POLICIES["hard"]):
        if rng.random() < 0.1 and (waiting := game.waiting_for(turn.after)):
            own, public = (game.view(turn.after, seat) for seat in (waiting[0], None))
            chances = winning_chance(own, Team.HUNTED), winning_chance(public, Team.HUNTED)
            seen.append((*chances, public.rescue_left, public.assimilation_left))
    return [(*one, turn.after.winner is Team.HUNTED) for one in seen]


def by_the_tracks(rescue: np.ndarray, assimilation: np.ndarray, won: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    terms = np.stack(
        [f(track) for track in (rescue, assimilation) for f in (np.sqrt, np.log, np.abs)], axis=1
    )
    terms = np.column_stack([terms, np.ones(len(won)), np.sqrt(rescue * assimilation)])
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances: np.ndarray = 1 / (1 + np.exp(-terms @ weights))
        weights += np.linalg.solve(terms.T * (chances * (1 - chances)) @ terms, terms.T @ (won - chances))
    return chances


def mean_by_game(values: np.ndarray, games: np.ndarray, scale: float = 100, digits: int = 1) -> str:
    """With a 95% interval that allows for the positions of one game sharing its result."""
    centre = values.mean()
    margin = Z_95 * np.sqrt((np.bincount(games, values - centre) ** 2).sum()) / len(values)
    return "{:+.{n}f} ({:+.{n}f} to {:+.{n}f})".format(
        *(scale * (centre + k * margin) for k in (0, -1, 1)), n=digits
    )


def main(results: Path, games: int = 2400, seed: int = 9300003) -> None:
    tables = [replace(any_table(f"arena/{seed}/{number}"), claims=True) for number in range(games)]
    found = results_of(tables, positions, results)
    own, public, rescue, assimilation, won = np.array([one for some in found for one in some], float).T
    of_game = np.array([number for number, some in enumerate(found) for _ in some])
    tracks = (by_the_tracks(rescue, assimilation, won) - won) ** 2
    print(f"{len(won):,} positions. The Brier score of the two tracks is {tracks.mean():.4f}.")
    for name, chances in (("A seat", own), ("The public", public)):
        errors = (chances - won) ** 2
        print(f"{name}: {errors.mean():.4f}, which is {mean_by_game(errors - tracks, of_game, 1, 4)}")
        for tenth in range(10):
            inside = np.minimum(9, (10 * chances).astype(int)) == tenth
            off = mean_by_game((won - chances)[inside], of_game[inside])
            print(f"  {10 * tenth}% to {10 * tenth + 10}%: {inside.sum():,} positions, won less said {off}")


if __name__ == "__main__":
    typer.run(main)
