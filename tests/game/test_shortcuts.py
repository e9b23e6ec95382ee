"""Laying a card from the board, and choosing ahead in Reckoning."""

import random

import pytest

import game
from game import CREATURE, PLACES, Action, Ask, Card, Refusal, Token, Verb
from tests.game import playout
from tests.game.redraw import redraw_secrets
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


def tap(table, *places):
    for place in places:
        for action in game.lay(table.state, 1, place):
            table.act(action)
    return table.view(1).laid, table.view().of(1).ready


def test_a_tap_lays_a_place_another_changes_it_and_the_same_does_nothing():
    table = Scenario(2)
    assert tap(table, BEACH) == ((BEACH,), True)
    assert tap(table, 3) == ((RIVER,), True)
    assert game.lay(table.state, 1, RIVER) == ()


@pytest.mark.parametrize("edition", game.Edition)
def test_of_two_laid_cards_a_tap_replaces_the_older(edition):
    table = Scenario(2, edition=edition).seat(1, lays_two=RIVER)
    assert tap(table, BEACH) == ((BEACH,), False)
    assert tap(table, LAIR, ROVER) == ((LAIR, ROVER), True)


def test_a_hunted_who_did_without_the_second_card_stays_ready():
    table = Scenario(2).seat(1, lays_two=RIVER).do(1, Verb.LAY, BEACH).do(1, Verb.READY)
    assert tap(table, LAIR) == ((LAIR,), True)


def refusal(table, seat, place):
    with pytest.raises(game.IllegalAction) as refused:
        game.lay(table.state, seat, place)
    return refused.value.reason


def test_a_refused_tap_says_why():
    table = Scenario(2, edition="rulebook").seat(1, discards=(LAIR, JUNGLE, RIVER), lays_two=RIVER)
    table.give(CREATURE, Card.FORCE_FIELD).play(Card.FORCE_FIELD).place(Token.TARGET, (BEACH, SOURCE))
    assert refusal(table, CREATURE, LAIR) is Refusal.CREATURE_LAYS_NO_CARDS
    assert refusal(table, 3, LAIR) is Refusal.NO_SUCH_SEAT
    assert refusal(table, 1, 11) is Refusal.NOT_AN_OPTION
    assert refusal(table, 1, LAIR) is Refusal.DISCARDED
    assert refusal(table, 1, WRECK) is Refusal.NOT_OWNED
    assert refusal(table, 1, BEACH) is Refusal.FORCE_FIELD
    assert refusal(table, 1, ROVER) is Refusal.TOO_FEW_CARDS
    assert refusal(table.do(1, Verb.RESIST), 1, ROVER) is Refusal.OTHER_QUESTION
    table = Scenario(1).board(assimilation_left=1).explore(LAIR)
    assert refusal(table, 1, LAIR) is Refusal.NOT_EXPLORATION
    assert refusal(table.hunt(LAIR), 1, LAIR) is Refusal.GAME_OVER


def test_a_tap_is_refused_or_its_actions_are_legal():
    rng, laid = random.Random(1), 0
    for seed in range(24):
        for state, action, *_ in playout.moves(playout.start(seed), seed):
            place = rng.choice(PLACES[:6])
            try:
                actions = game.lay(state, action.seat, place)
            except game.IllegalAction:
                assert Action(action.seat, Verb.LAY, place) not in game.legal_actions(state, action.seat)
                continue
            for one in actions:
                state, _ = game.reduce(state, one)
            seat = state.seats[action.seat]
            assert place in seat.laid
            laid += 1
    assert laid > 500


def behind_seat_one(place, **options):
    table = Scenario(2, **options).seat(
        2, owns=(SWAMP, SHELTER, SOURCE, ARTEFACT), discards=(LAIR, JUNGLE, RIVER)
    )
    return table.explore(BEACH, place).hunt(LAIR)


@pytest.mark.parametrize("edition", game.Edition)
def test_choosing_ahead_shows_the_prompts_that_will_come(edition):
    table, first = behind_seat_one(SWAMP, edition=edition), Action(2, Verb.POWER, RIVER, SWAMP)
    previews = [game.ahead(table.state, 2, draft) for draft in ((), (first,))]
    assert game.ahead(table.state, 2, (first, previews[1].options[0])) is None
    assert [table.passes(1).prompt(2), table.act(first).prompt(2)] == previews


@pytest.mark.parametrize("edition", game.Edition)
def test_the_artemia_tokens_discard_can_be_chosen_ahead(edition):
    table = Scenario(2, edition=edition).board(rescue_left=6).explore(BEACH, RIVER).hunt(LAIR, artemia=RIVER)
    preview = game.ahead(table.state, 2, ())
    assert preview.kind is Ask.DISCARD
    assert table.passes(1).prompt(2) == preview


@pytest.mark.parametrize("place", [SHELTER, SOURCE])
def test_choosing_ahead_stops_at_a_draw(place):
    state, drawing = behind_seat_one(place).state, Action(2, Verb.POWER, power=place)
    assert drawing in game.ahead(state, 2, ()).options
    assert game.ahead(state, 2, (drawing,)) is None


def test_choosing_ahead_stops_at_a_window():
    state, discard = behind_seat_one(ARTEFACT).state, Action(2, Verb.POWER, BEACH, ARTEFACT)
    to_the_rover = Action(2, Verb.MOVE_VISIT, ROVER, other=ARTEFACT, target=2)
    assert to_the_rover in game.ahead(state, 2, (discard,)).options
    assert game.ahead(state, 2, (discard, to_the_rover)) is None


def test_there_is_nothing_ahead_for_the_asked_the_caught_the_creature_or_a_stale_draft():
    table = Scenario(3).give(CREATURE, Card.DETOUR).explore(BEACH, RIVER, ROVER).hunt(RIVER)
    assert game.ahead(table.state, 3, ()) is None
    state = table.passes(CREATURE).state
    assert [seat for seat in range(-1, 5) if game.ahead(state, seat, ())] == [3]
    assert game.ahead(state, 3, (Action(3, Verb.POWER, power=BEACH),)) is None


def test_a_draft_that_would_win_the_game_ends_the_preview():
    table = (
        Scenario(2).seat(2, owns=WRECK).board(rescue_left=1).explore(BEACH, WRECK).hunt(LAIR, artemia=LAIR)
    )
    assert game.ahead(table.state, 2, (Action(2, Verb.POWER, power=WRECK),)) is None


@pytest.mark.parametrize("pace", game.Pace)
def test_choosing_ahead_depends_on_no_secret(pace):
    rng, previews = random.Random(1), 0
    for seed in range(24):
        for state, *_ in playout.moves(playout.start(seed, pace=pace), seed):
            seat, draft = rng.randrange(1, len(state.seats)), ()
            while preview := game.ahead(state, seat, draft):
                previews += 1
                draft += (rng.choice(preview.options),)
                assert game.ahead(redraw_secrets(state, seat, rng), seat, draft) == game.ahead(
                    state, seat, draft
                )
    assert previews > 150


def test_ahead_the_artefact_cannot_move_a_hunted_who_will_have_finished():
    table, discard = behind_seat_one(ARTEFACT), Action(2, Verb.POWER, BEACH, ARTEFACT)
    preview = game.ahead(table.state, 2, (discard,))
    assert {action.target for action in preview.options} == {2}
    assert table.passes(1).act(discard).prompt(2) == preview
