import json
from itertools import pairwise

import pytest
import typer
from typer.testing import CliRunner

from game import Edition, Team, Verb
from game.ai.values import tuned
from game.ai.values.weights import estimated_values
from local.arena.command import arena
from local.arena.games import fixtures, turns
from local.arena.learner import Learner, Observation
from local.arena.match import Match, run, score
from local.arena.policies import POLICIES
from scripts.generate import tune_values
from scripts.generate.balance_chart import chart


def invoke(line):
    app = typer.Typer()
    app.command()(arena)
    return CliRunner().invoke(app, line.split(), env={"COLUMNS": "300"})


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy"), ("easy", "random")])
def test_the_levels_keep_their_order(better, worse):
    assert run(Match(better, worse, games=60, players=(2, 4)), jobs=1).overall.rate > 0.55


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_number_of_cores():
    match = Match("normal", "easy", games=24, players=(2, 3))
    assert run(match, jobs=1) == run(match, jobs=3)


def test_every_kind_of_table_gets_as_many_games_and_each_deal_is_played_from_both_sides():
    games = fixtures("any", 2000, (2, 4, 7), tuple(Edition), tuple(Team))
    assert len(set(games)) == 2004
    assert len({game.deal for game in games}) == 1002


@pytest.mark.parametrize(("wins", "low", "high"), [(0, 0.0, 0.037), (50, 0.4038, 0.5962), (100, 0.963, 1.0)])
def test_wilsons_interval(wins, low, high):
    result = score([True] * wins + [False] * (100 - wins))
    assert (result.low, result.high) == (low, high)


def test_the_learner_learns_frequencies_by_situation():
    sunny, rainy = [["1 sun"], ["2 sun"]], [["1 rain"], ["2 rain"]]
    learner = Learner(
        [Observation(sunny, 0)] * 240 + [Observation(sunny, 1)] * 60 + [Observation(rainy, 1)] * 100
    )
    assert learner.chances(sunny)[0] == pytest.approx(0.8, abs=0.05)
    assert learner.chances(rainy)[1] > 0.95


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


@pytest.mark.parametrize("name", POLICIES)
def test_every_policy_is_in_the_help_and_plays(name):
    assert name in invoke("--help").stdout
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


@pytest.mark.slow
def test_tuning_repeats_from_its_seeds_and_moves_the_values():
    first, second = (tune_values.tune(Edition.VOYAGE, 2, games=6, generations=2, jobs=j) for j in (1, 2))
    assert first == second != estimated_values(1)


def test_values_are_shipped_for_every_table_that_is_tuned():
    for edition in Edition:
        assert set(tuned.shipped()[edition]) == set(tune_values.GAMES)


def test_the_chart_labels_each_point():
    result = run(Match("easy", "random", games=8, players=(2, 3), sides=(Team.CREATURE,)), jobs=1)
    drawn = chart(result)
    assert drawn.count("<circle") == drawn.count("<rect x") == 3
    assert all(f">{table.score.rate:.0%}<" in drawn for table in result.tables)


def lays(policy):
    """Each first card that a Hunted laid in one game, as (turn, the claim that followed it)."""
    fixture = fixtures("teams", 1, (4,), (Edition.VOYAGE,), (Team.CREATURE,))[0]
    return [
        (
            turn,
            next((c for c in later.claims if (c.round, c.seat) == (turn.view.round, turn.action.seat)), None),
        )
        for turn, later in pairwise(turns(fixture, POLICIES["easy"], POLICIES[policy]))
        if turn.action.verb is Verb.LAY and not turn.view.laid
    ]


def test_followers_lay_the_leaders_card_whenever_they_hold_it():
    followed = [
        turn.action.place is turn.after.seats[3].laid[0]
        for turn, _ in lays("follow-last")
        if turn.action.seat != 3 and turn.after.seats[3].laid[0] in turn.view.hand
    ]
    assert len(followed) > 5
    assert all(followed)


@pytest.mark.parametrize(("policy", "truths"), [("truthful", {True}), ("liar", {False}), ("hard", set())])
def test_the_talkers_are_what_their_names_say(policy, truths):
    assert {claim.place is turn.action.place for turn, claim in lays(policy) if claim} == truths
