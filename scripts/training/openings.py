"""Measures how far the model's judgement of a new game is from what `hard` achieves, and stores the gap.

Training plays a quicker, rougher player than `hard`. The small difference in each round adds up over a whole
game, which matters to the lobby's offer of a head start and to the ratings.
"""

from functools import partial
from hashlib import sha256
from itertools import product
from pathlib import Path
from statistics import mean

import msgspec
import typer
from msgspec.structs import replace

from game import MAX_PLAYERS, MIN_PLAYERS, Edition, Options, Team
from game.ai.model import network
from game.ai.model.network import log_odds_of, table_name, trained
from game.ai.model.situation import opening
from handlers.table.people.fairness import fairest_start, offer
from local.arena.games import first_wins, fixtures
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of
from scripts.training.train import code_digest, write


def gap(options: Options, games: int, results: Path) -> float:
    """In log-odds that the Hunted win."""
    deals = fixtures("train/balance", games, (options.players,), (options.edition,), (Team.HUNTED,))
    tables = [replace(deal, head_start=options.head_start) for deal in deals]
    won = results_of(tables, partial(first_wins, POLICIES["hard"], POLICIES["hard"]), results)
    return log_odds_of(mean(won)) - log_odds_of(trained().chance(opening(options)))


def measure(options: Options, games: int, results: Path) -> None:
    """Put this table's gaps into the loaded weights, starting with the head start that seems fairest.

    A gap can change what the lobby offers. That start is then measured too, until the offer is a known one.
    """
    gaps = trained().weights.opening_gaps[table_name(options)] = {}
    start = fairest_start(options)
    while start not in gaps:
        gaps[start] = round(gap(replace(options, head_start=start), games, results), 3)
        start = offered.head_start if (offered := offer(options)) else 0


def main(folder: Path = Path(".training"), games: int = 640) -> None:
    """`games` is for each measurement. A run that is started again goes on from the folder."""
    folder.mkdir(exist_ok=True)
    digest = sha256(msgspec.json.encode(replace(trained().weights, opening_gaps={}))).hexdigest()[:8]
    results = folder / f"openings-{digest}-{code_digest()}.jsonl"
    for table in product(range(MIN_PLAYERS, MAX_PLAYERS + 1), Edition):
        measure(Options(*table), games, results)
    write(trained().weights, network.FILE)


if __name__ == "__main__":
    typer.run(main)
