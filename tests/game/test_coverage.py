"""Every place, card, edition difference and ruling has a test that is named after it."""

import re
from pathlib import Path

import pytest

import game

SUBJECTS = {
    "test_places.py": [place.name.lower() for place in game.Place],
    "test_hunt_cards.py": game.HUNT_CARDS,
    "test_survival_cards.py": game.SURVIVAL_CARDS,
    "test_editions.py": game.EditionRules.__struct_fields__,
    "test_rulings_*.py": [f"r{number}" for number in range(1, 31)],
}


@pytest.mark.parametrize("files", SUBJECTS)
def test_nothing_is_without_a_test(files):
    source = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob(files))
    assert [name for name in SUBJECTS[files] if not re.search(rf"^def test_{name}_", source, re.M)] == []
