"""Where a Hunted could be going."""

import game
from game import Card, Happened, Phase, Verb
from tests.game import playout
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, Scenario


def test_each_viewer_rules_out_what_they_have_seen():
    table = Scenario().seat(1, discards=RIVER).give(0, Card.PHOBIA).explore(LAIR, BEACH).play(Card.PHOBIA)
    table.do(0, Verb.NAME, target=1).pick(1, JUNGLE, ROVER)
    assert table.view().possible_places(1) == (LAIR, JUNGLE, BEACH, ROVER)
    assert table.view(0).possible_places(1) == (LAIR, JUNGLE, ROVER)
    assert table.view(1).possible_places(1) == (LAIR,)


def test_vortex_shows_where_a_single_card_lies():
    table = Scenario().seat(1, discards=BEACH).give(1, Card.VORTEX).give(0, Card.CLONE)
    assert table.explore(LAIR, LAIR).hunt(LAIR).play(Card.VORTEX).view().possible_places(1) == (BEACH,)


def test_the_card_from_vortex_may_be_the_one_that_the_river_returns():
    table = Scenario().seat(1, discards=BEACH, lays_two=RIVER).seat(2, lays_two=RIVER).give(1, Card.VORTEX)
    table.explore((LAIR, ROVER), (LAIR, ROVER)).hunt(LAIR).play(Card.VORTEX).pick(1, LAIR).pick(1, ROVER)
    assert table.events(Happened.SWAPPED)
    assert {ROVER, BEACH} <= set(table.view().possible_places(1))


def test_no_viewer_rules_out_a_card_that_is_laid():
    for seed in range(12):
        for state, *_ in playout.moves(playout.start(seed), seed):
            for viewer in (None, 0, 1) if state.phase is Phase.HUNTING else ():
                view = game.view(state, viewer)
                assert all(set(seat.laid) <= set(view.possible_places(seat.number)) for seat in state.hunted)
