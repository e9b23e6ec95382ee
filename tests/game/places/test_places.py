"""The power of each place, where the editions agree."""

import pytest

import game
from game import CREATURE, PLACES, Ask, Card, Cause, Happened, Verb
from tests.game.scenario import (
    ARTEFACT,
    BEACH,
    JUNGLE,
    LAIR,
    RIVER,
    ROVER,
    SHELTER,
    SOURCE,
    SWAMP,
    WRECK,
    Scenario,
)


def test_lair_copies_the_place_of_the_creature():
    table = Scenario(1).explore(LAIR).hunt(WRECK).power(1, WRECK)
    (used,) = table.events(Happened.POWER_USED)
    assert (used.place, used.power) == (LAIR, WRECK)
    assert table.rescue_moved == 2


def test_lair_costs_one_more_will_when_caught():
    table = Scenario(2).explore(LAIR, BEACH).hunt(LAIR).finish_round()
    assert table.will == [1, 3]
    assert [event.cause for event in table.events(Happened.WILL_LOST)] == [Cause.CAUGHT, Cause.LAIR]
    assert table.assimilation_moved == 1


def test_jungle_returns_itself_and_one_discard():
    table = Scenario(1).seat(1, discards=(LAIR, RIVER)).explore(JUNGLE).hunt(BEACH).power(1, JUNGLE, RIVER)
    assert table.hand(1) == (JUNGLE, RIVER, BEACH, ROVER)
    assert table.pile(1) == (LAIR,)


def test_jungle_returns_itself_when_the_pile_is_empty():
    table = Scenario(1).explore(JUNGLE).hunt(BEACH).power(1, JUNGLE)
    assert table.hand(1) == PLACES[:5]


def test_river_lets_two_cards_be_laid_and_one_kept_after_the_tokens():
    table = Scenario(1).explore(RIVER).hunt(LAIR).power(1, RIVER)
    table.explore((BEACH, ROVER)).hunt(BEACH)
    assert table.view(1).tokens.creature == (BEACH,)
    table.pick(1, ROVER)
    assert table.events(Happened.REVEALED)[-1].places == (ROVER,)
    assert BEACH in table.hand(1)
    assert [event.place for event in table.events(Happened.RIVER_RETURNED, 1)] == [BEACH]
    assert not table.events(Happened.RIVER_RETURNED, CREATURE)


def test_river_lasts_one_round():
    table = Scenario(1).seat(1, lays_two=RIVER).explore((BEACH, ROVER)).hunt(LAIR).finish_round()
    assert table.do(1, Verb.LAY, LAIR).asked(1) is Ask.LAID


def test_beach_puts_the_marker_on():
    table = Scenario(1).explore(BEACH).hunt(LAIR).power(1, BEACH)
    assert table.view().marker
    assert table.rescue_moved == 1


def test_beach_takes_the_marker_off_and_moves_rescue():
    table = Scenario(1).board(marker=True).explore(BEACH).hunt(LAIR).power(1, BEACH)
    assert not table.view().marker
    assert table.rescue_moved == 2


@pytest.mark.parametrize("place", [BEACH, WRECK])
def test_beach_and_wreck_work_once_a_round_for_the_whole_table(place):
    table = Scenario(2).seat(1, owns=WRECK).seat(2, owns=WRECK, discards=LAIR)
    table.explore(place, place).hunt(LAIR).power(1, place)
    assert table.powers(2) == set()
    assert table.places(2, Verb.TAKE_BACK) == [LAIR]


def test_beach_is_left_for_the_next_hunted_by_one_who_declines():
    assert Scenario(2).explore(BEACH, BEACH).hunt(LAIR).passes(1).powers(2) == {BEACH}


def test_rover_takes_a_reserve_card_that_is_not_owned():
    table = Scenario(1).seat(1, owns=(SWAMP, WRECK), discards=SWAMP).explore(ROVER).hunt(LAIR)
    assert table.places(1, Verb.POWER) == [SHELTER, SOURCE, ARTEFACT]
    table.power(1, ROVER, SOURCE)
    assert SOURCE in table.hand(1)
    assert table.view().reserve.count(SOURCE) == 2


def test_rover_cannot_take_a_card_that_has_run_out():
    table = Scenario(3, edition="rulebook").seat(2, owns=WRECK).seat(3, owns=WRECK)
    assert WRECK not in table.explore(ROVER, LAIR, LAIR).hunt(LAIR).places(1, Verb.POWER)


def test_swamp_returns_itself_and_two_discards():
    table = Scenario(1).seat(1, owns=SWAMP, discards=(LAIR, JUNGLE, RIVER)).explore(SWAMP).hunt(BEACH)
    table.power(1, SWAMP, RIVER).pick(1, LAIR)
    assert table.pile(1) == (JUNGLE,)
    assert SWAMP in table.hand(1)


def test_shelter_draws_two_keeps_one_in_secret_and_discards_the_other():
    table = Scenario(2).seat(1, owns=SHELTER).stack(Card.VORTEX, Card.ADRENALINE)
    table.explore(SHELTER, BEACH).hunt(LAIR).power(1, SHELTER).pick(1, Card.ADRENALINE)
    assert table.cards(1) == (Card.ADRENALINE,)
    assert table.view().survival_discards == (Card.VORTEX,)
    assert [event.card for event in table.events(Happened.KEPT, 1)] == [Card.ADRENALINE]
    assert not table.events(Happened.KEPT, 2)


def test_shelter_draws_the_last_card_and_then_reshuffles():
    table = Scenario(1).seat(1, owns=SHELTER).spent(*game.SURVIVAL_CARDS[1:])
    table.explore(SHELTER).hunt(LAIR).power(1, SHELTER)
    assert table.options(1)[0].card is game.SURVIVAL_CARDS[0]
    assert (table.view().survival_deck_size, table.view().survival_discards) == (13, ())
    assert len(table.events(Happened.RESHUFFLED)) == 1


def test_shelter_offers_nothing_when_every_card_is_held():
    table = Scenario(2).seat(1, owns=SHELTER, discards=LAIR).give(2, *game.SURVIVAL_CARDS)
    assert table.explore(SHELTER, BEACH).hunt(LAIR).until_asked(1, Ask.VISIT).powers(1) == set()


def test_wreck_moves_rescue():
    table = Scenario(1).seat(1, owns=WRECK).explore(WRECK).hunt(LAIR).power(1, WRECK)
    assert [event.cause for event in table.events(Happened.RESCUE_MOVED)] == [Cause.POWER, Cause.ROUND_END]


def test_source_heals_any_hunted_who_has_lost_will():
    table = Scenario(3).seat(1, owns=SOURCE).seat(3, will=1).explore(SOURCE, BEACH, BEACH).hunt(LAIR)
    assert [one.target for one in table.options(1, Verb.POWER)] == [3, None]
    assert table.power(1, SOURCE, target=3).will == [3, 3, 2]


def test_source_draws_a_survival_card():
    table = Scenario(1).seat(1, owns=SOURCE).stack(Card.VORTEX).explore(SOURCE).hunt(LAIR).power(1, SOURCE)
    assert table.cards(1) == (Card.VORTEX,)


def test_artefact_discards_a_card_and_moves_a_hunted_out_of_danger():
    table = Scenario(2).seat(1, owns=ARTEFACT).explore(ARTEFACT, RIVER).hunt(RIVER).power(1, ARTEFACT, LAIR)
    assert [one.place for one in table.options(1) if one.target == 2] == [JUNGLE, BEACH, WRECK]
    table.move(1, 2, RIVER, to=WRECK).power(2, WRECK)
    assert table.pile(1) == (LAIR, ARTEFACT)
    assert (table.will, table.rescue_moved) == ([3, 3], 2)
