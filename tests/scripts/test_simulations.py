"""The scripts behind the docs' figures still play their games to the end."""

import pytest

from scripts.play.days import days
from scripts.play.waits import waits_a_round

pytestmark = pytest.mark.slow


def test_choosing_ahead_shortens_the_reckoning():
    in_turn, ahead = (
        sum(waits_a_round(7, seed, ahead=ahead)[1] for seed in range(3)) for ahead in (False, True)
    )
    assert 0 < ahead < in_turn


@pytest.mark.parametrize("passes", [False, True])
def test_alerts_shorten_a_slow_game(passes):
    ignored, answered = (
        sum(days(seed, alerts=alerts, passes=passes)[0] for seed in range(3)) for alerts in (False, True)
    )
    assert 0 < answered < ignored
