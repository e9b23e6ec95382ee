"""Each difference between the editions, named after its field of `EditionRules`."""

import pytest

from game import CREATURE, PLACES, Ask, Card, Cause, Happened, Verb
from tests.game.scenario import (
    ARTEFACT,
    BEACH,
    JUNGLE,
    LAIR,
    RIVER,
    ROVER,
    SWAMP,
    WRECK,
    Scenario,
)


def test_lair_takes_back_pile_only_in_rulebook():
    def at_the_lair(edition):
        return Scenario(1, edition=edition).seat(1, discards=(JUNGLE, RIVER)).explore(LAIR).hunt(BEACH)

    assert at_the_lair("voyage").powers(1) == {BEACH}
    assert at_the_lair("rulebook").powers(1) == {BEACH, LAIR}
    assert at_the_lair("rulebook").power(1, LAIR).hand(1) == (JUNGLE, RIVER, BEACH, ROVER)


def test_artefact_moves_nobody_in_rulebook_but_gives_two_visits():
    table = Scenario(1, edition="rulebook").seat(1, owns=ARTEFACT)
    table.explore(ARTEFACT).hunt(LAIR).power(1, ARTEFACT).explore((BEACH, ROVER)).hunt(LAIR)
    table.pick(1, ROVER).power(1, ROVER, WRECK).power(1, BEACH).finish_round(2)
    assert table.view().marker
    assert table.hand(1) == (LAIR, JUNGLE, RIVER, WRECK)
    assert table.pile(1) == (BEACH, ROVER, ARTEFACT)


@pytest.mark.parametrize(("edition", "copied"), [("voyage", True), ("rulebook", False)])
def test_artefact_moves_and_may_be_copied_only_in_voyage(edition, copied):
    lair = Scenario(1, edition=edition).seat(1, discards=RIVER).explore(LAIR).hunt(ARTEFACT)
    gate = Scenario(1, edition=edition).give(1, Card.GATE).explore(ROVER).hunt(LAIR).play(Card.GATE)
    assert (ARTEFACT in lair.powers(1)) == copied
    assert (ARTEFACT in gate.powers(1)) == copied


def test_second_card_optional_only_in_voyage():
    def after_one_card(edition):
        return Scenario(1, edition=edition).seat(1, lays_two=RIVER).do(1, Verb.LAY, BEACH)

    assert not after_one_card("rulebook").options(1, Verb.READY)
    assert after_one_card("voyage").do(1, Verb.READY).hunt(LAIR).asked(1) is Ask.VISIT


def test_reserve_copies_depend_on_the_players_only_in_rulebook():
    def copies(edition):
        reserves = [Scenario(hunted, edition=edition).view().reserve for hunted in range(1, 7)]
        assert all(set(reserve) == set(PLACES[5:]) for reserve in reserves)
        return [len(reserve) / 5 for reserve in reserves]

    assert copies("voyage") == [3, 3, 3, 3, 3, 3]
    assert copies("rulebook") == [1, 2, 2, 3, 3, 3]


@pytest.mark.parametrize(("edition", "will_so_far"), [("voyage", 2), ("rulebook", 3)])
def test_hunted_by_hunted_in_voyage_and_step_by_step_in_rulebook(edition, will_so_far):
    table = Scenario(2, edition=edition).explore(RIVER, BEACH).hunt(RIVER)
    assert table.waiting == (2,)
    assert table.will[0] == will_so_far


def test_step_by_step_goes_free_visits_then_target_then_artemia_then_creature():
    table = Scenario(4, edition="rulebook").board(rescue_left=6).give(CREATURE, Card.SCREAM)
    table.explore(LAIR, JUNGLE, RIVER, BEACH).play(Card.SCREAM).hunt(LAIR, artemia=JUNGLE, target=RIVER)
    table.finish_round()
    steps = (Happened.VISIT_DECLINED, Happened.TARGETED, Happened.STRUCK, Happened.CAUGHT)
    assert [event.seat for event in table.view().journal if event.kind in steps] == [4, 3, 3, 2, 1]


@pytest.mark.parametrize(("edition", "kept"), [("voyage", ()), ("rulebook", (SWAMP, WRECK))])
@pytest.mark.parametrize("giving_up", [False, True])
def test_collapse_loses_places_only_in_voyage(edition, kept, giving_up):
    table = Scenario(1, edition=edition)
    full_reserve = len(table.view().reserve)
    table.seat(1, will=1, owns=(SWAMP, WRECK), discards=(LAIR, SWAMP))
    table.do(1, Verb.GIVE_UP) if giving_up else table.explore(WRECK).hunt(WRECK)
    assert (table.will, table.hand(1), table.pile(1)) == ([3], PLACES[:5] + kept, ())
    assert len(table.view().reserve) == full_reserve - len(kept)


@pytest.mark.parametrize(("edition", "moves"), [("voyage", 3), ("rulebook", 2)])
def test_each_collapse_counts_only_in_voyage(edition, moves):
    table = Scenario(2, edition=edition).seat(1, will=1).seat(2, will=1).explore(RIVER, RIVER).hunt(RIVER)
    assert table.assimilation_moved == moves


@pytest.mark.parametrize(("edition", "resolves"), [("voyage", False), ("rulebook", True)])
def test_resolves_without_will_only_in_rulebook(edition, resolves):
    table = Scenario(1, edition=edition).seat(1, will=1).give(CREATURE, Card.SCREAM)
    table.explore(BEACH).play(Card.SCREAM).hunt(LAIR, target=BEACH).do(1, Verb.LOSE_WILL)
    assert (table.asked(1) is Ask.VISIT) == resolves
    assert [event.cause for event in table.events(Happened.VISIT_SKIPPED)] == [Cause.NO_WILL] * (not resolves)
    assert table.finish_round().events(Happened.COLLAPSED)
