import pytest
from msgspec.structs import replace

import game
from game import Card, Verb
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, units
from handlers.screens import taps
from handlers.screens.lobby.replies import placeholder
from handlers.screens.play.panel import panel, private_panel
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SHELTER, SOURCE, Scenario
from tests.handlers.screens.scenes import GAME, buttons, labels_of, scene_of, text_of


def of(table, seat, **fields):
    return panel(scene_of(table.state, seat, **fields))


def tapped(screen):
    return [taps.decode(button.data) for button in buttons(screen) if button.data]


def test_exploration_explains_each_place_and_each_way_to_recover():
    table = Scenario().seat(1, discards=(LAIR, RIVER, BEACH), will=2).give(1, Card.ADRENALINE)
    screen = of(table, 1, deadline=None)
    assert text_of(screen).splitlines() == [
        "🦊Ann, Hunted · Will ❤️❤️🖤",
        "Still to go: 🚀 14, 🌀 8",
        "✋ Hand: ②Jungle, ⑤Rover",
        "🗑 Discards: ①Lair, ③River, ④Beach",
        "",
        "🃏Adrenaline (in Exploration): Get 1 Will back.",
        "",
        "Where do you hide?",
        "②Jungle: get it back, and 1 discard",
        "⑤Rover: gain a new place",
        "Resist: 1 Will for 2 of your discards.",
        "Give Up: full Will and hand again.",
    ]
    assert [[button.label for button in row] for row in screen.keyboard] == [
        ["②Jungle", "⑤Rover"],
        ["🃏 Play Adrenaline"],
        ["Resist (❤️−1)", "Give Up (🌀+1)"],
        ["💡 Hint", "To private chat"],
    ]


def test_giving_up_warns_of_what_it_costs():
    assert "You lose ⑦." in text_of(of(Scenario().seat(1, owns=SHELTER, will=1), 1))
    assert "You lose" not in text_of(of(Scenario(edition="rulebook").seat(1, owns=SHELTER, will=1), 1))
    assert "the Creature wins at once" in text_of(
        of(Scenario().seat(1, will=1).board(assimilation_left=1), 1)
    )


def test_a_ready_hunted_may_pick_up_but_gets_no_hint():
    screen = of(Scenario().do(1, Verb.LAY, BEACH), 1)
    assert "Your place: ④Beach" in text_of(screen)
    assert labels_of(screen) == ["Pick up ④Beach again", "To private chat"]


def test_the_table_can_turn_hints_off():
    scene = scene_of(Scenario().state, 1)
    assert taps.Hint(GAME) in tapped(panel(scene))
    assert taps.Hint(GAME) not in tapped(panel(replace(scene, settings=replace(scene.settings, hints=False))))


def test_choosing_ahead_is_explained_and_can_be_changed():
    table = Scenario().explore(BEACH, ROVER).hunt(LAIR)
    preview = of(table, 2)
    assert "Not your turn yet" in preview.text
    assert "Deadline" not in preview.text
    assert taps.Hint(GAME) in tapped(preview)

    drafted = of(table, 2, draft=game.ahead(table.state, 2).options[:1])
    assert "Kept for your turn: Use ⑤Rover: gain ⑥Swamp" in drafted.text
    assert tapped(drafted) == [taps.Redraft(GAME, 1)]


def test_a_card_just_drawn_is_marked():
    table = Scenario().seat(1, owns=SOURCE).give(1, Card.GATE).stack(Card.VORTEX)
    text = text_of(of(table.explore(SOURCE, JUNGLE).hunt(LAIR).power(1, SOURCE), 1))
    assert "🃏Gate" in text
    assert "🆕Vortex" in text


def test_flashback_shows_what_it_would_repeat():
    table = Scenario().give(0, Card.FLASHBACK).spent(Card.STASIS, Card.CLONE)
    assert "↳Clone (before placing tokens; gives 🎯)" in text_of(of(table, 0))


def test_a_full_panel_keeps_the_question_and_what_is_playable_now():
    table = Scenario().seat(1, owns=game.PLACES[5:], will=2)
    text = text_of(of(table.give(1, Card.ADRENALINE, *game.SURVIVAL_CARDS[6:]), 1))
    assert units(text) <= PANEL_LIMIT
    assert "Get 1 Will back." in text
    assert "⑧Wreck: 🚀+1" in text
    assert "🃏Vortex 🃏Detector" in text


@pytest.mark.parametrize("draw", [panel, private_panel])
@pytest.mark.parametrize(
    ("fields", "way_back"),
    [
        ({"presence": "away"}, ["Take my seat back"]),
        ({"presence": "left"}, ["Take my seat back"]),
        ({"presence": "away", "paused_until": 1_800_000_000}, ["▶️ Play on"]),
        ({"presence": "kicked"}, []),
        ({"presence": "kicked", "paused_until": 1_800_000_000}, []),
    ],
)
def test_an_absent_player_gets_a_panel_that_never_changes(draw, fields, way_back):
    first = draw(scene_of(Scenario().state, 1, **fields))
    later = Scenario().explore(LAIR, BEACH).hunt(LAIR).finish_round()
    assert draw(scene_of(later.state, 1, **fields)) == first
    assert labels_of(first) == way_back
    assert tapped(first) == [taps.Hand(GAME)] * len(way_back)


def test_the_end_closes_the_panel():
    table = Scenario().board(assimilation_left=1).explore(LAIR, BEACH).hunt(LAIR)
    assert of(table, 1).keyboard == ()
    assert "The Creature wins!" in private_panel(scene_of(table.state, 1)).text


def test_only_a_group_game_offers_the_way_back_to_the_group():
    back, state = taps.MovePanel(GAME, "group"), Scenario().state
    assert back in tapped(private_panel(scene_of(state, 1)))
    solo = tapped(private_panel(scene_of(state, 1, solo=True)))
    assert back not in solo
    assert taps.Manual("en", "voyage", "places", GAME) in solo


def test_a_solo_message_says_nothing_twice():
    table = Scenario(hunted=1).give(0, Card.CLONE, Card.VIRUS)
    assert "you are the Creature" in text_of(private_panel(scene_of(table.state, 0, solo=True)))
    table.explore(BEACH).hunt(LAIR).power(1, BEACH).explore(ROVER)
    assert "you are the Creature" not in text_of(private_panel(scene_of(table.state, 0, solo=True)))
    table.hunt(LAIR)
    assert "Your place" not in text_of(private_panel(scene_of(table.state, 1, solo=True)))


@pytest.mark.parametrize(("place", "warned"), [(SHELTER, True), (LAIR, True), (ROVER, False)])
def test_the_creature_is_warned_before_it_hunts_where_nobody_can_be(place, warned):
    table = Scenario(hunted=1).seat(1, discards=LAIR).explore(BEACH)
    table.act(next(option for option in table.options(0) if option.place is place))
    assert ("Nobody can have chosen" in text_of(of(table, 0))) == warned


def test_the_placeholder_leads_to_the_panel():
    assert tapped(placeholder(Translator("zh"), GAME)) == [taps.Hand(GAME)]
