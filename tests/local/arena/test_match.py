import pytest

from local.arena.match import Match, run, score


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy"), ("easy", "random")])
def test_the_levels_keep_their_order(better, worse):
    assert run(Match(better, worse, games=60, players=(2, 4)), jobs=1).overall.rate > 0.55


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_number_of_cores():
    match = Match("normal", "easy", games=24, players=(2, 3))
    assert run(match, jobs=1) == run(match, jobs=3)


@pytest.mark.parametrize(("wins", "low", "high"), [(0, 0.0, 0.037), (50, 0.4038, 0.5962), (100, 0.963, 1.0)])
def test_wilsons_interval(wins, low, high):
    result = score([True] * wins + [False] * (100 - wins))
    assert (result.low, result.high) == (low, high)
