"""The sentence that leads a round's caption."""

from msgspec.structs import replace

from game import Card, Token, Verb
from handlers.screens.picture import draw
from handlers.screens.picture.description import Move
from handlers.screens.play import photo
from tests.game.scenario import ARTEFACT, BEACH, JUNGLE, LAIR, RIVER, ROVER, Scenario
from tests.handlers.screens.scenes import scene_of, text_of


def result(table):
    return photo.finished_round(scene_of(table.finish_round().state, None), 1)


def lead(table):
    return text_of(result(table)).splitlines()[1]


def lured(*places):
    return (
        Scenario()
        .give(1, Card.WRONG_TRACK)
        .explore(*places)
        .hunt(JUNGLE)
        .play(Card.WRONG_TRACK)
        .pick(1, LAIR)
    )


def test_it_says_whom_the_creature_had_and_who_lured_it_away():
    assert (
        lead(lured(BEACH, JUNGLE))
        == "The Creature had 🐼Bo at ②Jungle, but 🦊Ann's Wrong Track lured it away."
    )


def test_the_picture_shows_where_a_moved_piece_came_from():
    picture = result(lured(BEACH, JUNGLE)).picture
    assert picture.moves == (Move(JUNGLE, LAIR, Token.CREATURE),)
    assert draw(picture) != draw(replace(picture, moves=()))


def test_a_catch_that_a_move_brought_about_names_the_move():
    assert (
        lead(lured(LAIR, BEACH))
        == "The Creature caught 🦊Ann at ①Lair, after 🦊Ann's Wrong Track led it there."
    )
    table = Scenario(hunted=1).give(0, Card.DETOUR).explore(JUNGLE).hunt(RIVER).play(Card.DETOUR)
    assert lead(table.move(0, 1, JUNGLE, RIVER)).endswith("after 👾Cleo's Detour moved 🦊Ann there.")


def test_a_lure_from_one_hunted_to_another_tells_of_both():
    assert lead(lured(LAIR, JUNGLE)).endswith(
        "Wrong Track lured it away. The Creature caught 🦊Ann at ①Lair."
    )


def test_a_dodge_is_an_escape_and_an_empty_place_is_a_miss():
    table = Scenario().give(1, Card.DODGE).explore(RIVER, BEACH).hunt(RIVER).play(Card.DODGE)
    assert lead(table) == "The Creature had 🦊Ann at ③River, but 🦊Ann used Dodge to slip away."
    assert lead(Scenario().explore(RIVER, BEACH).hunt(LAIR)) == "The Creature found nobody at ①Lair."


def test_a_hunted_who_has_finished_reckoning_is_out_of_reach():
    table = Scenario().seat(2, owns=ARTEFACT).give(2, Card.WRONG_TRACK).explore(BEACH, ARTEFACT).hunt(RIVER)
    table.passes(2, 1).power(2, ARTEFACT, LAIR).move(2, 2, ARTEFACT, ROVER).play(Card.WRONG_TRACK).pick(
        2, BEACH
    )
    assert lead(table).startswith("The Creature reached ④Beach too late for 🦊Ann")


def test_whoever_moved_themselves_is_not_named_a_third_time():
    table = Scenario(hunted=1).seat(1, owns=ARTEFACT).explore(ARTEFACT).hunt(ROVER)
    table.power(1, ARTEFACT, LAIR).move(1, 1, ARTEFACT, ROVER)
    assert lead(table).count("Ann") == 2
    assert lead(table).endswith("to go there.")


def test_a_caption_tells_what_a_gate_was_used_for_and_not_its_rule():
    table = Scenario().give(1, Card.GATE).explore(JUNGLE, BEACH).hunt(ROVER)
    table.do(1, Verb.PLAY, card=Card.GATE).power(1, RIVER)
    caption = text_of(result(table))
    assert "copied ③River" in caption
    assert "adjacent" not in caption
