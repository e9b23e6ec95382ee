"""Playing a Hunt or Survival card, in turn or in a window (R3)."""

from collections.abc import Container

from game.actions import Action, Verb
from game.cards import REACTIONS, Card, Phase, Played, hunt, survival
from game.effects import without
from game.events import Happened
from game.journal import tell
from game.options import CREATURE
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Step, Task, Why, filled

RULES = hunt.RULES | survival.RULES
OF_PHASE = {phase: frozenset(card for card in Card if card.phase is phase) for phase in Phase}

_WINDOW_CARDS = {
    Ask.VORTEX_WINDOW: OF_PHASE[Phase.HUNTING],
    Ask.AFTER_VORTEX: OF_PHASE[Phase.HUNTING],
    Ask.REACTIONS: REACTIONS,
    Ask.DRAWN_REACTION: REACTIONS,
    Ask.END_WINDOW: OF_PHASE[Phase.END],
}


def may_play(game: Game, seat: Seat) -> bool:
    return hunt.may_play(game) if seat.number == CREATURE else survival.may_play(game, seat)


def plays(game: Game, seat: Seat, timely: Container[Card]) -> list[Action]:
    """The seat's cards that fit this moment and would do something."""
    actions = []
    for card in seat.cards:
        effect = hunt.acts_as(game, card)
        if effect and effect in timely and may_play(game, seat) and RULES[effect].useful(game, seat):
            actions.append(Action(seat.number, Verb.PLAY, card=card))
    return actions


def play(game: Game, seat: Seat, action: Action) -> None:
    card = filled(action.card)
    effect = filled(hunt.acts_as(game, card))
    seat.cards = without(seat.cards, (card,))
    if seat.number != CREATURE:
        game.survival_discards += (card,)
    game.played += (Played(seat.number, card, effect),)
    tell(game, Happened.CARD_PLAYED, seat, Why(card=card), cards=() if effect is card else (effect,))
    RULES[effect].play(game, seat)


def is_completing_a_card(game: Game) -> bool:
    """Whether a question other than a window's is open. Windows wait for it (R3)."""
    return any(seat.question and not seat.question.window for seat in game.seats)


def hold_window(game: Game, kind: Ask, seats: tuple[Seat, ...]) -> bool:
    """Bring a window's questions up to date, and say whether it is still open."""
    if is_completing_a_card(game):
        return True
    still_open = False
    for seat in seats:
        if seat.passed or not (
            may_play(game, seat) if game.strict else plays(game, seat, _WINDOW_CARDS[kind])
        ):
            seat.question = None
            continue
        still_open = True
        if seat.question is None:
            seat.ask(Question(kind, window=True))
    if not still_open:
        _forget_passes(game)
    return still_open


def offer_drawn(game: Game, step: Step) -> None:
    """R13."""
    seat = game.seats[step.seat]
    question = Question(Ask.DRAWN_REACTION, Why(card=step.card), window=True)
    if may_play(game, seat) and (game.strict or len(_window_options(game, seat, question)) > 1):
        seat.ask(question)


def _forget_passes(game: Game) -> None:
    for seat in game.seats:
        seat.passed = False


def _window_options(game: Game, seat: Seat, question: Question) -> list[Action]:
    actions = plays(game, seat, _WINDOW_CARDS[question.kind])
    if question.kind is Ask.DRAWN_REACTION:
        actions = [action for action in actions if action.card is question.why.card]
    return [*actions, Action(seat.number, Verb.PASS)]


def _answer_window(game: Game, seat: Seat, question: Question, action: Action) -> None:
    if action.verb is Verb.PASS:
        seat.passed = True
        return
    if question.kind is Ask.REACTIONS:
        _forget_passes(game)  # R12
    play(game, seat, action)


def _answer_drawn(game: Game, seat: Seat, question: Question, action: Action) -> None:
    if action.verb is Verb.PLAY:
        game.do_next(Step(Task.REACTIONS))
        play(game, seat, action)


HANDLERS = {
    kind: Handler(_window_options, _answer_drawn if kind is Ask.DRAWN_REACTION else _answer_window)
    for kind in _WINDOW_CARDS
}
