"""What a panel says of the reveal, and of the moves that the rules made."""

import game
from game import Card, Verb
from tests.game.scenario import BEACH, LAIR, RIVER, Scenario
from tests.handlers.screens.scenes import told


def test_it_says_what_the_reveal_meant():
    table = Scenario(hunted=2).explore(LAIR, BEACH).hunt(LAIR)
    assert "You were caught at ①Lair. You lost 2 Will." in told(table, 1)
    assert "No token is on your place." in told(table, 2)
    table.finish_round()
    assert "Last round: You caught 🦊Ann." in told(table, 0)
    assert "Last round: You were not caught." in told(table, 2)


def test_a_forced_give_up_is_explained_to_its_player():
    table = Scenario().seat(1, discards=game.PLACES[:5], will=1)
    assert "had to Give Up" in told(table, 1)
    assert "had to Give Up" not in told(table, 2)
    assert "had to Give Up" not in told(Scenario().seat(1, will=1).do(1, Verb.GIVE_UP), 1)


def test_a_forced_move_of_the_last_round_joins_that_rounds_line():
    table = Scenario().board(rescue_left=6).seat(1, discards=game.PLACES[2:5])
    shown = told(table.explore(LAIR, BEACH).hunt(RIVER, artemia=LAIR).finish_round(), 1)
    assert "Last round: 🪐 struck you at ①Lair. You had to discard every Place card" in shown


def test_scream_and_toxin_say_when_they_left_no_choice():
    def hit_by(card, table):
        return told(table.give(0, card).explore(LAIR, BEACH).play(card).hunt(RIVER, target=LAIR), 1)

    assert "could not discard 2" in hit_by(Card.SCREAM, Scenario().seat(1, discards=game.PLACES[2:5]))
    assert "was your only one" in hit_by(Card.TOXIN, Scenario().give(1, Card.ADRENALINE))


def test_taking_back_every_discard_is_explained_only_in_that_exploration():
    table = Scenario(hunted=1).seat(1, discards=LAIR).do(1, Verb.RESIST)
    assert "took back all" in told(table, 1)
    assert "took back all" not in told(table.explore(BEACH).hunt(RIVER), 1)
    assert "took back all" not in told(table.finish_round(), 1)
