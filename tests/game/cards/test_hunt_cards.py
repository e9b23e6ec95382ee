"""Each Hunt card."""

import game
from game import CREATURE, Card, Happened, Token, Verb
from tests.game.scenario import (
    BEACH,
    JUNGLE,
    LAIR,
    RIVER,
    ROVER,
    SOURCE,
    WRECK,
    Scenario,
)


def holding(*cards, hunted=2, **options):
    return Scenario(hunted, **options).give(CREATURE, *cards)


def test_the_cards_carry_their_printed_phases_and_tokens():
    def printed(cards):
        return " ".join(f"{card.phase or '-'}{(card.token or '')[:1]}" for card in cards)

    assert printed(game.HUNT_CARDS) == "1a 1t 2 2 2 2 2 2 2a 2a 2a 2t 2t 2t 2t 3 3 4 4 -"
    assert printed(game.SURVIVAL_CARDS) == "1 1 1 1 1 1 2 3 3 3 3 3 3 4 4"


def test_despair_stops_survival_cards_being_played_or_drawn():
    table = holding(Card.DESPAIR).seat(1, owns=SOURCE, will=2).give(1, Card.ADRENALINE, Card.WRONG_TRACK)
    assert not table.play(Card.DESPAIR).playable(1)
    table.explore(SOURCE, BEACH).hunt(LAIR, artemia=RIVER)
    assert [one.target for one in table.options(1, Verb.POWER)] == [1]
    assert table.finish_round().playable(1) == [Card.ADRENALINE]


def test_force_field_blocks_two_adjacent_places():
    table = holding(Card.FORCE_FIELD).play(Card.FORCE_FIELD)
    assert [(one.place, one.other) for one in table.options(CREATURE)] == list(game.PAIRS)
    table.place(Token.TARGET, (RIVER, BEACH))
    assert table.view().tokens.target == (RIVER, BEACH)
    assert table.places(1, Verb.LAY) == [LAIR, JUNGLE, ROVER]
    assert BEACH in table.finish_round().places(1, Verb.LAY)


def test_anticipation_moves_assimilation_once_more_if_its_hunted_is_caught():
    def moves(named):
        table = holding(Card.ANTICIPATION, hunted=3).explore(BEACH, RIVER, RIVER).play(Card.ANTICIPATION)
        return table.do(CREATURE, Verb.NAME, target=named).hunt(RIVER).finish_round().assimilation_moved

    assert [moves(named) for named in (1, 2, 3)] == [1, 2, 2]


def test_ascendancy_leaves_a_hunted_two_cards_of_their_choice():
    table = holding(Card.ASCENDANCY).explore(BEACH, RIVER).play(Card.ASCENDANCY)
    table.do(CREATURE, Verb.NAME, target=2).pick(2, ROVER, LAIR)
    assert (table.hand(2), table.pile(2), table.view(2).laid) == ((LAIR, ROVER), (JUNGLE, BEACH), (RIVER,))


def test_fierceness_costs_each_caught_hunted_one_more_will():
    table = holding(Card.FIERCENESS, hunted=3).explore(RIVER, RIVER, BEACH).play(Card.FIERCENESS).hunt(RIVER)
    assert table.will == [1, 1, 3]


def test_forbidden_zone_discards_are_chosen_in_secret_and_shown_together():
    table = holding(Card.FORBIDDEN_ZONE).explore(BEACH, RIVER).play(Card.FORBIDDEN_ZONE)
    assert table.waiting == (1, 2)
    before = table.view(1)
    table.pick(2, LAIR)
    assert (table.view(1).hunted, table.view(1).journal) == (before.hunted, before.journal)
    table.pick(1, ROVER)
    assert (table.pile(1), table.pile(2), table.waiting) == ((ROVER,), (LAIR,), (CREATURE,))


def test_interference_makes_beach_and_wreck_ineffective():
    table = holding(Card.INTERFERENCE).seat(1, discards=LAIR).seat(2, owns=WRECK)
    table.explore(BEACH, WRECK).play(Card.INTERFERENCE).hunt(LAIR)
    assert [event.card for event in table.events(Happened.VISIT_SKIPPED)] == [Card.INTERFERENCE] * 2
    assert (table.pile(1), table.rescue_moved) == ((LAIR, BEACH), 1)


def test_persecution_lets_a_power_return_one_card():
    table = holding(Card.PERSECUTION).seat(1, discards=LAIR).explore(JUNGLE, BEACH)
    table.play(Card.PERSECUTION).hunt(RIVER)
    assert table.places(1, Verb.POWER) == [None]
    assert table.power(1, JUNGLE).finish_round().pile(1) == (LAIR,)


def test_mutation_makes_the_artemia_token_cost_will_too():
    table = holding(Card.MUTATION).explore(BEACH, RIVER).play(Card.MUTATION).hunt(LAIR, artemia=BEACH)
    table.pick(1, LAIR).finish_round()
    assert (table.will, table.pile(1), table.assimilation_moved) == ([2, 3], (LAIR, BEACH), 0)


def test_phobia_shows_the_creature_alone_all_but_two_cards():
    table = holding(Card.PHOBIA).explore(BEACH, RIVER).play(Card.PHOBIA)
    table.do(CREATURE, Verb.NAME, target=1).pick(1, LAIR, ROVER)
    shown = [table.events(Happened.HAND_SHOWN, seat)[0].places for seat in (CREATURE, 1, 2, None)]
    assert shown == [(JUNGLE, RIVER), (JUNGLE, RIVER), (), ()]
    assert len(table.hand(1)) == 4


def test_virus_spreads_the_artemia_token_over_two_places():
    table = holding(Card.VIRUS).explore(BEACH, RIVER).play(Card.VIRUS).hunt(LAIR, artemia=(RIVER, BEACH))
    assert [event.seat for event in table.finish_round().events(Happened.STRUCK)] == [1, 2]


def test_clone_makes_the_target_a_second_creature():
    table = holding(Card.CLONE).explore(LAIR, RIVER).play(Card.CLONE).hunt(ROVER, target=LAIR)
    assert (table.will, table.assimilation_moved) == ([1, 3], 1)
    assert table.events(Happened.CAUGHT)[0].token is Token.TARGET


def test_mirage_makes_two_places_ineffective():
    table = holding(Card.MIRAGE).explore(BEACH, RIVER).play(Card.MIRAGE).hunt(LAIR, target=(RIVER, BEACH))
    assert [event.card for event in table.events(Happened.VISIT_SKIPPED)] == [Card.MIRAGE] * 2


def test_scream_costs_two_cards_or_one_will_and_leaves_the_power():
    table = holding(Card.SCREAM).explore(RIVER, RIVER).play(Card.SCREAM).hunt(LAIR, target=RIVER)
    table.pick(1, LAIR, ROVER).power(1, RIVER).do(2, Verb.LOSE_WILL).power(2, RIVER)
    assert (table.will, table.pile(1), table.pile(2)) == ([3, 2], (LAIR, RIVER, ROVER), (RIVER,))


def test_toxin_costs_a_survival_card_and_the_place():
    table = holding(Card.TOXIN).give(1, Card.ADRENALINE, Card.SMOKESCREEN).explore(RIVER, RIVER)
    table.play(Card.TOXIN).hunt(LAIR, target=RIVER).pick(1, Card.SMOKESCREEN)
    assert (table.cards(1), table.view().survival_discards) == ((Card.ADRENALINE,), (Card.SMOKESCREEN,))
    assert [event.card for event in table.events(Happened.VISIT_SKIPPED)] == [Card.TOXIN] * 2


def test_cataclysm_makes_one_place_ineffective_after_the_reveal():
    table = (
        holding(Card.CATACLYSM).explore(BEACH, RIVER).hunt(LAIR).play(Card.CATACLYSM).pick(CREATURE, BEACH)
    )
    assert table.view().ineffective == (BEACH,)
    assert table.waiting == (2,)


def test_detour_moves_a_visit_to_an_adjacent_place():
    table = holding(Card.DETOUR).explore(BEACH, RIVER).hunt(ROVER).play(Card.DETOUR)
    assert [one.place for one in table.options(CREATURE) if one.target == 1] == [RIVER, ROVER, SOURCE]
    assert table.move(CREATURE, 1, BEACH, to=ROVER).will == [2, 3]


def test_stasis_holds_rescue():
    table = holding(Card.STASIS).explore(RIVER, RIVER).hunt(RIVER).play(Card.STASIS)
    assert (table.view().round, table.rescue_moved, len(table.events(Happened.RESCUE_HELD))) == (2, 0, 1)


def test_tracking_allows_two_cards_in_the_next_round_only():
    table = holding(Card.TRACKING, Card.INTERFERENCE, Card.PERSECUTION).stack(Card.FIERCENESS)
    table.explore(RIVER, RIVER).hunt(RIVER).play(Card.TRACKING)
    table.explore(BEACH, BEACH).play(Card.PERSECUTION, Card.INTERFERENCE)
    assert not table.playable(CREATURE)
    view = table.hunt(LAIR).finish_round(2).view()
    assert view.hunt_discards == (Card.TRACKING, Card.PERSECUTION, Card.INTERFERENCE)
    assert (view.hunt_plays_left, view.hunt_size) == (1, 3)


def test_flashback_acts_as_the_top_discard_with_its_phase_and_token():
    table = holding(Card.FLASHBACK).spent(Card.DESPAIR, Card.CLONE)
    assert not table.playable(CREATURE)
    table.explore(BEACH, RIVER).play(Card.FLASHBACK).hunt(BEACH, target=RIVER)
    assert table.will == [2, 2]
    assert table.events(Happened.CARD_PLAYED)[0].cards == (Card.CLONE,)
    assert table.view().hunt_discards == (Card.DESPAIR, Card.CLONE, Card.FLASHBACK)
