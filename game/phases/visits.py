"""Resolving one visit: a power, taking back a card, or nothing."""

from game import effects
from game.actions import Action, Verb
from game.cards import Phase, playing
from game.events import Cause, Happened
from game.hazards import ineffective, is_caught, is_struck, is_targeted
from game.journal import tell
from game.places import Visit, powers
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Why, by_card, filled


def open_visits(game: Game, seat: Seat, *, under_target: bool) -> list[Visit]:
    """The seat's visits that step 1, or step 2, has still to resolve."""
    return [
        visit
        for visit in seat.visits
        if not visit.resolved
        and is_targeted(game, seat.number, visit.place) == under_target
        and not is_caught(game, seat.number, visit.place)
        and not is_struck(game, seat.number, visit.place)
    ]


def begin_next(game: Game, seat: Seat, visits: list[Visit]) -> None:
    if len(visits) > 1:
        seat.ask(Question(Ask.WHICH_VISIT))  # The Hunted chooses the order (ruling 23).
    else:
        _begin(game, seat, visits[0])


def _begin(game: Game, seat: Seat, visit: Visit) -> None:
    if not seat.will and not game.rules.resolves_without_will:
        _skip(game, seat, visit, Why(Cause.NO_WILL))
    elif card := ineffective(game).get(visit.place):
        _skip(game, seat, visit, by_card(card))
    elif _open_offers(game, seat, visit):
        seat.ask(Question(Ask.VISIT, played=visit.card))
    elif playing.may_play(game, seat) if game.strict else _card_offers(game, seat, visit):
        # Only a card could make this visit worth anything, so being asked is a secret (ruling 4).
        seat.ask(Question(Ask.VISIT, window=True, played=visit.card))
    else:
        _skip_as_empty(game, seat, visit)


def _skip(game: Game, seat: Seat, visit: Visit, why: Why) -> None:
    effects.change_visit(seat, visit.card, resolved=True)
    tell(game, Happened.VISIT_SKIPPED, seat, why, place=visit.place)


def _skip_as_empty(game: Game, seat: Seat, visit: Visit) -> None:
    _skip(game, seat, visit, Why(Cause.ALREADY_USED if visit.place in game.used else Cause.NOTHING_ON_OFFER))


def _open_offers(game: Game, seat: Seat, visit: Visit) -> list[Action]:
    """What the visit offers without a secret card."""
    taking_back = effects.each_place(seat, Verb.TAKE_BACK, seat.discards)
    return list(dict.fromkeys(powers.offers(game, seat, visit.place) + taking_back))


def _card_offers(game: Game, seat: Seat, visit: Visit) -> list[Action]:
    return playing.plays(game, seat, Phase.RECKONING, visiting=visit.place)


def _options(game: Game, seat: Seat, question: Question) -> list[Action]:
    visit = seat.visit(question.played)
    return [
        *_open_offers(game, seat, visit),
        *_card_offers(game, seat, visit),
        Action(seat.number, Verb.PASS),
    ]


def _borrowed_options(game: Game, seat: Seat, question: Question) -> list[Action]:
    place = seat.visit(question.played).place
    return filled(filled(question.why.card).rules.borrows)(game, seat, place)


def _resolve(game: Game, seat: Seat, question: Question, action: Action) -> None:
    visit, through = seat.visit(question.played), question.why.card
    if action.verb is Verb.PLAY:
        playing.play(game, seat, action)
        seat.ask(Question(Ask.BORROW_POWER, by_card(filled(action.card)), played=visit.card))
        return
    effects.change_visit(seat, visit.card, resolved=True)
    if action.verb is Verb.POWER:
        powers.use(game, seat, visit, action, through)
    elif action.verb is Verb.TAKE_BACK:
        effects.take_back(game, seat, (filled(action.place),), question.why if through else Why(Cause.VISIT))
    elif question.window:
        # The table must hear the same as if the seat had held no card.
        _skip_as_empty(game, seat, visit)
    else:
        tell(game, Happened.VISIT_DECLINED, seat, place=visit.place)


def _orders(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(seat.number, Verb.VISIT, visit.place, other=visit.card) for visit in seat.visits]


HANDLERS = {
    Ask.WHICH_VISIT: Handler(
        _orders, lambda game, seat, _, action: _begin(game, seat, seat.visit(action.other))
    ),
    Ask.VISIT: Handler(_options, _resolve),
    Ask.BORROW_POWER: Handler(_borrowed_options, _resolve),
}
