"""Rulings R1 to R11: the general ones, Exploration and Hunting."""

import pytest

import game
from game import CREATURE, PLACES, Ask, Card, Cause, Happened, Phase, Token, Tokens, Verb
from tests.game.scenario import (
    BEACH,
    JUNGLE,
    LAIR,
    RIVER,
    ROVER,
    SHELTER,
    SOURCE,
    SWAMP,
    Scenario,
)


def test_r1_taking_back_two_from_a_pile_of_one_takes_one():
    table = Scenario(1).seat(1, discards=LAIR).do(1, Verb.RESIST)
    assert (table.pile(1), table.will, table.asked(1)) == ((), [2], Ask.EXPLORE)


def test_r1_an_empty_hand_discards_nothing_and_the_laid_card_is_not_in_it():
    table = Scenario(2).seat(1, discards=PLACES[:4]).give(CREATURE, Card.FORBIDDEN_ZONE).board(rescue_left=6)
    table.explore(ROVER, LAIR).play(Card.FORBIDDEN_ZONE).pick(2, BEACH).hunt(LAIR, artemia=ROVER)
    assert [event.seat for event in table.events(Happened.STRUCK)] == [1]
    assert [event.seat for event in table.events(Happened.DISCARDED)] == [2]


def test_r2_cards_without_an_object_are_not_offered():
    idle = (Card.ADRENALINE, Card.SIXTH_SENSE, Card.STRIKE_BACK, Card.SACRIFICE, Card.VORTEX, Card.DODGE)
    table = Scenario(1).give(1, *idle, Card.DETECTOR, Card.HOLOGRAM, Card.AMPLIFIER, Card.DOUBLE_BACK)
    assert not table.playable(1)
    table.explore(JUNGLE).hunt(LAIR).power(1, JUNGLE)
    assert table.view().round == 2
    assert not Scenario(1).give(1, Card.INGENUITY).board(marker=True).playable(1)


def test_r2_moving_a_token_is_always_offered():
    table = Scenario(1).give(1, Card.HOLOGRAM, Card.WRONG_TRACK).board(rescue_left=6)
    assert table.explore(LAIR).hunt(SOURCE, artemia=SOURCE).playable(1) == [Card.HOLOGRAM, Card.WRONG_TRACK]


def test_r2_ascendancy_and_phobia_name_a_hunted_with_three_cards():
    table = (
        Scenario(3).seat(1, discards=(LAIR, JUNGLE)).seat(2, discards=LAIR).give(CREATURE, Card.ASCENDANCY)
    )
    table.explore(BEACH, BEACH, BEACH).play(Card.ASCENDANCY)
    assert [one.target for one in table.options(CREATURE)] == [2, 3]


def test_r2_with_nobody_to_name_phobia_only_grants_its_token():
    table = Scenario(1).seat(1, discards=(LAIR, JUNGLE)).give(CREATURE, Card.ASCENDANCY, Card.PHOBIA)
    assert table.explore(BEACH).playable(CREATURE) == [Card.PHOBIA]
    assert table.play(Card.PHOBIA).hunt(LAIR, artemia=RIVER).view().tokens.artemia == (RIVER,)


def test_r2_a_visit_with_nothing_on_offer_is_skipped_with_its_reason():
    table = Scenario(3).seat(3, owns=SHELTER).give(CREATURE, Card.DESPAIR).play(Card.DESPAIR)
    table.explore(BEACH, BEACH, SHELTER).hunt(LAIR, artemia=LAIR).power(1, BEACH)
    skipped = [(event.seat, event.cause) for event in table.events(Happened.VISIT_SKIPPED)]
    assert skipped == [(2, Cause.ALREADY_USED), (3, Cause.NOTHING_ON_OFFER)]


def at_the_reactions(pace):
    table = (
        Scenario(3, pace=pace).give(1, Card.WRONG_TRACK).give(2, Card.ADRENALINE).give(CREATURE, Card.DETOUR)
    )
    return table.explore(BEACH, BEACH, BEACH).hunt(LAIR).until_asked(1, Ask.REACTIONS)


def test_r3_a_quick_window_asks_only_who_can_play_and_names_nobody():
    table = at_the_reactions("quick")
    assert table.waiting == (CREATURE, 1)
    assert (table.view().window, table.view().waiting, table.view(2).waiting) == (Ask.REACTIONS, (), ())


def test_r3_a_strict_window_asks_everyone_who_holds_a_card():
    table = at_the_reactions("strict")
    assert table.waiting == table.view().waiting == (CREATURE, 1, 2)
    assert [one.verb for one in table.options(2)] == [Verb.PASS]


def test_r3_the_first_card_resolves_completely_first():
    table = at_the_reactions("quick")
    open_prompt = table.prompt(CREATURE)
    assert table.play(Card.WRONG_TRACK).waiting == (1,)
    assert table.pick(1, JUNGLE).prompt(CREATURE) == open_prompt


def test_r3_phase_four_seats_act_at_the_same_time():
    table = Scenario(1).give(1, Card.DOUBLE_BACK).give(CREATURE, Card.STASIS).explore(RIVER).hunt(RIVER)
    assert (table.view().phase, table.waiting) == (Phase.END, (CREATURE, 1))


def test_r4_the_engine_answers_when_there_is_one_option():
    table = Scenario(1).give(CREATURE, Card.ANTICIPATION).explore(BEACH).play(Card.ANTICIPATION)
    assert table.view().played[0].target == 1


@pytest.mark.parametrize(("pace", "asked"), [("quick", False), ("strict", True)])
def test_r4_strict_pace_asks_wherever_a_secret_card_could_matter(pace, asked):
    def table():
        return Scenario(2, pace=pace).give(1, Card.ADRENALINE).seat(1, owns=SOURCE).stack(Card.INGENUITY)

    def past_the_windows(one):
        return one.until(lambda _: one.view().window not in (Ask.VORTEX_WINDOW, Ask.REACTIONS))

    empty_visit = past_the_windows(table().explore(LAIR, BEACH).hunt(JUNGLE))
    assert empty_visit.asked(1) is Ask.VISIT
    nothing_to_copy = past_the_windows(table().seat(1, pending=RIVER).explore(LAIR, BEACH).hunt(RIVER))
    assert (nothing_to_copy.asked(1) is Ask.VISIT) == asked
    drawn = past_the_windows(table().explore(SOURCE, BEACH).hunt(LAIR)).power(1, SOURCE)
    assert (drawn.asked(1) is Ask.DRAWN_REACTION) == asked


def test_r4_a_visit_that_only_gate_makes_worth_asking_is_a_window_and_passing_shows_nothing():
    def second_at_the_beach(card):
        return Scenario(3).give(2, card).explore(BEACH, BEACH, RIVER).hunt(LAIR).power(1, BEACH)

    table = second_at_the_beach(Card.GATE)
    assert (table.prompt(2).window, table.view().waiting) == (True, ())
    assert table.passes(2).view() == second_at_the_beach(Card.ADRENALINE).view()


@pytest.mark.parametrize("pace", game.Pace)
def test_r5_exploration_waits_for_a_creature_that_holds_any_card(pace):
    table = Scenario(1, pace=pace).give(CREATURE, Card.STASIS).do(1, Verb.LAY, BEACH)
    assert (table.view().phase, table.waiting) == (Phase.EXPLORATION, (CREATURE,))
    assert table.do(CREATURE, Verb.READY).view().phase is Phase.HUNTING


def test_r5_ready_is_final_and_a_creature_with_no_card_to_play_is_ready():
    assert not Scenario(1).give(CREATURE, Card.DESPAIR).do(CREATURE, Verb.READY).options(CREATURE)
    assert Scenario(1).waiting == (1,)
    assert Scenario(1).give(CREATURE, Card.DESPAIR, Card.CLONE).play(Card.DESPAIR).waiting == (1,)


def test_r6_a_ready_hunted_may_pick_their_card_up_and_others_learn_only_who_is_ready():
    table = Scenario(2).seat(1, discards=LAIR)
    before = table.view(2)
    table.do(1, Verb.LAY, BEACH)
    assert (table.waiting, table.prompt(1).awaited, table.view(2).of(1).ready) == ((2,), False, True)
    assert all(one.undoes for one in table.options(1))
    assert table.do(1, Verb.PICK_UP, BEACH).view(2) == before
    assert table.options(1, Verb.RESIST)


@pytest.mark.parametrize("card", [Card.DESPAIR, Card.FORCE_FIELD])
def test_r7_laid_cards_return_but_what_was_paid_stays(card):
    table = Scenario(2).seat(1, discards=LAIR).give(CREATURE, card).give(1, Card.INGENUITY)
    table.play(Card.INGENUITY).do(1, Verb.RESIST).do(1, Verb.LAY, BEACH).play(card)
    if card is Card.FORCE_FIELD:
        table.place(Token.TARGET, (SWAMP, SHELTER))
    assert (table.hand(1), table.waiting, table.view().exploration) == (PLACES[:5], (1, 2), 2)
    assert (table.will, table.view().marker) == ([2, 3], True)


def test_r8_the_last_will_cannot_be_paid_to_resist():
    table = Scenario(1).seat(1, will=1, discards=LAIR)
    assert {one.verb for one in table.options(1)} == {Verb.LAY, Verb.GIVE_UP}


def test_r8_giving_up_is_not_offered_when_it_would_change_nothing():
    assert {one.verb for one in Scenario(1).options(1)} == {Verb.LAY}


def test_r8_a_hunted_short_of_cards_must_resist_or_give_up():
    table = Scenario(1, edition="rulebook").seat(1, discards=PLACES[:4], lays_two=RIVER)
    assert {one.verb for one in table.options(1)} == {Verb.RESIST, Verb.GIVE_UP}


@pytest.mark.parametrize(
    ("pace", "card", "automatic"),
    [("quick", Card.DODGE, True), ("quick", Card.SIXTH_SENSE, False), ("strict", Card.DODGE, False)],
)
def test_r8_with_no_way_out_the_hunted_gives_up(pace, card, automatic):
    table = Scenario(1, pace=pace).give(1, card).seat(1, will=1, discards=PLACES[:5])
    assert table.assimilation_moved == automatic


def test_r9_sacrifice_needs_a_place_card_and_a_creature_that_could_play():
    def table():
        return Scenario(1).give(1, Card.SACRIFICE).give(CREATURE, Card.FORCE_FIELD, Card.STASIS)

    assert table().do(CREATURE, Verb.READY).playable(1) == [Card.SACRIFICE]
    assert not table().seat(1, discards=PLACES[:5]).playable(1)
    assert not table().play(Card.FORCE_FIELD).playable(1)


def test_r10_tokens_are_secret_until_confirmed_and_a_card_is_final():
    table = Scenario(1).give(CREATURE, Card.SCREAM).explore(BEACH).play(Card.SCREAM)
    before = table.view(1)
    table.place(Token.CREATURE, LAIR).place(Token.TARGET, RIVER)
    assert table.view(1) == before
    assert table.view(CREATURE).draft == Tokens(creature=(LAIR,), target=(RIVER,))
    table.do(CREATURE, Verb.RESET).hunt(ROVER, target=JUNGLE)
    assert table.view(1).tokens == Tokens(creature=(ROVER,), target=(JUNGLE,))


def after_vortex(card):
    table = Scenario(1).give(CREATURE, card).give(1, Card.VORTEX).seat(1, discards=RIVER).board(rescue_left=6)
    return table.explore(BEACH).hunt(BEACH, artemia=JUNGLE).play(Card.VORTEX).play(card)


def test_r10_after_vortex_a_card_may_add_a_token_and_the_others_stay():
    table = after_vortex(Card.CLONE).place(Token.TARGET, LAIR).do(CREATURE, Verb.RESET).hunt(target=RIVER)
    assert table.events(Happened.ROUND_ENDED)[0].summary.tokens == Tokens((BEACH,), (JUNGLE,), (RIVER,))
    assert table.will == [2]


def test_r10_after_vortex_virus_extends_its_token():
    pairs = [(one.place, one.other) for one in after_vortex(Card.VIRUS).options(CREATURE)]
    assert pairs == [(LAIR, JUNGLE), (JUNGLE, RIVER), (JUNGLE, SHELTER)]


def test_r10_without_vortex_the_creature_gets_no_second_chance():
    table = Scenario(1).give(CREATURE, Card.CLONE).give(1, Card.VORTEX).seat(1, discards=RIVER)
    assert table.explore(BEACH).hunt(LAIR).passes(1).view().phase is Phase.RECKONING


def test_r11_one_token_carries_all_its_cards_over_all_it_covers():
    table = Scenario(2).board(hunt_limit=2).give(CREATURE, Card.CLONE, Card.MIRAGE).explore(RIVER, BEACH)
    assert table.play(Card.CLONE, Card.MIRAGE).hunt(LAIR, target=(RIVER, BEACH)).will == [2, 2]


def test_r11_clone_with_scream_does_both():
    table = Scenario(1).board(hunt_limit=2).give(CREATURE, Card.CLONE, Card.SCREAM).explore(RIVER)
    assert table.play(Card.CLONE, Card.SCREAM).hunt(LAIR, target=RIVER).do(1, Verb.LOSE_WILL).will == [1]


def test_r11_force_field_fixes_the_target_and_keeps_vortex_out():
    table = Scenario(1).board(hunt_limit=2).give(CREATURE, Card.FORCE_FIELD, Card.SCREAM).give(1, Card.VORTEX)
    table.seat(1, discards=(LAIR, RIVER, ROVER)).play(Card.FORCE_FIELD).place(Token.TARGET, (LAIR, JUNGLE))
    table.explore(BEACH).play(Card.SCREAM).hunt(BEACH).play(Card.VORTEX)
    assert table.view().tokens.target == (LAIR, JUNGLE)
    assert [one.other for one in table.options(1)] == [RIVER, ROVER]
    table.do(1, Verb.SWAP, BEACH, other=ROVER)
    assert table.events(Happened.SWAPPED, CREATURE)[0].places == (BEACH, ROVER)
