"""Questions that leave a person nothing to choose."""

import pytest
from msgspec.structs import replace

import game
from game import Ask, Card, Verb
from handlers.messages import Room
from handlers.screens.play.panel import panel
from handlers.table.turns import play
from handlers.table.viewing import scene_for
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, SWAMP, Scenario
from tests.handlers.screens.scenes import labels_of
from tests.handlers.table.solo import Solo


def seated(scenario, side, group=False):
    table = replace(Solo(side, 0).table, state=scenario.state, log=())
    return play.settle(replace(table, room=Room(-5)) if group else table, 2000)


@pytest.mark.parametrize(
    ("card", "group", "asked"),
    [(Card.STASIS, False, False), (Card.DESPAIR, False, True), (Card.STASIS, True, True)],
)
def test_r5_a_solo_creature_gets_ready_only_if_it_has_a_card_to_play(card, group, asked):
    table = seated(Scenario(hunted=1).give(0, card), "creature", group)
    assert (game.CREATURE in game.waiting_for(table.state)) == asked


def test_r5_a_guided_creature_begins_with_the_hunt():
    assert {Solo("creature", seed, guided=True).scene.prompt.kind for seed in range(8)} == {Ask.PLACE_TOKEN}


def at_the_swamp(*discards, cards=()):
    table = Scenario(hunted=1).seat(1, owns=SWAMP, discards=discards).give(1, *cards)
    return table.explore(SWAMP).hunt(BEACH)


def test_r4_the_swamp_brings_back_two_discards_without_a_question():
    before = at_the_swamp(LAIR, RIVER)
    table = seated(before, "hunted")
    assert (table.state.round, table.state.seats[1].discards) == (2, ())
    assert [action.verb for action in table.log] == [Verb.POWER]
    assert game.reduce(before.state, table.log[0])[0] == table.state
    assert seated(at_the_swamp(LAIR, RIVER, JUNGLE), "hunted").log == ()


@pytest.mark.parametrize(("card", "group"), [(Card.GATE, False), (Card.GATE, True), (Card.ADRENALINE, True)])
def test_r4_with_a_card_that_could_be_played_the_swamp_has_one_button(card, group):
    table = seated(at_the_swamp(LAIR, RIVER, cards=(card,)), "hunted", group)
    labels = labels_of(panel(scene_for(table, 1)))
    assert [label for label in labels if "his card" in label] == ["This card + every discard"]
