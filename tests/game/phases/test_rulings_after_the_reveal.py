"""Rulings R12 to R30: Reckoning and the end of the round."""

import pytest

from game import CREATURE, PLACES, Ask, Card, Cause, Happened, Token, Verb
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


def two_visits(hunted=1):
    return Scenario(hunted, edition="rulebook").seat(1, lays_two=ARTEFACT)


def two_hunt_cards(*cards, hunted=1, **options):
    return Scenario(hunted, **options).board(hunt_limit=2).give(CREATURE, *cards)


def test_r12_the_window_opens_again_after_each_reaction():
    table = Scenario(2).give(CREATURE, Card.DETOUR).give(1, Card.DODGE).give(2, Card.WRONG_TRACK)
    table.explore(BEACH, LAIR).hunt(RIVER).passes(2)
    assert table.waiting == (CREATURE,)
    table.play(Card.DETOUR).move(CREATURE, 1, BEACH, to=RIVER)
    assert table.waiting == (1, 2)
    assert table.passes(2).play(Card.DODGE).waiting == (2,)
    assert table.passes(2).powers(1) == {RIVER}


def test_r12_the_window_opens_again_after_a_move_by_the_artefact():
    table = Scenario(2).seat(1, owns=ARTEFACT).give(2, Card.DODGE).explore(ARTEFACT, BEACH).hunt(RIVER)
    assert table.power(1, ARTEFACT, LAIR).move(1, 2, BEACH, to=RIVER).playable(2) == [Card.DODGE]


@pytest.mark.parametrize("card", [Card.SCREAM, Card.TOXIN, Card.MIRAGE])
def test_r12_the_targets_other_cards_still_apply_to_one_who_dodges(card):
    table = two_hunt_cards(Card.CLONE, card).give(1, Card.DODGE).explore(BEACH).play(Card.CLONE, card)
    table.hunt(LAIR, target=(RIVER, BEACH) if card is Card.MIRAGE else BEACH).play(Card.DODGE).finish_round()
    assert (table.events(Happened.TARGETED) + table.events(Happened.VISIT_SKIPPED))[0].card is card
    assert not table.events(Happened.CAUGHT)


def drawing_wrong_track(**options):
    """Seat 2 is at the Source with the Creature on the River, and Wrong Track tops the deck."""
    return Scenario(3, **options).seat(2, owns=SOURCE).stack(Card.WRONG_TRACK)


def test_r13_a_drawn_reaction_may_be_played_at_once_and_the_window_opens_again():
    table = drawing_wrong_track().give(3, Card.DODGE).explore(LAIR, SOURCE, BEACH).hunt(RIVER).passes(1)
    table.power(2, SOURCE).play(Card.WRONG_TRACK).pick(2, BEACH)
    assert table.playable(3) == [Card.DODGE]


def test_r13_only_the_drawn_card_is_offered_and_not_after_another_card():
    def after_the_draw(table):
        return (
            table.explore(LAIR, SOURCE, BEACH)
            .hunt(RIVER, artemia=ROVER)
            .until_asked(2, Ask.VISIT)
            .power(2, SOURCE)
        )

    def table():
        return drawing_wrong_track().board(rescue_left=6).give(2, Card.INGENUITY, Card.HOLOGRAM)

    assert after_the_draw(table()).playable(2) == [Card.WRONG_TRACK]
    assert after_the_draw(table().play(Card.INGENUITY)).waiting == (3,)


def test_r13_the_card_kept_at_the_shelter_may_be_played():
    table = Scenario(1).seat(1, owns=SHELTER).stack(Card.WRONG_TRACK, Card.GATE).explore(SHELTER).hunt(LAIR)
    assert table.power(1, SHELTER).pick(1, Card.WRONG_TRACK).playable(1) == [Card.WRONG_TRACK]


@pytest.mark.parametrize(("edition", "will"), [("voyage", 3), ("rulebook", 2)])
def test_r14_a_resolved_visit_is_struck_only_in_rulebook(edition, will):
    table = drawing_wrong_track(edition=edition).explore(BEACH, SOURCE, ROVER).hunt(RIVER).power(1, BEACH)
    table.power(2, SOURCE).play(Card.WRONG_TRACK).pick(2, BEACH).finish_round()
    assert table.will[0] == will
    assert len([event for event in table.events(Happened.POWER_USED) if event.seat == 1]) == 1


def test_r14_in_rulebook_a_freed_visit_is_resolved_before_later_seats():
    table = drawing_wrong_track(edition="rulebook").explore(RIVER, SOURCE, ROVER).hunt(RIVER)
    table.power(2, SOURCE).play(Card.WRONG_TRACK).pick(2, JUNGLE)
    assert table.waiting == (1,)
    assert table.finish_round().will == [3, 3, 3]


@pytest.mark.parametrize(("edition", "movable"), [("voyage", {2, 3}), ("rulebook", {1, 2, 3})])
def test_r14_a_finished_hunted_is_not_moved(edition, movable):
    table = drawing_wrong_track(edition=edition).give(CREATURE, Card.DETOUR).explore(BEACH, SOURCE, ROVER)
    table.hunt(RIVER).passes(CREATURE, 1).power(2, SOURCE).play(Card.WRONG_TRACK).pick(2, JUNGLE).play(
        Card.DETOUR
    )
    assert {one.target for one in table.options(CREATURE)} == movable
    assert table.move(CREATURE, 2, SOURCE, to=WRECK).waiting == (3,)


def test_r15_a_moved_visit_is_at_its_new_place_but_the_played_card_is_discarded():
    table = Scenario(1).give(CREATURE, Card.DETOUR).explore(JUNGLE).hunt(LAIR).play(Card.DETOUR)
    table.move(CREATURE, 1, JUNGLE, to=LAIR)
    assert (table.will, table.pile(1)) == ([1], (JUNGLE,))


def test_r16_the_artefact_needs_a_card_in_hand():
    table = Scenario(1).seat(1, owns=ARTEFACT, discards=PLACES[:5]).explore(ARTEFACT).hunt(LAIR)
    assert (table.asked(1), table.powers(1)) == (Ask.VISIT, set())


def test_r16_the_artefact_moves_only_the_unfinished_and_its_user_starts_over():
    def moving():
        table = Scenario(3).seat(2, owns=ARTEFACT).explore(BEACH, ARTEFACT, BEACH).hunt(SOURCE).passes(1)
        return table.power(2, ARTEFACT, LAIR)

    assert {one.target for one in moving().options(2)} == {2, 3}
    assert moving().move(2, 2, ARTEFACT, to=ROVER).powers(2) == {ROVER}
    assert moving().move(2, 2, ARTEFACT, to=SOURCE).will == [3, 2, 3]


def test_r17_a_copied_swamp_returns_the_played_card():
    table = Scenario(1).seat(1, discards=(RIVER, BEACH)).explore(LAIR).hunt(SWAMP).power(1, SWAMP, RIVER)
    assert table.hand(1) == PLACES[:5]


def test_r17_a_visit_whose_card_returned_still_stands():
    table = (
        drawing_wrong_track(edition="rulebook").explore(JUNGLE, SOURCE, ROVER).hunt(RIVER).power(1, JUNGLE)
    )
    table.power(2, SOURCE).play(Card.WRONG_TRACK).pick(2, JUNGLE).finish_round()
    assert (table.will[0], table.hand(1)) == (2, PLACES[:5])


def test_r18_the_lair_copies_the_creature_or_its_clone_but_never_the_lair():
    def at_the_lair(creature):
        table = Scenario(1).give(CREATURE, Card.CLONE).give(1, Card.DODGE).explore(LAIR).play(Card.CLONE)
        return table.hunt(creature, target=WRECK)

    assert at_the_lair(BEACH).powers(1) == {BEACH, WRECK}
    assert at_the_lair(LAIR).play(Card.DODGE).powers(1) == {WRECK}


def test_r18_the_whole_pile_does_not_include_the_lair_just_played():
    table = Scenario(1, edition="rulebook").seat(1, discards=RIVER).explore(LAIR).hunt(BEACH).power(1, LAIR)
    assert table.pile(1) == (LAIR,)


def test_r18_gate_counts_from_where_the_visit_stands_and_may_copy_the_lair():
    table = (
        Scenario(1, edition="rulebook").give(1, Card.GATE).give(CREATURE, Card.DETOUR).seat(1, discards=ROVER)
    )
    table.explore(RIVER).hunt(WRECK).play(Card.DETOUR).move(CREATURE, 1, RIVER, to=JUNGLE).play(Card.GATE)
    assert table.powers(1) == {LAIR, WRECK, RIVER, SHELTER}


def test_r18_drone_and_gate_are_not_offered_once_a_power_has_begun():
    table = Scenario(1).seat(1, owns=SOURCE).stack(Card.GATE).explore(SOURCE).hunt(LAIR).power(1, SOURCE)
    assert table.view().round == 2


def test_r19_an_ineffective_place_can_be_copied_but_can_copy_nothing():
    table = Scenario(2).give(CREATURE, Card.INTERFERENCE).give(2, Card.DRONE, Card.GATE).explore(LAIR, BEACH)
    table.play(Card.INTERFERENCE).hunt(WRECK).power(1, WRECK)
    assert (table.view().round, table.rescue_moved) == (2, 2)


def test_r20_a_copy_uses_up_the_wreck_but_not_the_beach():
    table = Scenario(3).seat(2, owns=WRECK).give(1, Card.GATE).board(marker=True)
    table.explore(RIVER, WRECK, BEACH).hunt(LAIR).play(Card.GATE).power(1, WRECK).power(3, BEACH)
    assert table.events(Happened.VISIT_SKIPPED)[0].cause is Cause.ALREADY_USED
    assert table.rescue_moved == 3


def test_r20_ingenuity_and_amplifier_do_not_use_up_the_beach():
    table = Scenario(1).give(1, Card.INGENUITY).play(Card.INGENUITY).explore(BEACH).hunt(LAIR).power(1, BEACH)
    assert table.rescue_moved == 2
    table = Scenario(1).give(1, Card.AMPLIFIER).explore(BEACH).hunt(LAIR).power(1, BEACH).play(Card.AMPLIFIER)
    assert table.rescue_moved == 2


def persecuted(place, *cards):
    table = Scenario(1, edition="rulebook").seat(1, owns=SWAMP, discards=(RIVER, BEACH, ROVER))
    return table.give(1, *cards).give(CREATURE, Card.PERSECUTION).explore(place).play(Card.PERSECUTION)


def test_r21_persecution_leaves_the_swamp_and_the_lair_one_card():
    assert persecuted(SWAMP).hunt(LAIR).power(1, SWAMP).pile(1) == (RIVER, BEACH, ROVER)
    assert persecuted(SWAMP).hunt(LAIR).do(1, Verb.TAKE_BACK, BEACH).pile(1) == (RIVER, ROVER, SWAMP)
    assert persecuted(LAIR).hunt(WRECK).powers(1) == {WRECK}


def test_r21_a_borrowed_power_may_return_one_discard():
    table = persecuted(JUNGLE, Card.GATE).hunt(WRECK).play(Card.GATE).do(1, Verb.TAKE_BACK, BEACH)
    assert table.pile(1) == (JUNGLE, RIVER, ROVER)


def test_r21_a_collapse_still_returns_everything():
    table = Scenario(1).seat(1, will=1, discards=(LAIR, JUNGLE)).give(CREATURE, Card.PERSECUTION)
    assert table.explore(RIVER).play(Card.PERSECUTION).hunt(RIVER).hand(1) == PLACES[:5]


def test_r22_only_one_of_river_and_artefact_is_pending():
    table = two_visits().seat(1, owns=ARTEFACT).explore((RIVER, ARTEFACT)).hunt(LAIR)
    table.pick(1, RIVER).power(1, RIVER).power(1, ARTEFACT)
    assert (table.view().of(1).lays_two, table.prompt(1).left) == (ARTEFACT, 2)


def test_r22_a_pending_river_and_survival_cards_survive_a_collapse():
    table = two_visits().seat(1, will=1).give(1, Card.SMOKESCREEN).explore((RIVER, BEACH)).hunt(BEACH)
    table.power(1, RIVER)
    assert table.events(Happened.COLLAPSED)
    assert (table.view().of(1).lays_two, table.cards(1)) == (RIVER, (Card.SMOKESCREEN,))


def test_r23_the_hunted_orders_two_visits_of_one_step():
    table = two_visits().explore((RIVER, BEACH)).hunt(LAIR)
    assert table.places(1, Verb.VISIT) == [RIVER, BEACH]
    assert table.pick(1, BEACH).power(1, BEACH).powers(1) == {RIVER}


def test_r23_the_artemia_token_and_mutation_strike_per_visit():
    table = two_visits().board(hunt_limit=2).give(CREATURE, Card.VIRUS, Card.MUTATION).explore((RIVER, BEACH))
    table.play(Card.VIRUS, Card.MUTATION).hunt(LAIR, artemia=(RIVER, BEACH)).pick(1, LAIR, ROVER)
    assert (table.will, table.hand(1)) == ([1], (JUNGLE,))


def test_r23_the_creature_strikes_per_visit_and_fierceness_once():
    table = two_visits().seat(1, will=9).board(hunt_limit=2).give(CREATURE, Card.CLONE, Card.FIERCENESS)
    table.explore((LAIR, BEACH)).play(Card.CLONE, Card.FIERCENESS).hunt(LAIR, target=BEACH)
    causes = [event.cause for event in table.events(Happened.WILL_LOST)]
    assert causes == [Cause.CAUGHT, Cause.LAIR, Cause.CAUGHT, Cause.CARD]


@pytest.mark.parametrize("card", [Card.SCREAM, Card.TOXIN])
def test_r23_scream_and_toxin_strike_once_per_hunted(card):
    table = two_visits().board(hunt_limit=2).give(CREATURE, card, Card.MIRAGE).explore((RIVER, BEACH))
    table.play(card, Card.MIRAGE).hunt(LAIR, target=(RIVER, BEACH)).finish_round()
    assert len(table.events(Happened.TARGETED)) == 1


def test_r23_dodge_and_detector_cover_both_visits():
    table = two_visits().give(CREATURE, Card.CLONE).give(1, Card.DODGE).explore((RIVER, BEACH))
    assert table.play(Card.CLONE).hunt(RIVER, target=BEACH).play(Card.DODGE).finish_round().will == [3]
    table = two_visits().give(CREATURE, Card.VIRUS).give(1, Card.DETECTOR).explore((RIVER, BEACH))
    table.play(Card.VIRUS).hunt(LAIR, artemia=(RIVER, BEACH)).play(Card.DETECTOR).finish_round()
    assert not table.events(Happened.STRUCK)


def test_r24_catches_by_both_move_assimilation_once_and_a_visit_under_both_is_caught_once():
    def hunted_by_both(clone):
        return (
            Scenario(2)
            .give(CREATURE, Card.CLONE)
            .explore(RIVER, BEACH)
            .play(Card.CLONE)
            .hunt(RIVER, target=clone)
        )

    assert (hunted_by_both(BEACH).will, hunted_by_both(BEACH).assimilation_moved) == ([2, 2], 1)
    assert hunted_by_both(RIVER).will == [2, 3]


def test_r24_the_clone_counts_for_anticipation():
    table = two_hunt_cards(Card.CLONE, Card.ANTICIPATION).explore(RIVER).play(Card.CLONE, Card.ANTICIPATION)
    assert table.hunt(LAIR, target=RIVER).assimilation_moved == 2


@pytest.mark.parametrize(("card", "movable"), [(Card.CLONE, 2), (Card.SCREAM, 1)])
def test_r24_wrong_track_moves_the_target_only_as_the_clone(card, movable):
    table = Scenario(1).give(CREATURE, card).give(1, Card.WRONG_TRACK).explore(RIVER).play(card)
    table.hunt(LAIR, target=RIVER).play(Card.WRONG_TRACK)
    assert len({one.token for one in table.options(1)}) == movable


def test_r25_a_moved_pair_lands_on_one_place_beside_it_with_all_its_effects():
    table = two_hunt_cards(Card.CLONE, Card.MIRAGE).give(1, Card.WRONG_TRACK).explore(RIVER)
    table.play(Card.CLONE, Card.MIRAGE).hunt(SWAMP, target=(RIVER, BEACH)).play(Card.WRONG_TRACK)
    assert [one.place for one in table.options(1) if one.token is Token.TARGET] == [
        JUNGLE,
        ROVER,
        WRECK,
        SOURCE,
    ]
    table.pick(1, ROVER)
    assert (table.view().tokens.target, table.view().ineffective, table.powers(1)) == (
        (ROVER,),
        (ROVER,),
        {RIVER},
    )


def test_r26_under_scream_a_hunted_with_one_card_loses_the_will():
    table = Scenario(1).seat(1, discards=(LAIR, JUNGLE, RIVER)).give(CREATURE, Card.SCREAM).explore(BEACH)
    table.play(Card.SCREAM).hunt(LAIR, target=BEACH)
    assert (table.will, table.hand(1)) == ([2], (ROVER,))


def test_r27_will_stops_at_zero():
    table = Scenario(1).seat(1, will=1).explore(LAIR).hunt(LAIR)
    assert [event.left for event in table.events(Happened.WILL_LOST)] == [0]


def test_r27_a_hunted_without_will_cannot_be_healed():
    table = Scenario(1, edition="rulebook").seat(1, will=1, owns=SOURCE).give(CREATURE, Card.SCREAM)
    table.explore(SOURCE).play(Card.SCREAM).hunt(LAIR, target=SOURCE).do(1, Verb.LOSE_WILL)
    assert [one.target for one in table.options(1, Verb.POWER)] == [None]


def test_r28_stasis_does_not_stop_amplifier():
    table = Scenario(1).give(CREATURE, Card.STASIS).give(1, Card.AMPLIFIER).board(marker=True)
    table.explore(RIVER).hunt(RIVER).play(Card.STASIS, Card.AMPLIFIER)
    assert [event.card for event in table.events(Happened.RESCUE_MOVED)] == [Card.AMPLIFIER]


def test_r29_flashback_copies_only_a_card_of_an_earlier_round():
    table = two_hunt_cards(Card.FLASHBACK, Card.SCREAM).explore(RIVER).play(Card.SCREAM)
    assert not table.playable(CREATURE)
    table = two_hunt_cards(Card.FLASHBACK, Card.SCREAM).spent(Card.CLONE).explore(RIVER)
    assert table.play(Card.SCREAM, Card.FLASHBACK).view().played[-1].effect is Card.CLONE


def test_r30_under_smokescreen_only_the_hunted_hear_which_cards_move():
    table = Scenario(2).give(1, Card.SMOKESCREEN).give(2, Card.VORTEX).seat(2, discards=(LAIR, JUNGLE, RIVER))
    table.board(rescue_left=6).play(Card.SMOKESCREEN).do(2, Verb.RESIST).pick(2, LAIR, JUNGLE)
    table.explore(ROVER, BEACH).hunt(LAIR, artemia=ROVER).play(Card.VORTEX).pick(1, BEACH)
    for kind in (Happened.TOOK_BACK, Happened.SWAPPED, Happened.DISCARDED):
        told = table.events(kind, 1)
        assert told
        assert all(event.places for event in told)
        for seat in (CREATURE, None):
            assert [(event.places, event.count) for event in table.events(kind, seat)] == [
                ((), event.count) for event in told
            ]
    assert [one.pile_size for one in table.view().hunted] == [1, 1]
