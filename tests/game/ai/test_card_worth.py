"""Every card has a worth to the computer, given in one place."""

import re
from pathlib import Path

import game.ai
from game import HUNT_CARDS, SURVIVAL_CARDS, Card
from game.ai.decisions.hunt_worth import HUNT_WORTH
from game.ai.decisions.survival_cards import SURVIVAL_WORTH


def test_every_card_that_is_not_a_copy_has_its_worth():
    assert set(HUNT_WORTH) == {card for card in HUNT_CARDS if not card.rules.copies}
    assert set(SURVIVAL_WORTH) == set(SURVIVAL_CARDS)


def test_a_card_is_named_only_where_its_worth_is_given():
    source = "".join(path.read_text() for path in Path(game.ai.__file__).parent.rglob("*.py"))
    named = [Card[name] for name in re.findall(r"\bCard\.([A-Z_]+)", source)]
    assert sorted(named) == sorted((*HUNT_WORTH, *SURVIVAL_WORTH))
