"""The private pages that tell a running game's whole story."""

import pytest

from game import Card
from handlers.messages import PANEL_LIMIT
from handlers.screens import taps
from handlers.screens.story import so_far
from tests.game.scenario import BEACH, LAIR, RIVER, Scenario
from tests.handlers.screens.scenes import (
    GAME,
    LANGUAGES,
    LONGEST_NAMES,
    assert_sendable,
    buttons,
    scene_of,
    states,
    text_of,
)


def opened(scene, part="story", page=0, seated=True):
    return so_far.page(scene, taps.Story(GAME, part, page), seated=seated)


def test_the_story_opens_at_the_newest_round_and_pages_back():
    table = Scenario().explore(LAIR, BEACH).hunt(LAIR).finish_round().give(1, Card.DODGE)
    scene = scene_of(table.explore(RIVER, RIVER).hunt(RIVER).state, None)
    newest = opened(scene)
    assert text_of(newest).startswith("📜 Round 2")
    earlier = so_far.page(scene, taps.decode(buttons(newest)[0].data), seated=True)
    assert "🦊Ann was caught at ①Lair" in text_of(earlier)
    assert opened(scene, page=99) == newest


def test_only_a_player_is_offered_a_way_back():
    scene = scene_of(Scenario().state, None)
    assert "Nothing has happened yet" in opened(scene).text
    offered = [
        taps.Back(GAME) in [taps.decode(b.data) for b in buttons(opened(scene, seated=s))]
        for s in (True, False)
    ]
    assert offered == [True, False]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_of_a_full_table_fits_a_private_message(language):
    played = list(states(7, 1))
    for state in (played[len(played) // 2], played[-1]):
        scene = scene_of(state, None, language, LONGEST_NAMES)
        for page in range(0, 24, 2):
            assert_sendable(opened(scene, page=page), PANEL_LIMIT)
        whole = "".join(text_of(opened(scene, "board", page)) for page in (1, 2, 3))
        assert all(name in whole for name in LONGEST_NAMES)
