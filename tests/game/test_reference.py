"""The engine's reference page is complete, and its examples are true."""

import doctest
import re
from pathlib import Path

import game
import game.ai

PAGE = Path(__file__).parents[2] / "docs/engine.md"


def test_the_examples_run_as_shown():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_every_public_name_is_described():
    described = set(re.findall(r"`(\w+)[`(]", PAGE.read_text(encoding="utf-8")))
    assert {*game.__all__, *game.ai.__all__} - described == set()
