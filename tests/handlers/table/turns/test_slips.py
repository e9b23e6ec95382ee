import pytest

from game import Verb
from handlers.screens import taps
from handlers.screens.play import solo_panel
from tests.handlers.table.solo import Solo


def answers(solo):
    return {tap.code: tap for row in solo.grid() for tap in row if isinstance(tap, taps.Answer)}


def offered_a_choice(side, wanted):
    """A game that has come to such an answer, whatever the computer plays, and that answer's tap."""
    for seed in range(1, 20):
        solo = Solo(side, seed)
        while offered := answers(solo):
            if found := [tap for code, tap in offered.items() if wanted(solo.scene.view, code)]:
                return solo, found[0]
            solo.tap(next(iter(offered.values())), after=10)
    raise AssertionError("no game offers it")


def test_giving_up_asks_first_and_says_what_it_costs():
    solo, give_up = offered_a_choice(
        "hunted", lambda view, code: code == "give_up" and view.assimilation_left > 1
    )
    left = solo.scene.view.assimilation_left
    assert solo.tap(give_up, after=60) is None
    assert f"moves 1, which leaves {left - 1} to go" in solo_panel.solo_photo(solo.scene).text
    assert solo.tap(give_up, after=0.1) is None, "a doubled tap that beat the redraw"
    assert solo.tap(answers(solo)["no"], after=2) is None
    assert solo.scene.view.assimilation_left == left
    solo.tap(answers(solo)["give_up"], after=2)
    assert solo.tap(answers(solo)["yes.give_up"], after=1).verb is Verb.GIVE_UP
    assert solo.scene.view.assimilation_left == left - 1


def test_a_card_that_is_picked_without_haste_is_played_at_once():
    solo, card = offered_a_choice("creature", lambda _, code: code.startswith("play"))
    assert solo.tap(card, after=5).verb is Verb.PLAY


@pytest.mark.parametrize("side", ["hunted", "creature"])
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 16), marks=pytest.mark.slow)])
def test_a_second_tap_on_the_same_spot_never_costs_anything(side, seeds):
    stopped = 0
    for seed in seeds:
        solo = Solo(side, seed)
        while solo.table.live:
            before = solo.grid()
            spots = [
                (row, column)
                for row, line in enumerate(before)
                for column, tap in enumerate(line)
                if isinstance(tap, taps.Answer)
            ]
            row, column = solo.rng.choice(spots)
            solo.tap(before[row][column], after=10)
            after = solo.grid() if solo.table.live else []
            # A chat may hold a message still at its top or at its bottom, and a finger may be anywhere
            # on its button.
            table, now = solo.table, solo.now
            for number in {row, row + len(after) - len(before)} & set(range(len(after))):
                start, end = column / len(before[row]), (column + 1) / len(before[row])
                for n, tap in enumerate(line := after[number]):
                    if isinstance(tap, taps.Answer) and n / len(line) < end and (n + 1) / len(line) > start:
                        action = solo.tap(tap, after=0.75)
                        assert action is None or action.verb not in (Verb.GIVE_UP, Verb.PLAY, Verb.RESIST)
                        stopped += action is None and tap.code != "no"
                        solo.table, solo.now = table, now
    assert stopped
