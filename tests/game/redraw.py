"""The same game as far as one seat can tell, with everything else drawn afresh."""

from msgspec.structs import replace

from game import CREATURE, Ask, Card, Verb, engine
from game.state import Question, Why, freeze, thaw
from tests.game.scenario import in_effect


def redraw_secrets(state, seat, rng):
    """A playable state with the same view for `seat` (None is the public) and the same public view.

    It redraws the seed, both decks, and the other seats' cards, laid cards, half-made choices and hidden
    piles, and drops some of their private events. The same seats stay awaited. It does not respect what
    the seat could deduce, from Phobia for instance: a view must not depend on that either.
    """
    table = thaw(state)
    table.seed, table.rolls = rng.randbytes(16), rng.randrange(1000)
    others = [one for one in table.seats if one.number != seat]
    hunted = [one for one in others if one.number != CREATURE]
    table.hunt_deck = _deal(table.hunt_deck, [one for one in others if one.number == CREATURE], rng)
    table.survival_deck = _deal(table.survival_deck, hunted, rng)
    for one in hunted:
        _redraw_places(table, one, seat in (None, CREATURE) and in_effect(table, Card.SMOKESCREEN), rng)
    if seat != CREATURE and table.draft and not table.winner:
        _redraw_tokens(table, rng)
    kept = [one for one in state.journal if one.public or one.visible_to(seat) or rng.random() < 0.5]
    return freeze(table, tuple(kept))


def _deal(deck, holders, rng):
    pool = list(deck)
    for one in holders:
        pool += one.cards + (one.question.drawn if one.question else ())
    rng.shuffle(pool)
    for one in holders:
        one.cards = tuple(pool.pop() for _ in one.cards)
        if one.question:
            one.question = replace(one.question, drawn=tuple(pool.pop() for _ in one.question.drawn))
            if one.question.kind is Ask.DRAWN_REACTION:
                one.question = replace(one.question, why=Why(card=one.cards[-1]))
    return tuple(pool)


def _redraw_places(table, seat, pile_hidden, rng):
    kind = seat.question and seat.question.kind
    pool = [*seat.hand, *seat.laid, *(seat.discards if pile_hidden else ())]
    laid, held = len(seat.laid), len(seat.hand)
    # A seat with a choice to make must still have one.
    needed = 1 if kind is Ask.SECOND_CARD else 0
    while True:
        rng.shuffle(pool)
        seat.laid, seat.hand = tuple(pool[:laid]), tuple(sorted(pool[laid : laid + held]))
        if pile_hidden:
            seat.discards = tuple(sorted(pool[laid + held :]))
        blocked = set(table.blocked)
        if (
            not blocked.intersection(seat.laid)
            and len(set(seat.hand) - blocked) >= needed
            and (kind is not Ask.SWAP or set(seat.discards) - blocked)
        ):
            break
    if seat.chosen:
        seat.chosen = rng.choice(seat.hand)
    if kind is Ask.KEEP_PLACES:
        seat.question = replace(seat.question, picked=tuple(rng.sample(seat.hand, len(seat.question.picked))))
    if kind is Ask.SECOND_CARD and rng.random() < 0.5:
        seat.hand, seat.laid = tuple(sorted(seat.hand + seat.laid)), ()
        seat.ask(Question(Ask.EXPLORE, seat.question.why, left=2))


def _redraw_tokens(table, rng):
    table.draft = table.creature.question = None
    engine.settle(table)
    while rng.random() < 0.7:
        placings = [one for one in engine.prompt(table, CREATURE).options if one.verb is Verb.PLACE]
        if not placings:
            break
        engine.answer(table, rng.choice(placings))
        engine.settle(table)
