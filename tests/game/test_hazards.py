"""What the shared functions foretell from public facts is what the rules then do."""

from random import Random

import pytest

import game
from game import Card, Happened, Place, Token, Tokens, hazards
from game.cards.modifiers import Modifiers, in_force
from game.holdings import Holding, follow


def random_steps(seed):
    rng, state = Random(seed), game.new_game(4, seed=seed, edition=list(game.Edition)[seed % 2])
    while seats := game.waiting_for(state):
        options = [one for one in game.legal_actions(state, seats[0]) if one.verb is not game.Verb.GIVE_UP]
        state, _ = game.reduce(state, rng.choice(options or game.legal_actions(state, seats[0])))
        yield state


@pytest.mark.parametrize("seed", range(6))
def test_the_journal_gives_back_the_holdings_and_the_played_cards(seed):
    seats, read = [Holding() for _ in range(4)], 0
    for state in random_steps(seed):
        journal = [event for event in state.journal if not event.twin]
        for event in journal[read:]:
            follow(seats, event)
        read = len(journal)
        if not state.winner:
            assert [(held.will, held.pile, held.owned) for held in seats[1:]] == [
                (seat.will, set(seat.discards), set(seat.owned)) for seat in state.hunted
            ]
        events = [event for event in journal if event.round == state.round]
        assert hazards.position_after(events).played == state.played
    assert hazards.position_after(events).tokens == state.tokens
    assert any(event.kind is Happened.CARD_PLAYED for event in journal)


def test_an_imagined_position_answers_like_a_real_one():
    position = hazards.Position(Tokens(creature=(Place.LAIR,))).with_token(Token.TARGET, Place.BEACH)
    assert hazards.creature_places(position) == (Place.LAIR,)
    cloned = position.with_card(Card.CLONE).with_card(Card.DODGE, 2)
    assert [hazards.is_caught(cloned, seat, Place.BEACH) for seat in (1, 2)] == [True, False]
    assert hazards.ineffective(position.with_card(Card.TOXIN)) == {Place.BEACH: Card.TOXIN}


def test_a_catch_costs_more_in_the_lair_and_under_fierceness():
    fierce = in_force(hazards.Position(Tokens()).with_card(Card.FIERCENESS).played)
    assert [hazards.catch_cost(Place.RIVER), hazards.catch_cost(Place.LAIR, fierce)] == [1, 3]


def test_a_personal_modifier_holds_only_for_the_named_hunted():
    played = hazards.Position(Tokens()).with_card(Card.ANTICIPATION, target=2).played
    assert [in_force(played, seat).catch_assimilation for seat in (None, 1, 2)] == [0, 0, 1]


def test_modifiers_add_up():
    one = Modifiers(catch_will=1, target_catches=True, disables=(Place.BEACH,))
    assert one + one == Modifiers(catch_will=2, target_catches=True, disables=(Place.BEACH, Place.BEACH))
