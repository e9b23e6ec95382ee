import pytest

from scripts.play.round_cost import costs


@pytest.mark.slow
def test_a_round_of_five_who_open_their_hands_keeps_to_its_calls():
    total = costs(0, experienced=True) + costs(1, experienced=True)
    assert total["hand send"] >= 4.5 * total["rounds"]
    assert total["calls"] <= 37 * total["rounds"]
