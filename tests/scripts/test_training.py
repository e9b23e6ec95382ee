"""Training is repeatable, can be stopped, and its weights mean the same to the players."""

import numpy as np
import pytest

from game import Options, Team
from game.ai.chances import opening_chance
from game.ai.model.network import Model, table_name, trained, untrained
from handlers.table.people.fairness import offer
from scripts.training import fitting, openings, self_play
from scripts.training.train import Generation, train

SMALL = (Generation(3, 1), Generation(3, 2))


@pytest.mark.slow
def test_a_run_that_was_stopped_ends_with_the_weights_of_one_that_was_not(tmp_path):
    whole = train(tmp_path / "whole", 1, SMALL, jobs=1)
    train(tmp_path / "stopped", 1, SMALL[:1], jobs=1)
    (played,) = (tmp_path / "stopped").rglob("games-*")
    saved = played.stat().st_mtime_ns
    assert train(tmp_path / "stopped", 1, SMALL, jobs=1) == whole
    assert played.stat().st_mtime_ns == saved
    assert "--seed 1: 6 games" in whole.made_by


@pytest.mark.slow
def test_the_players_arithmetic_gives_the_chances_that_were_fitted():
    records = [self_play.play(untrained(), True, self_play.any_table(f"test/{n}")) for n in range(4)]
    examples = fitting.Examples(records)
    weights = fitting.fit(examples, untrained().weights, passes=200, seed=1)
    rows = [
        np.array([getattr(weights, group)[name] for name in names], np.float32)
        for group, names in zip(fitting.GROUPS, examples.names, strict=True)
    ]
    rounds = [one for record in records for one in record.rounds]
    samples = [one.opening for one in rounds] + [sample for one in rounds for sample in one.others]
    fitted, before = (
        examples.judge(rows, slice(None))[0],
        [untrained().chance(one.situation) for one in samples],
    )
    assert [Model(weights).chance(one.situation) for one in samples] == pytest.approx(fitted, abs=1e-4)
    targets = examples.targets(rows)
    assert ((fitted - targets) ** 2).mean() < ((before - targets) ** 2).mean()


@pytest.mark.parametrize("players", [2, 7])
def test_the_offered_start_is_one_whose_games_were_counted(players, tmp_path, monkeypatch):
    """In these made-up games, the Hunted win 6 of 8 without a start and 4 of 8 if the Creature has one."""
    options, played = Options(players), []

    def hunted_win(_first, _second, fixture):
        assert fixture.team is Team.HUNTED
        played.append(fixture.head_start)
        return len(played) % 8 < max(1, 6 + 2 * fixture.head_start)

    monkeypatch.setattr(openings, "first_wins", hunted_win)
    monkeypatch.setitem(trained().weights.opening_gaps, table_name(options), {})
    openings.measure(options, 8, tmp_path / "games")
    assert (offer(options).head_start, len(set(played)) > 1) == (-1, True)
    for start in set(played):
        chance = opening_chance(Options(players, head_start=start), Team.HUNTED)
        assert chance == pytest.approx(max(1, 6 + 2 * start) / 8, abs=1e-3)
