"""When a lesson is due."""

import game
from game import Verb
from handlers.table.turns.guide import due
from tests.game.scenario import BEACH, LAIR, Scenario


def test_each_side_starts_with_its_goal():
    table = Scenario(hunted=1).give(0, game.Card.STASIS)
    assert due(table.view(1), ()) == ("hunted_goal", "hide")
    assert due(table.view(0), ()) == ("creature_goal",)


def test_a_lesson_waits_until_it_matters():
    table, taught = Scenario(hunted=1), ("hunted_goal", "hide")
    assert due(table.view(1), taught) == ()
    assert due(table.explore(BEACH).hunt(LAIR).view(1), taught) == ("visit",)
    assert due(Scenario(hunted=1).explore(BEACH).hunt(BEACH).view(1), taught) == ("collapsed",)


def test_nothing_is_taught_while_the_player_has_nothing_to_answer():
    table = Scenario(hunted=1).give(0, game.Card.STASIS).do(1, Verb.LAY, BEACH)
    assert due(table.view(1), ()) == ()
