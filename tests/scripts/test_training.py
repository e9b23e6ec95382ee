"""Training is repeatable, can be stopped, and its weights mean the same to the players."""

import numpy as np
import pytest

from game import Options, Team
from game.ai.chances import opening_chance
from game.ai.model.network import Model, table_name, trained, untrained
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
def test_the_measured_gap_makes_the_opening_chance_what_the_games_showed(players, tmp_path, monkeypatch):
    played = []

    def hunted_win_one_in_four(_first, _second, fixture):
        assert fixture.team is Team.HUNTED
        played.append(fixture)
        return len(played) % 4 == 0

    monkeypatch.setattr(openings, "first_wins", hunted_win_one_in_four)
    gap = openings.gap(Options(players), 8, tmp_path / "games")
    monkeypatch.setitem(trained().weights.opening_gaps, table_name(Options(players)), gap)
    (start,) = {fixture.head_start for fixture in played}
    assert opening_chance(Options(players, head_start=start), Team.CREATURE) == pytest.approx(0.75)
