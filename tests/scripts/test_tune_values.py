import pytest

from game import Edition
from game.ai.values import tuned
from game.ai.values.weights import estimated_values
from scripts.generate import tune_values


@pytest.mark.slow
def test_tuning_repeats_from_its_seeds_and_moves_the_values():
    first, second = (tune_values.tune(Edition.VOYAGE, 2, games=6, generations=2, jobs=j) for j in (1, 2))
    assert first == second != estimated_values(1)


def test_values_are_shipped_for_every_table_that_is_tuned():
    for edition in Edition:
        assert set(tuned.shipped()[edition]) == set(tune_values.GAMES)
