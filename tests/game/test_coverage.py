"""Every place, edition difference and ruling has a test that is named after it."""

import re
from pathlib import Path

import pytest

import game

ROOT = Path(__file__).parents[2]
RULINGS = re.findall(r"^(\d+)\. \*\*", (ROOT / "docs/rulings.md").read_text(encoding="utf-8"), re.M)
SUBJECTS = {
    "places/test_places.py": [place.name.lower() for place in game.Place],
    "test_editions.py": game.EditionRules.__struct_fields__,
    "phases/test_rulings_*.py": [f"r{number}" for number in RULINGS],
}


def source_of(paths):
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("files", SUBJECTS)
def test_nothing_is_without_a_test(files):
    source = source_of(Path(__file__).parent.glob(files))
    assert [name for name in SUBJECTS[files] if not re.search(rf"^def test_{name}_", source, re.M)] == []


def test_every_ruling_that_the_code_cites_is_in_the_reference():
    cited = set(re.findall(r"\brulings? (\d+)", source_of(ROOT.glob("game/**/*.py"))))
    assert cited
    assert cited <= set(RULINGS)


def test_only_the_declarations_name_a_card():
    rules = [path for path in ROOT.glob("game/**/*.py") if "ai" not in path.relative_to(ROOT).parts]
    naming = {path.name for path in rules if re.search(r"\bCard\.[A-Z]", source_of([path]))}
    assert naming == {"hunt.py", "survival.py"}
