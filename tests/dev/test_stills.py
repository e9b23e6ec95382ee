"""The real boards on a small phone, in Chromium. `scripts/play/fit.py` measures every size of table."""

from dataclasses import replace
from itertools import product
from statistics import mean
from typing import get_args

import pytest

from dev import stills
from game import PLACES, Card
from handlers.i18n.languages import LANGUAGES
from handlers.screens.play import board, photo
from handlers.screens.play.panel import panel
from local.playground import inputs
from local.standin import Button
from tests.browsers import require_roboto, required_chromium
from tests.game.scenario import ARTEFACT, BEACH, LAIR, Scenario
from tests.handlers.screens.scenes import scene_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with required_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def games():
    """They are played before Chromium starts, as Playwright then occupies this thread's event loop."""
    return {language: stills.positions(5, language, seed=4) for language in get_args(inputs.Language)}


@pytest.mark.parametrize("language", get_args(inputs.Language))
def test_the_board_and_the_ending_fit_one_screen(games, browser, language):
    assert all(each.photo for each in games[language])
    measured = stills.measure(browser, games[language], language)
    assert mean(each.height <= each.room for each in measured) >= 0.95
    assert measured[-1].height <= measured[-1].room, "the ending fits too"


def with_keyboard(message, screen):
    rows = (tuple(Button(one.label, one.data, one.url) for one in row) for row in screen.keyboard)
    return replace(message, keyboard=tuple(rows))


def cut_labels(browser, messages):
    measured = stills.measure(browser, messages, "en", stills.NARROW_PHONE)
    return [label for each in measured for label in each.cut_labels]


def test_no_button_of_the_board_is_cut_off_on_a_narrow_phone(games, browser):
    table = Scenario().board(rescue_left=3).give(0, Card.SCREAM).give(1, Card.DODGE)
    exploring = table.state
    hunting = table.explore(BEACH, BEACH).state
    stacked = table.play(Card.SCREAM).hunt(ARTEFACT, artemia=ARTEFACT, target=ARTEFACT).state
    # Once the tokens are down, only the text board still has the places, and shows the tokens on them.
    boards = [
        with_keyboard(games["en"][0], form.board(scene_of(state, None, language)))
        for language, form, state in product(LANGUAGES, (photo, board), (exploring, hunting, stacked))
    ]
    assert boards[-1].keyboard[1][-1].text.startswith("⑩👾")
    assert cut_labels(browser, boards) == []


def test_a_later_boards_row_of_four_buttons_fits_a_narrow_phone(games, browser):
    require_roboto()
    table = Scenario().explore(BEACH, BEACH).hunt(ARTEFACT).finish_round()
    boards = [
        with_keyboard(games["en"][0], photo.board(scene_of(state, None, language)))
        for language, state in product(LANGUAGES, (table.state, table.explore(LAIR, LAIR).state))
    ]
    assert {len(each.keyboard[-1]) for each in boards} == {4}
    assert cut_labels(browser, boards) == []


def test_no_place_to_claim_is_cut_off_on_a_narrow_phone(games, browser):
    panels = []
    for language in LANGUAGES:
        for count in range(1, len(PLACES) + 1):
            scene = scene_of(Scenario().state, 1, language, claiming=True, claimable=PLACES[:count])
            panels.append(with_keyboard(games["en"][0], panel(scene)))
    assert cut_labels(browser, panels) == []
