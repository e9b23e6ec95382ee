import json

import pytest

from local.arena.command import arena
from local.arena.policies import POLICIES
from tests.support import run_command


def invoke(line):
    return run_command(arena, *line.split(), env={"COLUMNS": "300"})


@pytest.mark.slow
@pytest.mark.parametrize("line", ["learner greedy --as creature", "insider hard-likeliest --as hunted"])
def test_a_learner_beats_an_opponent_that_never_varies(line):
    result = invoke(f"{line} --players 2 --games 10 --study 12 --jobs 1 --json")
    assert json.loads(result.stdout)["overall"]["wins"] >= 8


@pytest.mark.slow
def test_the_hard_creature_punishes_hunted_who_always_take_what_gains_most():
    result = invoke("hard greedy --as creature --players 4 --edition rulebook --games 30 --jobs 1 --json")
    assert json.loads(result.stdout)["overall"]["wins"] >= 24


def test_json_gives_each_side_and_table():
    result = json.loads(invoke("Easy random --games 7 --players 2 --players 3 --jobs 1 --json").stdout)
    assert result["overall"]["games"] == 8
    assert sum(side["wins"] for side in result["sides"].values()) == result["overall"]["wins"]
    assert len(result["tables"]) == 8


def test_every_policy_is_in_the_help():
    shown = invoke("--help").stdout
    assert [name for name in POLICIES if name not in shown] == []


@pytest.mark.parametrize("name", POLICIES)
def test_every_policy_plays(name):
    result = invoke(f"{name} random --games 2 --players 2 --edition rulebook --jobs 1")
    assert "2 players, rulebook" in result.stdout
    assert "95% interval" in result.stdout


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("hard expert", "Choose from random, easy"),
        ("learner insider", "another learner"),
        ("--games 0", "--games"),
        ("--players 8", "--players"),
        ("--edition deluxe", "voyage"),
        ("--as both", "creature"),
        ("--jobs 0", "--jobs"),
    ],
)
def test_bad_arguments_are_explained(line, complaint):
    result = invoke(line)
    assert result.exit_code == 2
    assert complaint in result.output


@pytest.mark.parametrize(("flag", "claims"), [("", True), ("--no-claims", False)])
def test_the_arena_plays_with_claims_unless_told_not_to(flag, claims):
    result = json.loads(invoke(f"easy random --games 1 --players 2 --jobs 1 --json {flag}").stdout)
    assert result["match"]["claims"] is claims
