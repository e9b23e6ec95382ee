"""Each Survival card."""

import pytest

from game import CREATURE, Ask, Card, Happened, Verb
from tests.game.scenario import (
    ARTEFACT,
    BEACH,
    JUNGLE,
    LAIR,
    RIVER,
    ROVER,
    SOURCE,
    WRECK,
    Scenario,
)


def holding(card, **options):
    return Scenario(2, **options).give(1, card)


def test_adrenaline_restores_one_will_and_is_discarded_at_once():
    table = holding(Card.ADRENALINE).seat(1, will=1).play(Card.ADRENALINE)
    assert (table.will, table.cards(1), table.view().survival_discards) == ([2, 3], (), (Card.ADRENALINE,))


def test_ingenuity_puts_the_marker_on_the_beach():
    assert holding(Card.INGENUITY).play(Card.INGENUITY).view().marker


def test_sacrifice_trades_a_place_card_for_the_creatures_card():
    table = (
        holding(Card.SACRIFICE).give(CREATURE, Card.DESPAIR, Card.CLONE).play(Card.SACRIFICE).pick(1, LAIR)
    )
    assert (table.pile(1), table.waiting) == ((LAIR,), (1, 2))
    assert not table.explore(BEACH, BEACH).playable(CREATURE)


def test_sixth_sense_takes_back_two_cards():
    table = holding(Card.SIXTH_SENSE).seat(1, discards=(LAIR, JUNGLE, RIVER)).play(Card.SIXTH_SENSE)
    assert table.pick(1, RIVER, LAIR).pile(1) == (JUNGLE,)


def test_smokescreen_hides_every_pile_from_the_creature_for_the_round():
    table = holding(Card.SMOKESCREEN).seat(2, discards=LAIR).play(Card.SMOKESCREEN)
    assert [table.view(seat).of(2).discards for seat in (CREATURE, None, 1)] == [None, None, (LAIR,)]
    table.explore(BEACH, BEACH).hunt(BEACH)
    assert table.view(CREATURE).of(2).discards == (LAIR, BEACH)


@pytest.mark.parametrize("held", [1, 3])
def test_strike_back_shows_two_hunt_cards_and_puts_them_under_the_deck(held):
    cards = (Card.CLONE, Card.SCREAM, Card.STASIS)[:held]
    table = holding(Card.STRIKE_BACK).give(CREATURE, *cards).play(Card.STRIKE_BACK)
    lost = table.events(Happened.HUNT_CARDS_LOST)[0].cards
    assert len(lost) == min(2, held)
    assert sorted(lost + table.cards(CREATURE)) == sorted(cards)
    assert table.state.hunt_deck[-len(lost) :] == lost


def test_strike_back_spares_a_random_card():
    def spared(seed):
        table = holding(Card.STRIKE_BACK, seed=seed).give(CREATURE, Card.CLONE, Card.SCREAM, Card.STASIS)
        return table.play(Card.STRIKE_BACK).cards(CREATURE)

    assert len({spared(seed) for seed in range(20)}) == 3


def test_vortex_swaps_the_laid_card_with_a_discard_after_the_tokens():
    table = holding(Card.VORTEX).seat(1, discards=(LAIR, RIVER)).explore(BEACH, ROVER).hunt(BEACH)
    table.play(Card.VORTEX).do(1, Verb.SWAP, BEACH, other=RIVER)
    assert (table.prompt(1).place, table.pile(1), table.will) == (RIVER, (LAIR, BEACH), [3, 3])


def test_detector_shields_only_its_player_from_the_artemia_token():
    table = holding(Card.DETECTOR).give(CREATURE, Card.MUTATION).explore(BEACH, BEACH).play(Card.MUTATION)
    table.hunt(LAIR, artemia=BEACH).play(Card.DETECTOR).power(1, BEACH).pick(2, LAIR)
    assert (table.will, table.pile(1), table.pile(2)) == ([3, 2], (BEACH,), (LAIR, BEACH))


def test_dodge_shields_only_its_player_from_the_creature():
    table = holding(Card.DODGE).explore(BEACH, BEACH).hunt(BEACH).play(Card.DODGE).power(1, BEACH)
    assert (table.will, table.assimilation_moved, table.view().marker) == ([3, 2], 1, True)


def test_drone_uses_the_rover_in_place_of_the_visit():
    table = holding(Card.DRONE).explore(BEACH, RIVER).hunt(ROVER).play(Card.DRONE).power(1, ROVER, WRECK)
    assert WRECK in table.hand(1)
    assert (table.view().marker, table.waiting) == (False, (2,))


def test_gate_uses_an_adjacent_power():
    table = holding(Card.GATE).explore(RIVER, RIVER).hunt(WRECK).play(Card.GATE)
    assert table.powers(1) == {JUNGLE, BEACH, WRECK}
    table.power(1, WRECK)
    assert (table.rescue_moved, table.will, table.view().of(1).pending) == (1, [3, 3], None)


def test_hologram_moves_the_artemia_token():
    table = holding(Card.HOLOGRAM).board(rescue_left=6).explore(BEACH, RIVER).hunt(LAIR, artemia=BEACH)
    assert table.play(Card.HOLOGRAM).places(1, Verb.MOVE_TOKEN) == [RIVER, ROVER, SOURCE]
    assert [event.seat for event in table.pick(1, RIVER).finish_round().events(Happened.STRUCK)] == [2]


def test_wrong_track_moves_the_creature():
    table = holding(Card.WRONG_TRACK).explore(BEACH, RIVER).hunt(BEACH).play(Card.WRONG_TRACK).pick(1, RIVER)
    assert table.finish_round().will == [3, 2]


def test_amplifier_takes_the_marker_off_and_moves_rescue():
    table = holding(Card.AMPLIFIER).board(marker=True).explore(RIVER, RIVER).hunt(RIVER).play(Card.AMPLIFIER)
    assert (table.view().marker, table.rescue_moved) == (False, 2)


def test_double_back_returns_the_played_card():
    table = holding(Card.DOUBLE_BACK).explore(RIVER, RIVER).hunt(RIVER).play(Card.DOUBLE_BACK)
    assert (table.pile(1), table.pile(2)) == ((), (RIVER,))


def test_double_back_returns_one_of_two_played_cards():
    table = holding(Card.DOUBLE_BACK, edition="rulebook").seat(1, lays_two=ARTEFACT)
    table.explore((RIVER, BEACH), RIVER).hunt(RIVER).until_asked(1, Ask.END_WINDOW)
    assert table.play(Card.DOUBLE_BACK).pick(1, BEACH).pile(1) == (RIVER,)
