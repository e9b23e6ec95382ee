import pytest

from local.arena.learner import Learner, Observation


def test_the_learner_learns_frequencies_by_situation():
    sunny, rainy = [["1 sun"], ["2 sun"]], [["1 rain"], ["2 rain"]]
    learner = Learner(
        [Observation(sunny, 0)] * 240 + [Observation(sunny, 1)] * 60 + [Observation(rainy, 1)] * 100
    )
    assert learner.chances(sunny)[0] == pytest.approx(0.8, abs=0.05)
    assert learner.chances(rainy)[1] > 0.95
