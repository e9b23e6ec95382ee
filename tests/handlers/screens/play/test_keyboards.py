"""The buttons of the board and of a panel."""

import pytest
from msgspec.structs import replace

from game import PLACES, Card, Verb
from handlers.screens import taps
from handlers.screens.layout import width
from handlers.screens.play import photo
from handlers.screens.play.board import board
from handlers.screens.play.panel import panel
from tests.game.scenario import BEACH, JUNGLE, LAIR, ROVER, Scenario
from tests.handlers.screens.scenes import GAME, LANGUAGES, buttons, labels_of, scene_of, tapped, text_of


def public(table, **fields):
    return board(scene_of(table.state, None, **fields))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_keyboard_is_the_planet_with_its_tokens(language):
    table = Scenario().board(rescue_left=6).explore(LAIR, BEACH).hunt(ROVER, artemia=JUNGLE)
    screen = public(table, language=language)
    planet = buttons(screen)[:10]
    assert [len(row) for row in screen.keyboard] == [5, 5, 1, 3]
    assert [taps.decode(b.data) for b in planet] == [
        taps.Lay(GAME, table.view().exploration, p) for p in PLACES
    ]
    assert (planet[1].label, planet[4].label) == ("②🪐", "⑤👾")
    assert max(width(b.label) for b in buttons(public(Scenario(), language=language))[:10]) <= 6
    assert buttons(screen)[-1].url == f"https://t.me/NotAloneBot?start=p-{GAME}-private"


def test_places_closed_by_force_field_are_marked():
    table = Scenario().give(0, Card.FORCE_FIELD).play(Card.FORCE_FIELD)
    table.act(table.options(0)[0])
    assert labels_of(public(table))[:3] == ["①⛔", "②⛔", "③🌊"]


def of(table, seat, **fields):
    return panel(scene_of(table.state, seat, **fields))


def test_a_ready_hunted_may_pick_up_but_gets_no_hint():
    screen = of(Scenario().do(1, Verb.LAY, BEACH), 1, unfolded=True)
    assert "Your place: ④Beach" in text_of(screen)
    assert labels_of(screen) == ["Pick up ④Beach again", "Less", "🗺 Places", "To private chat"]


def test_the_table_can_turn_hints_off():
    scene = scene_of(Scenario().state, 1)
    assert taps.Hint(GAME) in tapped(panel(scene))
    assert taps.Hint(GAME) not in tapped(panel(replace(scene, settings=replace(scene.settings, hints=False))))


def test_the_picture_has_the_places_under_it_only_while_somebody_can_choose_one():
    def has_places(table):
        return any(isinstance(tap, taps.Lay) for tap in tapped(photo.board(scene_of(table.state, None))))

    table = Scenario()
    assert has_places(table)
    assert has_places(table.explore(BEACH, ROVER))
    assert not has_places(table.hunt(LAIR))
