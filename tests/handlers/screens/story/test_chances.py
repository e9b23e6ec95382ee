"""The chances that the ending shows, and their turning point."""

import pytest

from game import Team
from game.ai import chances as model
from handlers.i18n.translator import Translator
from handlers.screens.story import chances
from handlers.screens.story.chances import Swing


def test_only_the_end_is_shown_as_certain(monkeypatch):
    monkeypatch.setattr(model, "chances_by_round", lambda view, team: (0.456, 0.001, 0.999, 1, 1))
    assert chances.of_game(None) == (46, 1, 99, 99, 100)


@pytest.mark.parametrize(
    ("odds", "point"),
    [
        ((50, 45, 80, 90, 100), Swing(2, Team.HUNTED, 45, 80)),
        ((70, 20, 50, 80, 100), Swing(1, Team.CREATURE, 30, 80)),
        ((50, 25, 0), Swing(2, Team.CREATURE, 75, 100)),
        ((99, 99, 100), Swing(2, Team.HUNTED, 99, 100)),
    ],
)
def test_the_turning_point_is_the_largest_swing_to_either_side_and_the_latest_of_equals(odds, point):
    assert chances.turning_point(odds) == point


def test_a_swing_in_the_last_round_is_told_as_the_win():
    line = chances.turning_line(Translator("en"), Swing(9, Team.CREATURE, 35, 100))
    assert line.endswith("round 9, when the Creature won the game from a chance of 35%.")
