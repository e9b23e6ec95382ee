"""A round's events as lines."""

from game import Card, Verb
from handlers.screens.play.board import board, finished_round
from tests.game.scenario import BEACH, JUNGLE, LAIR, ROVER, WRECK, Scenario
from tests.handlers.screens.scenes import scene_of, text_of


def public(table, **fields):
    return board(scene_of(table.state, None, **fields))


def first_round(table, language="en"):
    return text_of(finished_round(scene_of(table.finish_round().state, None, language), 1))


def test_a_round_is_told_as_deeds_with_their_outcomes():
    table = Scenario().give(0, Card.FIERCENESS).seat(2, owns=WRECK).explore(LAIR, WRECK)
    table.play(Card.FIERCENESS).hunt(LAIR).power(2, WRECK)
    assert text_of(finished_round(scene_of(table.state, None), 1)).splitlines()[1:-3] == [
        "The Creature caught 🦊Ann at ①Lair.",
        "👾Cleo played Fierceness",
        "Being caught costs 1 more Will.",
        "The hunt: 👾 on ①Lair",
        "Cards up: 🦊①Lair, 🐼⑧Wreck",
        "🦊Ann was caught at ①Lair: ❤️−3 (extra for Lair, Fierceness), 🌀+1",
        "🦊Ann ran out of Will and collapsed: back to ❤️3 and a full hand, 🌀+1",
        "🐼Bo used ⑧Wreck: 🚀+1",
        "The round ended: 🚀+1",
    ]


def test_a_named_catch_moves_assimilation_in_one_sum():
    table = Scenario(hunted=1).give(0, Card.ANTICIPATION).explore(BEACH).play(Card.ANTICIPATION).hunt(BEACH)
    assert "❤️−1, 🌀+2 (extra for Anticipation)\n" in first_round(table)


def test_stasis_is_explained_once():
    table = Scenario().give(0, Card.STASIS).explore(LAIR, LAIR).hunt(LAIR).play(Card.STASIS)
    assert "played Stasis\nThe round ended: Stasis held 🚀 back" in first_round(table)


def test_a_place_that_returns_itself_is_named_once():
    table = Scenario(hunted=1).explore(JUNGLE).hunt(LAIR).power(1, JUNGLE)
    assert "used ②Jungle: got the card back\n" in first_round(table)


def test_despair_does_not_tell_those_who_have_not_chosen_to_choose_again():
    shown = text_of(public(Scenario().give(0, Card.DESPAIR).play(Card.DESPAIR)))
    assert "Despair: any place already chosen is cancelled" in shown


def test_picks_made_at_the_same_time_stay_with_their_own_player():
    table = Scenario().seat(1, discards=(LAIR, JUNGLE, BEACH)).seat(2, discards=(LAIR, JUNGLE, ROVER))
    table.do(1, Verb.RESIST).do(2, Verb.RESIST).pick(1, LAIR).pick(2, ROVER).pick(1, BEACH)
    text = text_of(public(table))
    assert "🦊Ann resisted: ❤️−1, took back ①Lair, ④Beach\n🐼Bo resisted: ❤️−1, took back ⑤Rover\n" in text


def test_the_table_is_told_why_a_visit_gave_nothing():
    table = Scenario().explore(BEACH, BEACH).hunt(LAIR).power(1, BEACH)
    shown = text_of(finished_round(scene_of(table.state, None), 1))
    assert "Bo got nothing at ④Beach (🦊Ann used it first)" in shown
