"""Seeded random play, and what must hold at every pause of it."""

import itertools
import random

import game
from game import HUNT_CARDS, MAX_WILL, PLACES, SURVIVAL_CARDS, Verb

SETTINGS = [
    {"players": players, "edition": edition, "side": side, "expert": expert, "pace": pace}
    for side, expert, pace, edition, players in itertools.product(
        game.Side, (False, True), game.Pace, game.Edition, range(2, 8)
    )
]
MAX_ACTIONS = 5000


def start(seed, **overrides):
    """Consecutive seeds go through every player count and option."""
    return game.new_game(seed=seed, **SETTINGS[seed % len(SETTINGS)] | overrides)


def random_action(state, rng, *, stubborn=True):
    """Any legal action of any seat. Stubborn players Give Up only when they must, so games run long."""
    options = rng.choice(
        [found for seat in range(len(state.seats)) if (found := game.legal_actions(state, seat))]
    )
    return rng.choice([one for one in options if not stubborn or one.verb is not Verb.GIVE_UP] or options)


def moves(state, seed):
    """Play to the end, yielding (state before, action, state after, events)."""
    rng = random.Random(seed)
    stubborn = rng.random() < 0.6
    for _ in range(MAX_ACTIONS):
        if state.winner:
            return
        action = random_action(state, rng, stubborn=stubborn)
        after, events = game.reduce(state, action)
        yield state, action, after, events
        state = after
    raise AssertionError(f"seed {seed} does not end")


def check_cards_are_conserved(state):
    on_table = [one.card for one in state.played if one.seat == game.CREATURE]
    hunt = [*state.hunt_deck, *state.hunt_discards, *state.creature.cards, *on_table]
    assert len(hunt) == len(HUNT_CARDS)
    assert set(hunt) == set(HUNT_CARDS)
    survival = [*state.survival_deck, *state.survival_discards]
    places = list(state.reserve)
    for seat in state.hunted:
        survival += seat.cards + (seat.question.drawn if seat.question else ())
        owned = seat.owned
        assert owned[:5] == PLACES[:5]
        assert len(set(owned)) == len(owned)
        assert 0 <= seat.will <= MAX_WILL
        places += owned[5:]
    assert len(survival) == len(SURVIVAL_CARDS)
    assert set(survival) == set(SURVIVAL_CARDS)
    assert sorted(places) == sorted(PLACES[5:] * state.rules.reserve_copies[len(state.hunted) - 1])


def check_prompts(state):
    """Returns each seat's prompt."""
    prompts = [game.prompt(state, seat) for seat in range(len(state.seats))]
    assert game.waiting_for(state) == tuple(one.seat for one in prompts if one and one.awaited)
    assert bool(game.waiting_for(state)) == (state.winner is None)
    for prompt in filter(None, prompts):
        assert all(action.seat == prompt.seat for action in prompt.options)
        assert prompt.awaited == any(not action.undoes for action in prompt.options)
        if prompt.window:
            assert [action.verb for action in prompt.options].count(Verb.PASS) == 1
            assert state.strict or len(prompt.options) > 1
    return prompts
