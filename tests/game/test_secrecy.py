"""Changing only what a seat may not know changes nothing that it sees."""

import itertools
import random

import pytest

import game
from game import CREATURE, Ask, Card, Happened, Verb
from tests.game import playout
from tests.game.redraw import redraw_secrets
from tests.game.scenario import BEACH, LAIR, RIVER, SHELTER, SOURCE, Scenario, in_effect

GAMES = 24

# The events by which the rules themselves tell a secret.
TELLING = {
    *(Happened.REVEALED, Happened.DISCARDED, Happened.SWAPPED, Happened.HAND_SHOWN, Happened.TOKEN_PLACED),
    *(Happened.DREW, Happened.SURVIVAL_DISCARDED, Happened.HUNT_CARDS_LOST),
}


def rich_in_cards(seed, pace):
    """A start from which Survival cards are often held and drawn, as they seldom are in random play."""
    table = Scenario(2, seed=seed, pace=pace, edition=list(game.Edition)[seed % 2])
    for seat in (1, 2):
        table.seat(seat, owns=(SHELTER, SOURCE)).give(seat, *table.state.survival_deck[:2])
    return table.state


def pauses(pace, plain, rich=0):
    """States of random games, each with a seat (or None) to look at it."""
    for seed in range(plain + rich):
        rng = random.Random(seed)
        start = playout.start(seed, pace=pace) if seed < plain else rich_in_cards(seed, pace)
        for state, *_ in playout.moves(start, seed):
            yield state, rng.choice([None, *range(len(state.seats))]), rng


@pytest.mark.parametrize("pace", game.Pace)
def test_a_view_does_not_depend_on_secrets(pace):
    changed = set()
    for state, seat, rng in pauses(pace, GAMES):
        other = redraw_secrets(state, seat, rng)
        assert game.view(other, seat) == game.view(state, seat)
        assert game.view(other, None) == game.view(state, None)
        if seat is not None:
            assert game.ahead(other, seat, ()) == game.ahead(state, seat, ())
        for one, redrawn in zip(state.seats, other.seats, strict=True):
            changed |= {
                name for name in one.__struct_fields__ if getattr(one, name) != getattr(redrawn, name)
            }
        changed |= {"draft"} if state.draft != other.draft else set()
    assert changed >= {"cards", "hand", "laid", "discards", "chosen", "question", "draft"}


def past_the_waiting(state, seat):
    """At `quick` pace who is asked depends on who holds what, so let all the others pass."""
    while not state.strict and (
        passing := [one for one in game.waiting_for(state) if one != seat and game.prompt(state, one).window]
    ):
        state, _ = game.reduce(state, game.Action(passing[0], Verb.PASS))
    return state


def shared_action(state, other, seat, rng):
    """A move that is legal in both games and means the same in both."""
    actor = rng.choice(game.waiting_for(state))
    here, there = game.prompt(state, actor), game.prompt(other, actor)
    if there is None or (here.kind, here.left) != (there.kind, there.left):
        return None
    shared = [one for one in here.options if one in there.options and not one.undoes]
    return rng.choice(shared) if shared else None


def follow_both(state, other, seat, rng):
    """Make the same moves in both games until the rules tell a secret. Returns how many were compared."""
    for compared in range(6):
        action = shared_action(state, other, seat, rng) if not state.winner else None
        if action is None:
            return compared
        smoke, known = in_effect(state, Card.SMOKESCREEN), len(game.view(state, seat).journal)
        state, other = (past_the_waiting(game.reduce(one, action)[0], seat) for one in (state, other))
        here, there = game.view(state, seat), game.view(other, seat)
        news = itertools.zip_longest(here.journal[known:], there.journal[known:])
        for one, two in news:
            if one != two:
                kinds = {event.kind for event in (one, two) if event}
                # With no card to help, Giving Up is automatic at `quick` pace: again only waiting differs.
                waited = not state.strict and Happened.GAVE_UP in kinds
                assert waited or (one and two and len(kinds) == 1 and kinds <= TELLING), (one, two)
                return compared
        if smoke and not in_effect(state, Card.SMOKESCREEN):
            return compared
        assert here == there
    return 6


@pytest.mark.slow
@pytest.mark.parametrize("pace", game.Pace)
def test_what_happens_next_does_not_depend_on_secrets(pace):
    compared = 0
    for state, seat, rng in pauses(pace, plain=6, rich=6):
        state = past_the_waiting(state, seat)
        compared += follow_both(state, redraw_secrets(state, seat, rng), seat, rng)
    assert compared > 2000


def public_story(table, pace):
    """The public view at each pause of a round in which everyone passes, less the waiting at `quick` pace."""
    views = []
    while table.state.round == 1:
        if pace is game.Pace.STRICT or not table.view().window:
            views.append(table.view())
        table.passes(table.waiting[0])
    return views


@pytest.mark.parametrize("pace", game.Pace)
@pytest.mark.parametrize("drawn", [False, True])
def test_the_table_cannot_tell_which_card_is_held_or_drawn(pace, drawn):
    """Seat 1 draws at the Source, and seat 2 has nothing to do at the Lair unless with Drone or Gate."""

    def story(card):
        table = Scenario(3, pace=pace).seat(1, owns=SOURCE).seat(2, pending=RIVER)
        table.stack(card) if drawn else table.give(2, card)
        table.explore(SOURCE, LAIR, BEACH).hunt(RIVER).until_asked(1, Ask.VISIT).power(1, SOURCE)
        return public_story(table, pace)

    first, *others = (story(card) for card in game.SURVIVAL_CARDS)
    assert first
    assert all(other == first for other in others)


def test_no_event_names_a_secret_to_the_wrong_seat():
    """Redrawing leaves the past alone, so the audiences are checked here."""
    own = {Happened.LAID, Happened.RIVER_RETURNED, Happened.KEPT, Happened.DREW}
    veiled = {Happened.TOOK_BACK, Happened.DISCARDED, Happened.SWAPPED}
    for seed in range(GAMES * 2):
        *_, (_, _, state, _) = playout.moves(playout.start(seed), seed)
        everyone, smoke = {None, *range(len(state.seats))}, None
        for event in state.journal:
            if event.kind is Happened.CARD_PLAYED and event.card is Card.SMOKESCREEN:
                smoke = event.round
            told = {seat for seat in everyone if event.visible_to(seat)}
            if event.twin:
                assert (event.places, event.cards, event.place) == ((), (), None)
            elif event.kind in own:
                assert told == {event.seat}
            elif event.kind is Happened.HAND_SHOWN:
                assert told == {CREATURE, event.seat}
            elif event.kind in veiled and event.round == smoke:
                assert told == everyone - {None, CREATURE}
            else:
                assert told == everyone


def test_the_public_view_holds_nothing_private():
    view = Scenario(2).give(1, Card.DODGE).do(1, Verb.LAY, BEACH).view()
    assert (view.prompt, view.hand, view.laid, view.cards, view.draft) == (None, (), (), (), None)


def test_secrets_open_only_when_the_game_is_over():
    table = Scenario(1).board(assimilation_left=1).explore(LAIR)
    with pytest.raises(ValueError, match="until the game is over"):
        game.secrets(table.state)
    journal = game.secrets(table.hunt(LAIR).state)
    assert [event.places for event in journal if event.kind is Happened.LAID] == [(LAIR,)]
    assert [len(event.cards) for event in journal if event.kind is Happened.DREW] == [3, 1]


@pytest.mark.parametrize("seat", [-1, 3])
def test_there_is_no_view_for_a_seat_outside_the_game(seat):
    with pytest.raises(ValueError, match="no seat"):
        game.view(game.new_game(3, seed=1), seat)
