"""Every Hunt card against every Survival card, and every pair of Hunt cards under Tracking."""

import itertools
import random

import pytest

import game
from game import CREATURE, HUNT_CARDS, SURVIVAL_CARDS, Card, Happened, Verb
from tests.game import playout
from tests.game.scenario import ARTEFACT, BEACH, JUNGLE, LAIR, SOURCE, SWAMP, Scenario

# Despair forbids every later Survival card. Sacrifice forbids every later Hunt card, and cannot follow one.
NEVER_BOTH = {
    *((Card.DESPAIR, card) for card in SURVIVAL_CARDS if card.phase is not game.Phase.EXPLORATION),
    *((card, Card.SACRIFICE) for card in HUNT_CARDS),
}
TRIES = 80
EDITIONS = [game.Edition.VOYAGE, pytest.param(game.Edition.RULEBOOK, marks=pytest.mark.slow)]


def prepared(edition, hunt, survival, rng):
    """A table on which every card has an object."""
    table = Scenario(2, seed=rng.randrange(1000), edition=edition, pace=rng.choice(list(game.Pace)))
    table.seat(1, will=2, owns=(SWAMP, ARTEFACT), discards=(LAIR, JUNGLE)).seat(
        2, owns=SOURCE, discards=BEACH
    )
    table.board(rescue_left=5, marker=Card.INGENUITY not in survival, hunt_limit=len(hunt))
    table.give(CREATURE, *hunt).give(1, *survival)
    if Card.STRIKE_BACK in survival:
        table.give(CREATURE, *rng.sample([card for card in HUNT_CARDS[:-1] if card not in hunt], 2))
    if Card.FLASHBACK in hunt:
        table.spent(rng.choice([card for card in HUNT_CARDS if card not in table.cards(CREATURE)]))
    return table.state


def eager_action(state, cards, rng):
    """Play the cards under test when they are offered, and hunt seat 1 so that its reactions are."""
    seats = game.waiting_for(state)
    options = [one for seat in seats for one in game.legal_actions(state, seat) if not one.undoes]
    wanted = [one for one in options if one.verb is Verb.PLAY and one.card in cards]
    hunting = [one for one in options if one.token and one.place in state.seats[1].laid]
    others = [one for one in options if one.verb not in (Verb.PLAY, Verb.GIVE_UP)]
    return rng.choice(wanted or (hunting if rng.random() < 0.6 else []) or others or options)


def play_one_round(edition, hunt, survival, rng):
    """Returns the cards that were played."""
    state = prepared(edition, hunt, survival, rng)
    while state.round == 1 and not state.winner:
        state, _ = game.reduce(state, eager_action(state, hunt + survival, rng))
        playout.check_cards_are_conserved(state)
        playout.check_prompts(state)
    assert game.loads(game.dumps(state)) == state
    return {event.card for event in state.journal if event.kind is Happened.CARD_PLAYED}


def meet(edition, hunt, survival=(), tries=TRIES):
    rng = random.Random(f"{edition} {' '.join(hunt + survival)}")
    return any(play_one_round(edition, hunt, survival, rng) >= {*hunt, *survival} for _ in range(tries))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("hunt", HUNT_CARDS)
def test_a_hunt_card_meets_every_survival_card(hunt, edition):
    for survival in SURVIVAL_CARDS:
        possible = (hunt, survival) not in NEVER_BOTH
        assert meet(edition, (hunt,), (survival,), TRIES if possible else 3) == possible, survival


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_pair_of_hunt_cards_under_tracking(edition):
    assert [pair for pair in itertools.combinations(HUNT_CARDS, 2) if not meet(edition, pair)] == []
