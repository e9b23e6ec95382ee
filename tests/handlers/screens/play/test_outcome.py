"""What a panel says of the reveal, and of the moves that the rules made."""

import game
from game import Card, Verb
from tests.game.scenario import ARTEFACT, BEACH, JUNGLE, LAIR, RIVER, ROVER, Scenario
from tests.handlers.screens.scenes import told


def test_it_says_what_the_reveal_meant():
    table = Scenario(hunted=2).explore(LAIR, BEACH).hunt(LAIR)
    assert "You were caught at ①Lair: ❤️−2 (extra for Lair), 🌀+1." in told(table, 1)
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
    assert (
        "Last round: 🪐 struck you at ①Lair: discarded ②Jungle. You had to discard every Place card" in shown
    )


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


def test_each_loss_stands_beside_its_own_cause():
    table = Scenario().give(0, Card.ASCENDANCY).explore(LAIR, BEACH).play(Card.ASCENDANCY)
    table.do(0, Verb.NAME, target=1).pick(1, JUNGLE, RIVER).hunt(LAIR)
    assert (
        "Ascendancy made you discard ④Beach, ⑤Rover. 👾 You were caught at ①Lair: ❤️−2 (extra for Lair)"
        in told(table, 1)
    )


def test_scream_and_toxin_say_what_they_took():
    def hit_by(card, table):
        return table.give(0, card).explore(LAIR, BEACH).play(card).hunt(RIVER, target=LAIR)

    assert "Scream hit you at ①Lair: ❤️−1." in told(hit_by(Card.SCREAM, Scenario()).do(1, Verb.LOSE_WILL), 1)
    poisoned = hit_by(Card.TOXIN, Scenario().give(1, Card.ADRENALINE))
    assert "Toxin hit you at ①Lair: threw away Adrenaline." in told(poisoned, 1)


def test_a_moved_player_is_told_who_moved_them_from_where_and_with_what():
    def moved(creature):
        table = Scenario().seat(1, owns=ARTEFACT).explore(ARTEFACT, JUNGLE).hunt(creature)
        return told(table.power(1, ARTEFACT, LAIR).move(1, 2, JUNGLE, RIVER), 2)

    assert "🦊Ann's Artefact moved you from ②Jungle to ③River." in moved(BEACH)
    assert "The Creature had you at ②Jungle, but 🦊Ann's Artefact moved you to ③River." in moved(JUNGLE)


def test_a_gain_is_told_with_its_cause():
    table = Scenario(hunted=1).explore(ROVER).hunt(LAIR).power(1, ROVER, ARTEFACT)
    assert "You used the Rover: gained ⑩Artefact." in told(table, 1)


def test_whoever_finds_the_beach_used_is_told_who_used_it():
    table = Scenario().seat(2, discards=LAIR).explore(BEACH, BEACH).hunt(RIVER).power(1, BEACH)
    assert "🦊Ann has already used ④Beach this round." in told(table, 2)


def test_a_token_that_was_dodged_is_no_longer_a_warning():
    table = Scenario().give(1, Card.DODGE).explore(RIVER, BEACH).hunt(RIVER).play(Card.DODGE)
    assert "The Creature had you at ③River, but you used Dodge to slip away." in told(table, 1)
    assert "On your place" not in told(table, 1)
