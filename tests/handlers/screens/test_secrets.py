"""No screen depends on what its reader may not know."""

import random

import pytest

from game import Card, Verb
from handlers.screens.play.board import board, finished_round
from handlers.screens.play.panel import panel
from handlers.screens.play.private_panel import private_panel
from tests.game.redraw import redraw_secrets
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, Scenario
from tests.handlers.screens.scenes import LANGUAGES, scene_of, states, text_of


def screens(state, seat, language):
    scene = scene_of(state, seat, language)
    live = (board(scene),) if seat is None else (panel(scene), private_panel(scene))
    return (*live, state.round > 1 and finished_round(scene, state.round - 1))


@pytest.mark.parametrize("seed", range(4))
def test_redrawing_the_secrets_changes_no_text_and_no_button(seed):
    rng, language = random.Random(seed), LANGUAGES[seed % 2]
    for state in states(3 + seed % 2, seed, edition=("voyage", "rulebook")[seed // 2], pace="strict"):
        for seat in (None, rng.randrange(len(state.seats))):
            assert screens(redraw_secrets(state, seat, rng), seat, language) == screens(state, seat, language)


@pytest.mark.parametrize(
    ("pace", "line"),
    [("quick", "🃏 A moment to play cards."), ("strict", "⏳ Waiting for 🐼Bo (cards after the reveal)")],
)
def test_a_card_window_names_those_asked_only_at_strict_pace(pace, line):
    table = Scenario(pace=pace).give(2, Card.DODGE).explore(LAIR, BEACH).hunt(BEACH)
    while not table.view().hunted[0].visits:
        table.passes(*table.waiting)
    assert text_of(board(scene_of(table.state, None))).split("\n\n")[-1].splitlines()[0] == line


def smokescreen():
    table = Scenario().explore(RIVER, BEACH).hunt(BEACH).finish_round().give(1, Card.SMOKESCREEN)
    return table.play(Card.SMOKESCREEN).do(2, Verb.RESIST)


def test_under_smokescreen_the_public_and_the_creature_see_no_discard():
    state = smokescreen().state
    for screen in (board(scene_of(state, None)), private_panel(scene_of(state, 0))):
        text = text_of(screen).replace("①Lair ②Jungle ③River ④Beach ⑤Rover", "the key to the numbers")
        assert "Ann ❤️3 🃏0\nowns ①②③④⑤, 1 of them discarded" in text
        assert "Last round (🚀+1 🌀+1): 👾 caught 🐼Bo." in text
        assert "Bo resisted: ❤️−1, took back 1 card" in text
        assert "Beach" not in text
        assert "River" not in text


def test_under_smokescreen_a_hunted_still_sees_the_other_piles():
    assert "The others' discards: 🦊\u2060③" in text_of(panel(scene_of(smokescreen().state, 2)))


def test_phobia_shows_cards_to_the_creature_and_their_owner_only():
    table = Scenario().give(0, Card.PHOBIA).explore(LAIR, BEACH).play(Card.PHOBIA)
    state = table.do(0, Verb.NAME, target=1).pick(1, JUNGLE, ROVER).state
    for seat in (0, 1):
        assert "saw ③④ in the hand of 🦊Ann" in text_of(panel(scene_of(state, seat)))
    assert "③River🐼, ④Beach🐼," in text_of(panel(scene_of(state, 0, unfolded=True)))
    for screen in (private_panel(scene_of(state, 2)), board(scene_of(state, None))):
        assert "showed the Creature 2 cards" in text_of(screen)
        assert "saw" not in text_of(screen)
