"""Guided games of a player who taps at random. GUIDED_GAMES sets how many each side plays."""

import os

import pytest

import game
from game import Cause, Happened, Verb
from handlers.messages import PANEL_LIMIT
from handlers.screens import taps
from handlers.screens.play import solo_panel
from tests.handlers.screens.scenes import assert_sendable
from tests.handlers.table.solo import Solo

GAMES = int(os.environ.get("GUIDED_GAMES", 20))

# For each side, the lesson that must have been shown before an event can happen.
BEFORE_EVENT = {
    "hunted": {
        Happened.CAUGHT: "hide",
        Happened.COLLAPSED: "collapsed",
        Happened.GAVE_UP: "give_up",
        Happened.RESISTED: "resist",
        Happened.STRUCK: "artemia_met",
        Happened.TARGETED: "hunt_card_met",
        Happened.SURVIVAL_DISCARDED: "survival_card",
    },
    "creature": {
        Happened.CAUGHT: "hunt",
        Happened.COLLAPSED: "broke_them",
        Happened.GAVE_UP: "they_resist",
        Happened.RESISTED: "they_resist",
        Happened.MARKER_REMOVED: "guard_beach",
    },
}
BEFORE_CARD = {"hunted": ("hunt_card_met", "survival_card"), "creature": ("hunt_card", "survival_card_met")}
BEFORE_OFFER = {Verb.RESIST: "resist", Verb.GIVE_UP: "give_up"}


def lesson_for(side, event, beach_in_hand):
    if event.kind is Happened.CARD_PLAYED:
        return BEFORE_CARD[side][event.seat != game.CREATURE]
    if event.kind is Happened.MARKER_REMOVED and (event.cause is Cause.CARD or not beach_in_hand):
        return None  # The lesson is about a Hunted who can go to the Beach.
    return BEFORE_EVENT[side].get(event.kind)


@pytest.mark.parametrize("side", ["hunted", "creature"])
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, GAMES), marks=pytest.mark.slow)])
def test_no_idea_costs_or_is_offered_before_its_lesson(side, seeds):
    screens = crowded = 0
    for seed in seeds:
        solo, seen = Solo(side, seed, guided=True), set()
        while solo.table.live:
            scene = solo.scene
            screen = solo_panel.solo_photo(scene)
            assert_sendable(screen, PANEL_LIMIT)
            assert screen.text.count("🎓") == len(scene.lessons)
            assert not set(scene.lessons) & set(solo.table.players[solo.seat].learner.taught)
            seen |= set(scene.lessons)
            screens, crowded = screens + bool(scene.lessons), crowded + (len(scene.lessons) > 2)
            for option in scene.prompt.options:
                needed = BEFORE_CARD[side][side == "hunted"] if option.card else BEFORE_OFFER.get(option.verb)
                assert needed is None or needed in seen, (seed, option)
            offered = [taps.decode(b.data) for row in screen.keyboard for b in row]
            solo.tap(solo.rng.choice([tap for tap in offered if isinstance(tap, taps.Answer)]), after=10)
            for event in game.view(solo.table.state, solo.seat).journal[len(scene.view.journal) :]:
                assert lesson_for(side, event, game.Place.BEACH in scene.view.possible_places(1)) in (
                    None,
                    *seen,
                ), (seed, event)
    assert crowded <= screens / 100


def test_an_ordinary_game_holds_nothing_back():
    solo = Solo("creature", 1)
    assert solo.scene.lessons == ()
    assert solo.scene.prompt == game.prompt(solo.table.state, game.CREATURE)
    assert len(solo.scene.view.cards) == 3
