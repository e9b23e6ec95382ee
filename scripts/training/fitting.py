"""Fits the weights to recorded games by temporal differences, with NumPy.

A situation's target is the judgement of the next round's opening, blended with the judgements after that and
finally with the result. Each round's correction is added, so the model learns the chances of players who
take their best move, and learns them from fewer games.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.ai.model import features
from game.ai.model.features import Fact
from game.ai.model.network import COLUMNS, Weights
from game.ai.model.situation import Inventory, Situation
from scripts.training.self_play import Record

GROUPS = ("table", "moment", "possessions")
STARTS = (1.0, 1.0, 0.0)
"""What each group's sum is before any row is added."""
TRACE = 0.3
"""The share of a target that comes from beyond the next round."""
BATCH = 2048
RATES = (0.01, 0.01, 0.002)
DECAY = (40.0, 40.0, 50.0)
"""How firmly each group's weights are drawn to zero, against the evidence of one round."""
REFINEMENT = 8
"""How many times as firmly that is done for a fact that only refines others."""

Floats = NDArray[np.float32]


class Examples:
    """Recorded games as arrays. Each row is a situation, and each column counts one fact."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.names: tuple[dict[str, int], ...] = ({}, {}, {})
        """For each group, the column of each fact."""
        rounds = [(record, at) for record in records for at in range(len(record.rounds))]
        # The openings come first, so that a round and its opening have the same index.
        samples = [(record.rounds[at].opening, index) for index, (record, at) in enumerate(rounds)]
        samples += [
            (sample, index)
            for index, (record, at) in enumerate(rounds)
            for sample in record.rounds[at].others
        ]
        self.round_of = np.array([index for _, index in samples])
        self.rounds_left = np.array([len(record.rounds) - at - 1 for record, at in rounds])
        self.result = np.array([record.hunted_won for record, _ in rounds], np.float32)
        self.correction = np.array([sample.correction for sample, _ in samples], np.float32)
        self.lead = np.array([features.lead(sample.situation) for sample, _ in samples], np.float32)
        self.step = np.array([features.log_odds_of_a_step(one.situation) for one, _ in samples], np.float32)
        self.counts = self._count([sample.situation for sample, _ in samples])

    def _count(self, situations: Sequence[Situation]) -> list[NDArray[np.uint8]]:
        @cache
        def column(group: int, fact: Fact) -> int:
            return self.names[group].setdefault(features.name_of(fact), len(self.names[group]))

        @cache
        def of_hunted(one: Inventory) -> list[int]:
            return [column(2, fact) for fact in features.of_hunted(one)]

        @cache
        def of_board(board: Situation) -> list[list[int]]:
            facts = features.of_table(board.options), features.of_moment(board), features.of_board(board)
            return [[column(group, fact) for fact in some] for group, some in enumerate(facts)]

        listed: tuple[list[list[int]], ...] = ([], [], [])
        for situation in situations:
            table, moment, board = of_board(replace(situation, hunted=()))
            held = board + [column(2, fact) for fact in features.of_team(situation)]
            for one in situation.hunted:
                held += of_hunted(one)
            for rows, row in zip(listed, (table, moment, held), strict=True):
                rows.append(row)
        counts = [np.zeros((len(situations), len(names)), np.uint8) for names in self.names]
        for matrix, rows in zip(counts, listed, strict=True):
            for index, row in enumerate(rows):
                matrix[index] = np.bincount(row, minlength=matrix.shape[1])
        return counts

    def judge(
        self, weights: Sequence[Floats], rows: NDArray[np.intp] | slice
    ) -> tuple[Floats, list[Floats], list[Floats]]:
        """The chances of these rows, with the counts and the sums of each group."""
        counts = [matrix[rows].astype(np.float32) for matrix in self.counts]
        sums = [start + some @ own for start, some, own in zip(STARTS, counts, weights, strict=True)]
        log_odds = self.step[rows] * (self.lead[rows] + (sums[0] * sums[1] * sums[2]).sum(axis=1))
        return 1 / (1 + np.exp(-np.clip(log_odds, -20, 20))), counts, sums

    def targets(self, weights: Sequence[Floats]) -> Floats:
        count = len(self.result)
        parts = [slice(at, min(count, at + BATCH)) for at in range(0, count, BATCH)]
        judged = np.concatenate([self.judge(weights, part)[0] for part in parts])
        after = self.result.copy()
        for left in range(1, self.rounds_left.max() + 1):
            following = np.flatnonzero(self.rounds_left == left) + 1
            beyond = after[following] + self.correction[following]
            after[following - 1] = (1 - TRACE) * judged[following] + TRACE * beyond
        targets: Floats = after[self.round_of] + self.correction
        return targets


def fit(examples: Examples, earlier: Weights, passes: int, seed: int) -> Weights:
    """Goes on from the earlier weights with Adam, at a rate that falls to nothing."""
    rng = np.random.default_rng(seed)
    weights = []
    for group, names, start in zip(GROUPS, examples.names, STARTS, strict=True):
        known = getattr(earlier, group)
        # Columns that began alike would stay alike, so a new fact of the table or the moment begins unevenly.
        fresh = rng.normal(0, 0.1 * start, (len(names), COLUMNS))
        weights.append(np.array([known.get(name, fresh[at]) for name, at in names.items()], np.float32))
    means, squares = ([np.zeros_like(own) for own in weights] for _ in range(2))
    decays = [
        np.array([[decay * (REFINEMENT if "with" in name.split() else 1)] for name in names], np.float32)
        / len(examples.result)
        for decay, names in zip(DECAY, examples.names, strict=True)
    ]
    size = len(examples.lead)
    step, steps = 0, passes * (size // BATCH + 1)
    for _ in range(passes):
        targets = examples.targets(weights)
        for rows in np.array_split(rng.permutation(size), size // BATCH + 1):
            chances, counts, sums = examples.judge(weights, rows)
            errors = ((chances - targets[rows]) * examples.step[rows] / len(rows))[:, None]
            step += 1
            rate = min(step / 50, 1 - step / steps)
            for at, own in enumerate(weights):
                slope = counts[at].T @ (errors * sums[at - 1] * sums[at - 2]) + decays[at] * own
                means[at] += 0.1 * (slope - means[at])
                squares[at] += 0.01 * (slope * slope - squares[at])
                own -= rate * RATES[at] * means[at] / (np.sqrt(squares[at] / (1 - 0.99**step)) + 1e-8)
    table, moment, possessions = [
        {name: tuple(round(float(x), 5) for x in own[at]) for name, at in sorted(names.items())}
        for own, names in zip(weights, examples.names, strict=True)
    ]
    return Weights("", table, moment, possessions)
