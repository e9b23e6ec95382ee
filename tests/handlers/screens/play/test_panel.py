import pytest
from msgspec.structs import replace

import game
from game import Card, Verb
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, units
from handlers.screens import taps
from handlers.screens.layout import height
from handlers.screens.lobby.replies import placeholder
from handlers.screens.play.lessons import LESSONS
from handlers.screens.play.panel import panel
from handlers.screens.play.private_panel import closed, private_panel
from handlers.screens.play.solo_panel import UNDER_PICTURE, solo_photo
from handlers.table.clock import Pause
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SOURCE, Scenario
from tests.handlers.screens.scenes import GAME, LANGUAGES, labels_of, scene_of, states, tapped, text_of, told


def of(table, seat, **fields):
    return panel(scene_of(table.state, seat, **fields))


def test_more_explains_each_place_and_each_way_to_recover():
    table = Scenario().seat(1, discards=(LAIR, RIVER, BEACH), will=2).give(1, Card.ADRENALINE)
    screen = of(table, 1, deadline=None, unfolded=True)
    assert text_of(screen).splitlines() == [
        "🦊Ann, Hunted · Will ❤️❤️🖤",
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
        ["💡 Hint", "Less"],
        ["🗺 Places", "To private chat"],
    ]


def test_choosing_ahead_is_explained_and_can_be_changed():
    table = Scenario().explore(BEACH, ROVER).hunt(LAIR)
    preview = of(table, 2)
    assert "Not your turn yet" in told(table, 2)
    assert preview == of(table.power(1, BEACH), 2), "it needs no edit when its turn comes"
    table = Scenario().explore(BEACH, ROVER).hunt(LAIR)
    assert "Deadline" not in preview.text
    assert taps.Hint(GAME) in tapped(preview)

    drafted = of(table, 2, draft=game.ahead(table.state, 2).options[:1])
    assert "Kept for your turn: Use ⑤Rover: gain ⑥Swamp" in drafted.text
    assert tapped(drafted) == [taps.Redraft(GAME, 1), taps.More(GAME, 1)]


def test_a_card_just_drawn_is_marked():
    table = Scenario().seat(1, owns=SOURCE).give(1, Card.GATE).stack(Card.VORTEX)
    text = told(table.explore(SOURCE, JUNGLE).hunt(LAIR).power(1, SOURCE), 1)
    assert "🃏Gate" in text
    assert "🆕Vortex" in text


def test_flashback_shows_what_it_would_repeat():
    table = Scenario().give(0, Card.FLASHBACK).spent(Card.STASIS, Card.CLONE)
    assert "↳Clone (before placing tokens; gives 🎯)" in told(table, 0)


def test_a_full_panel_keeps_the_question_and_what_is_playable_now():
    table = Scenario().seat(1, owns=game.PLACES[5:], will=2)
    text = told(table.give(1, Card.ADRENALINE, *game.SURVIVAL_CARDS[6:]), 1)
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
        ({"presence": "away", "pause": Pause("nobody_here", 0)}, ["▶️ Play on"]),
        ({"presence": "kicked"}, []),
        ({"presence": "kicked", "pause": Pause("nobody_here", 0)}, []),
    ],
)
def test_an_absent_player_gets_a_panel_that_never_changes(draw, fields, way_back):
    first = draw(scene_of(Scenario().state, 1, **fields))
    later = Scenario().explore(LAIR, BEACH).hunt(LAIR).finish_round()
    assert draw(scene_of(later.state, 1, **fields)) == first
    assert labels_of(first) == way_back
    assert tapped(first) == [taps.Back(GAME)] * len(way_back)


def test_the_end_closes_the_panel():
    table = Scenario().board(assimilation_left=1).explore(LAIR, BEACH).hunt(LAIR)
    assert of(table, 1).keyboard == ()
    assert "Victory for the Creature" in private_panel(scene_of(table.state, 1)).text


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


def test_the_placeholder_leads_to_the_panel():
    assert tapped(placeholder(Translator("zh"), GAME)) == [taps.Hand(GAME)]


def solo_text(table, seat, **fields):
    return text_of(solo_photo(scene_of(table.state, seat, solo=True, **fields)))


def test_a_hand_stays_the_same_from_hiding_until_something_of_its_owners_changes():
    table = Scenario().give(2, Card.GATE).explore(BEACH, RIVER).hunt(LAIR).finish_round()
    hidden = of(table.do(2, Verb.LAY, JUNGLE), 2)
    assert "②Jungle" in hidden.text
    assert of(table.do(1, Verb.LAY, ROVER).do(0, Verb.READY), 2, deadline=5) == hidden


def test_every_private_panel_has_a_question_or_whom_the_game_waits_for():
    for state in states(4, 3, pace="strict"):
        for seat in range(4) if not state.winner else ():
            scene = scene_of(state, seat)
            is_due = scene.prompt and scene.prompt.awaited and not scene.ahead
            assert ("⏰" if is_due else "⏳") in private_panel(scene).text


def test_a_held_card_says_why_it_cannot_be_played():
    assert "it would have no effect" in told(Scenario().give(1, Card.ADRENALINE), 1)
    table = Scenario().give(0, Card.DESPAIR).give(1, Card.DODGE).do(0, Verb.PLAY, card=Card.DESPAIR)
    assert "Despair: you may play no card this round." in told(table, 1)


def test_a_private_hand_names_its_group_and_links_to_it():
    scene = scene_of(Scenario().state, 1, title="<Fridays>", board_url="https://t.me/c/5/9")
    assert '<a href="https://t.me/c/5/9">&lt;Fridays&gt;</a>' in private_panel(scene).text


def test_a_solo_caption_sets_a_cards_effect_apart_from_its_name():
    table = Scenario(hunted=1).give(0, Card.FIERCENESS).explore(LAIR).do(0, Verb.PLAY, card=Card.FIERCENESS)
    assert "⚡Fierceness: Being caught" in text_of(solo_photo(scene_of(table.state, 1, solo=True)))


def test_a_solo_caption_has_both_tracks():
    assert "🚀13 🌀7" in solo_text(Scenario(hunted=1), 1).splitlines()[0]


def test_a_solo_caption_tells_of_a_blow_once_and_explains_the_card_behind_it():
    table = Scenario(hunted=1).give(0, Card.MUTATION).explore(LAIR).do(0, Verb.PLAY, card=Card.MUTATION)
    shown = solo_text(table.hunt(RIVER, artemia=LAIR), 1)
    assert shown.count("at ①Lair") == 1
    assert "⚡Mutation: " in shown


def test_a_solo_caption_explains_a_held_card_where_there_is_room_or_a_lesson_on_it():
    assert "Stasis (" in solo_text(Scenario(hunted=1).give(0, Card.STASIS), 0)
    crowded = Scenario(hunted=1).give(1, Card.DODGE)
    assert "Dodge (" not in solo_text(crowded, 1, lessons=("hunted_goal", "hide"))
    assert "Dodge (" in solo_text(crowded, 1, lessons=("hunted_goal", "survival_card"))


def test_the_creature_is_told_which_cards_it_lost():
    table = Scenario().give(0, Card.STASIS).give(1, Card.STRIKE_BACK).do(1, Verb.PLAY, card=Card.STRIKE_BACK)
    assert "🦊Ann's Strike Back took Stasis from you." in told(table, 0)
    assert "from you" not in told(table, 2)


def test_a_message_too_tall_for_a_phone_repeats_the_tracks_by_the_question():
    scene = scene_of(Scenario(hunted=1).state, 1, solo=True, deadline=None)
    assert "Still to go" not in private_panel(scene).text
    tall = private_panel(replace(scene, lessons=tuple(LESSONS)[:6]))
    assert "Still to go: 🚀 13, 🌀 7\n<b>Where do you hide?" in tall.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_solo_caption_leaves_out_explanations_that_would_push_the_picture_off_the_screen(language):
    table = Scenario(hunted=1)
    first = solo_photo(scene_of(table.state, 1, language, solo=True))
    assert all(number in first.text for number in "①②③④⑤"), "a newcomer is told what each place does"
    table.explore(RIVER).hunt(RIVER).finish_round().give(1, Card.SIXTH_SENSE)
    assert height(solo_photo(scene_of(table.state, 1, language, solo=True))) <= UNDER_PICTURE


def test_a_closed_hand_names_its_group_only_away_from_it():
    scene = scene_of(Scenario().state, 1).in_chat(title="Game night")
    assert ["Game night" in closed(scene, private=private).text for private in (True, False)] == [True, False]
