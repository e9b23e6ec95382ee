"""Every card has its wording, and a rule test that notices if it does nothing."""

import inspect

import pytest
from msgspec.structs import replace

import game
from game import Card
from game.cards.modifiers import NO_MODIFIERS, in_force
from game.cards.names import DECLARATIONS
from handlers.screens import words
from tests.game.cards import test_hunt_cards, test_survival_cards
from tests.game.scenario import LAIR, RIVER, Scenario

RULE_TESTS = vars(test_hunt_cards) | vars(test_survival_cards)


def blank(rules):
    """The same card, with its phase and its token, but without any effect."""
    return replace(
        rules,
        covers=1,
        play=None,
        lasting=NO_MODIFIERS,
        personal=NO_MODIFIERS,
        under_target=None,
        borrows=rules.borrows and (lambda *_: []),
        copies=rules.copies and (lambda _: None),
    )


def notices_a_blank(test, card):
    """Whether the test, which must pass as things are, fails once the card does nothing."""
    test()
    rules = card.rules
    try:
        DECLARATIONS[card] = blank(rules)
        in_force.cache_clear()
        test()
    except Exception:
        return True
    finally:
        DECLARATIONS[card] = rules
        in_force.cache_clear()
    return False


@pytest.mark.parametrize("card", Card)
def test_a_rule_test_plays_the_card(card):
    tests = [
        test
        for name, test in RULE_TESTS.items()
        if name.startswith(f"test_{card}_") and not inspect.signature(test).parameters
    ]
    assert any(notices_a_blank(test, card) for test in tests)


def test_a_test_that_is_empty_or_checks_nothing_does_not_count():
    def checks_nothing():
        table = Scenario(1).give(game.CREATURE, Card.FIERCENESS).explore(RIVER)
        table.play(Card.FIERCENESS).hunt(LAIR).finish_round()

    assert not notices_a_blank(lambda: None, Card.FIERCENESS)
    assert not notices_a_blank(checks_nothing, Card.FIERCENESS)


def test_every_card_has_wording_of_its_own():
    for wording in (words.card_name, words.card_effect):
        assert len({wording(str, card) for card in Card} - {""}) == len(Card)
