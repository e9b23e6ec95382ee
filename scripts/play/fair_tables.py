"""The Creature's share between `hard` players, with the head start that the lobby offers them."""

from functools import partial
from pathlib import Path

import typer
from msgspec.structs import replace

from game import MAX_PLAYERS, MIN_PLAYERS, Edition, Options, Team
from game.ai.chances import opening_chance
from handlers.table.people.fairness import offer
from local.arena.games import first_wins, fixtures
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of, with_interval


def main(results: Path, games: int = 800, seed: int = 9500001, editions: list[Edition] | None = None) -> None:
    """`games` is for each size and edition."""
    for edition in editions or Edition:
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            options = Options(players, edition)
            start = offered.head_start if (offered := offer(options)) else 0
            said = (opening_chance(replace(options, head_start=one), Team.CREATURE) for one in (0, start))
            deals = fixtures(f"arena/{seed}", games, (players,), (edition,), (Team.CREATURE,))
            tables = [replace(deal, head_start=start) for deal in deals]
            won = results_of(tables, partial(first_wins, POLICIES["hard"], POLICIES["hard"]), results)
            chances = "the lobby says {:.0%} without it and {:.0%} with it".format(*said)
            print(
                f"{edition}, {players}: head start {start:+}, {chances}; won {with_interval(won)}", flush=True
            )


if __name__ == "__main__":
    typer.run(main)
