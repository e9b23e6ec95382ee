"""Setup, the plain round, the options and the end of the game."""

import pytest

import game
from game import CREATURE, PLACES, Card, Happened, Token, Tokens, Verb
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


@pytest.mark.parametrize("players", range(2, 8))
def test_setup(players):
    view = game.view(game.new_game(players, seed=1), None)
    assert (view.rescue_left, view.assimilation_left) == (players + 11, players + 5)
    assert (view.round, view.marker, view.hunt_size, view.hunt_deck_size) == (1, False, 3, 17)
    assert [(one.will, one.owned, one.survival_size) for one in view.hunted] == [(3, PLACES[:5], 1)] * (
        players - 1
    )
    assert view.waiting == tuple(range(players))


def test_places_are_adjacent_across_an_edge():
    assert game.ADJACENT[ROVER] == (BEACH, ARTEFACT)
    assert game.ADJACENT[SWAMP] == (LAIR, SHELTER)
    assert game.ADJACENT[WRECK] == (RIVER, SHELTER, SOURCE)
    assert len(game.PAIRS) == 13


@pytest.mark.parametrize(("side", "spaces"), [("A", [1, 2, 3, 4, 5, 6]), ("B", [1, 3, 5, 7, 9, 11])])
def test_the_track_grants_the_artemia_token(side, spaces):
    def asked_for(left):
        table = Scenario(1, side=side).board(rescue_left=left).explore(BEACH).place(Token.CREATURE, LAIR)
        return table.prompt(CREATURE).token

    assert [left for left in range(1, 19) if asked_for(left) is Token.ARTEMIA] == spaces


def test_a_plain_round_costs_a_hunted_two_actions():
    table = Scenario(1).explore(ROVER).hunt(LAIR).power(1, ROVER, WRECK)
    assert table.view().round == 2
    assert [action.seat for action in table.log].count(1) == 2


def test_a_visit_may_take_back_one_card_instead_of_its_power():
    table = Scenario(1).seat(1, discards=(LAIR, RIVER)).explore(BEACH).hunt(LAIR).do(1, Verb.TAKE_BACK, RIVER)
    assert (table.pile(1), table.view().marker) == ((LAIR, BEACH), False)


def test_every_catch_costs_will_but_only_the_first_moves_assimilation():
    table = Scenario(2).seat(1, discards=LAIR).explore(BEACH, BEACH).hunt(BEACH)
    assert (table.will, table.assimilation_moved) == ([2, 2], 1)
    assert (table.pile(1), table.view().marker) == ((LAIR, BEACH), False)


def test_the_artemia_token_costs_a_card_and_the_power():
    table = Scenario(1).board(rescue_left=6).explore(BEACH).hunt(LAIR, artemia=BEACH).pick(1, RIVER)
    assert (table.pile(1), table.will, table.view().marker) == ((RIVER, BEACH), [3], False)


def test_tokens_that_share_a_place_both_strike():
    table = Scenario(1).board(rescue_left=6).explore(BEACH).hunt(BEACH, artemia=BEACH).pick(1, RIVER)
    assert (table.pile(1), table.will) == ((RIVER, BEACH), [2])


def test_resist_pays_one_will_for_two_cards_at_most_twice():
    table = Scenario(1).seat(1, owns=SWAMP, discards=PLACES[:5]).give(1, Card.ADRENALINE)
    table.do(1, Verb.RESIST).pick(1, RIVER, LAIR).do(1, Verb.RESIST).pick(1, BEACH, ROVER)
    assert (table.will, table.pile(1)) == ([1], (JUNGLE,))
    assert not table.play(Card.ADRENALINE).options(1, Verb.RESIST)


@pytest.mark.parametrize("edition", game.Edition)
def test_giving_up_moves_assimilation_for_each_hunted(edition):
    table = Scenario(2, edition=edition).seat(1, will=2).seat(2, discards=LAIR)
    assert table.do(1, Verb.GIVE_UP).do(2, Verb.GIVE_UP).assimilation_moved == 2
    assert table.waiting == (1, 2)


def test_expert_collapse_returns_two_will_but_giving_up_three():
    table = Scenario(2, expert=True).seat(1, will=1).seat(2, will=1).do(2, Verb.GIVE_UP)
    assert table.explore(RIVER, BEACH).hunt(RIVER).will == [2, 3]


def test_a_player_plays_one_card_a_round():
    table = Scenario(1).give(1, Card.INGENUITY, Card.AMPLIFIER).give(CREATURE, Card.FIERCENESS, Card.STASIS)
    table.play(Card.INGENUITY).explore(RIVER).play(Card.FIERCENESS).hunt(RIVER)
    assert table.view().round == 2


def test_the_round_ends_with_discards_a_full_hunt_hand_and_a_summary():
    table = Scenario(2).give(CREATURE, Card.FIERCENESS, Card.SCREAM).explore(RIVER, BEACH)
    view = table.play(Card.FIERCENESS).hunt(RIVER).finish_round().view()
    assert (view.tokens, view.played, view.hunt_size, view.hunt_discards) == (
        Tokens(),
        (),
        3,
        (Card.FIERCENESS,),
    )
    summary = table.events(Happened.ROUND_ENDED)[0].summary
    assert (summary.rescue_left, summary.assimilation_left, summary.will) == (13, 7, (1, 3))
    assert summary.tokens == Tokens(creature=(RIVER,))
    assert [(visit.place, visit.caught) for visit in summary.visits] == [(RIVER, True), (BEACH, False)]


def test_an_empty_hunt_deck_is_refilled_from_its_discards():
    table = Scenario(1).spent(*game.HUNT_CARDS[1:]).explore(RIVER).hunt(RIVER)
    assert table.cards(CREATURE)[0] is game.HUNT_CARDS[0]
    assert (table.view().hunt_size, table.view().hunt_deck_size, table.view().hunt_discards) == (3, 17, ())


@pytest.mark.parametrize(
    ("edition", "winner", "last"),
    [("voyage", "creature", Happened.CREATURE_WON), ("rulebook", "hunted", Happened.HUNTED_WON)],
)
def test_the_first_track_to_arrive_wins_at_once(edition, winner, last):
    table = Scenario(2, edition=edition).seat(2, owns=WRECK).board(rescue_left=1, assimilation_left=1)
    table.explore(RIVER, WRECK).hunt(RIVER, artemia=LAIR)
    if table.waiting:
        table.power(2, WRECK)
    view = table.view()
    assert (view.winner, view.rescue_left + view.assimilation_left, table.waiting) == (winner, 1, ())
    assert [event.kind for event in view.journal[-2:]] == [Happened.ROUND_ENDED, last]
