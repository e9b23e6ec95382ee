"""The lobby at its fullest."""

import pytest

from handlers.i18n.languages import LANGUAGES
from handlers.screens.layout import SMALL_PHONE_LINES, height
from handlers.screens.lobby.lobby import lobby
from handlers.table.match import MatchScore, Placing
from handlers.table.seat import Player
from handlers.table.settings import Settings
from handlers.table.summary import TableSummary
from tests.handlers.screens.story_games import GAME

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")
PLAYERS = tuple(Player(user=user, name=name, presence="here") for user, name in enumerate(NAMES, 1))
NEW_MATCH = MatchScore((), 0, NAMES, 7, over=False)
MID_MATCH = MatchScore(tuple(Placing(1, name, -12, 0) for name in NAMES), 1, NAMES[1:], 6, over=False)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("match", [None, NEW_MATCH, MID_MATCH])
@pytest.mark.parametrize("head_start", [0, -2])
def test_seven_people_fit_a_small_phone(language, match, head_start):
    settings = Settings(language=language, head_start=head_start)
    screen = lobby(
        TableSummary(GAME, "lobby", settings, PLAYERS, 1, "random", False, False, language, match=match)
    )
    assert all(name in screen.text for name in NAMES)
    assert height(screen) <= SMALL_PHONE_LINES
