"""The model's arithmetic, in plain Python. `scripts/training/` finds the weights.

Each fact has a short row of weights. The rows are added up in three groups: the table, the moment, and what
the players have. The three sums are multiplied column by column, and the products added to the lead on the
tracks, which is then turned into log-odds. So everything that a player has adds its own worth in steps of
Assimilation, and the table and the moment decide how much that is.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import exp, log
from operator import mul
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.ai.model import features
from game.ai.model.features import Fact
from game.ai.model.situation import Inventory, Situation
from game.options import Options

FILE = Path(__file__).with_name("weights.json")
COLUMNS = 8

Row = Sequence[float]


class Weights(msgspec.Struct, frozen=True):
    """Each group has a row for the name of each fact. Without any, the model goes by the tracks alone."""

    made_by: str = ""
    table: dict[str, tuple[float, ...]] = {}
    moment: dict[str, tuple[float, ...]] = {}
    possessions: dict[str, tuple[float, ...]] = {}
    opening_gaps: dict[str, dict[int, float]] = {}
    """What games between `hard` players add to the Hunted's log-odds, by `table_name` and head start."""


class _Group(dict[Fact, Row]):
    """The rows of one group, each looked up by name when it is first needed."""

    def __init__(self, rows: dict[str, tuple[float, ...]], start: float) -> None:
        self.rows, self.start = rows, (start,) * COLUMNS

    def __missing__(self, fact: Fact) -> Row:
        row = self[fact] = self.rows.get(features.name_of(fact), (0.0,) * COLUMNS)
        return row

    def total(self, facts: Iterable[Fact]) -> Row:
        return list(map(sum, zip(self.start, *map(self.__getitem__, facts), strict=True)))


def dot(one: Row, other: Row) -> float:
    total: float = sum(map(mul, one, other))
    return total


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def log_odds_of(chance: float) -> float:
    return log(chance / (1 - chance))


def table_name(options: Options) -> str:
    return f"{options.edition} {options.players}"


class Model:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._table, self._moment = _Group(weights.table, 1.0), _Group(weights.moment, 1.0)
        self._possessions = _Group(weights.possessions, 0.0)

    def chance(self, situation: Situation) -> float:
        """That the Hunted win."""
        rates, log_odds = board_terms(self, replace(situation, hunted=()))
        for one in situation.hunted:
            log_odds += dot(rates, hunted_row(self, one))
        if team := features.of_team(situation):
            log_odds += dot(rates, self._possessions.total(team))
        return logistic(log_odds)


@lru_cache(maxsize=2048)
def board_terms(model: Model, board: Situation) -> tuple[Row, float]:
    """For a situation without its Hunted: what each column of theirs counts for, and the log-odds so far."""
    table, moment = (
        model._table.total(features.of_table(board.options)),
        model._moment.total(features.of_moment(board)),
    )
    step = features.log_odds_of_a_step(board)
    rates = [step * one * other for one, other in zip(table, moment, strict=True)]
    return rates, step * features.lead(board) + dot(rates, model._possessions.total(features.of_board(board)))


@lru_cache(maxsize=8192)
def hunted_row(model: Model, one: Inventory) -> Row:
    return model._possessions.total(features.of_hunted(one))


@cache
def trained() -> Model:
    return Model(msgspec.json.decode(FILE.read_bytes(), type=Weights))


@cache
def untrained() -> Model:
    return Model(Weights())
