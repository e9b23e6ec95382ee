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
from game.options import MAX_HEAD_START
from local.arena.games import first_wins, fixtures
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of
from scripts.training.train import code_digest, write


def _judged(options: Options) -> float:
    return log_odds_of(trained().chance(opening(options)))


def gap(options: Options, games: int, results: Path) -> float:
    """In log-odds that the Hunted win. It is measured with the head start that the model thinks fairest."""
    starts = [replace(options, head_start=start) for start in range(-MAX_HEAD_START, MAX_HEAD_START + 1)]
    even = min(starts, key=lambda one: abs(_judged(one)))
    deals = fixtures("train/balance", games, (even.players,), (even.edition,), (Team.HUNTED,))
    tables = [replace(deal, head_start=even.head_start) for deal in deals]
    won = results_of(tables, partial(first_wins, POLICIES["hard"], POLICIES["hard"]), results)
    return log_odds_of(mean(won)) - _judged(even)


def main(folder: Path = Path(".training"), games: int = 640) -> None:
    """`games` is for each size and edition. A run that is started again goes on from the folder."""
    weights = replace(trained().weights, opening_gaps={})
    folder.mkdir(exist_ok=True)
    digest = sha256(msgspec.json.encode(weights)).hexdigest()[:8]
    results = folder / f"openings-{digest}-{code_digest()}.jsonl"
    tables = [Options(*table) for table in product(range(MIN_PLAYERS, MAX_PLAYERS + 1), Edition)]
    gaps = {table_name(options): round(gap(options, games, results), 3) for options in tables}
    write(replace(weights, opening_gaps=gaps), network.FILE)


if __name__ == "__main__":
    typer.run(main)
