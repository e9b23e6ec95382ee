"""Every kind of hand says why it offers more, or less, than usual."""

import pytest

from game import Ask, Card, Verb
from handlers.screens.play.panel import panel
from handlers.screens.play.private_panel import private_panel
from handlers.screens.play.solo_panel import solo_photo
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, Scenario
from tests.handlers.screens.scenes import scene_of, text_of

pytestmark = pytest.mark.parametrize("screen", [panel, private_panel, solo_photo])


def said(screen, table, seat):
    return text_of(screen(scene_of(table.state, seat)))


def test_sacrifice(screen):
    table = Scenario(hunted=1).give(0, Card.CLONE, Card.VIRUS, Card.TOXIN).give(1, Card.SACRIFICE)
    table.do(1, Verb.PLAY, card=Card.SACRIFICE).do(1, Verb.DISCARD, LAIR).explore(BEACH)
    assert "Sacrifice: you may play no card this round." in said(screen, table, 0)


def test_strike_back(screen):
    table = Scenario(hunted=1).give(0, Card.STASIS).give(1, Card.STRIKE_BACK)
    table.do(1, Verb.PLAY, card=Card.STRIKE_BACK).explore(BEACH)
    lines = said(screen, table, 0).split("\n")
    assert sum("Stasis" in line for line in lines) == 1
    assert any("Strike Back" in line for line in lines)


def test_tracking(screen):
    table = Scenario(hunted=1).give(0, Card.TRACKING).explore(BEACH).hunt(LAIR)
    table.until_asked(0, Ask.END_WINDOW).play(Card.TRACKING)
    assert "Tracking, from last round: Hunt cards left to play: 2." in said(screen, table, 0)
    assert "from last round" not in said(screen, table, 1)


def test_the_rivers_two_cards(screen):
    table = Scenario(hunted=1).seat(1, lays_two=RIVER).explore((LAIR, JUNGLE))
    assert "The River: 🦊 laid two cards" in said(screen, table, 0)
    assert "you keep one of the two" in said(screen, table, 1)
