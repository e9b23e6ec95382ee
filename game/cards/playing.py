"""Playing a Hunt or Survival card, in turn or in a window (ruling 3)."""

from game.actions import Action, Verb
from game.cards import Card, Phase, Played
from game.cards.modifiers import in_force
from game.effects import without
from game.events import Happened
from game.journal import tell
from game.options import CREATURE
from game.places import Place
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Step, Task, Why, by_card, filled

_WINDOW_PHASES = {
    Ask.VORTEX_WINDOW: Phase.HUNTING,
    Ask.AFTER_VORTEX: Phase.HUNTING,
    Ask.REACTIONS: Phase.RECKONING,
    Ask.DRAWN_REACTION: Phase.RECKONING,
    Ask.END_WINDOW: Phase.END,
}


def hunt_plays_left(game: Game) -> int:
    return 0 if in_force(game.played).no_hunt_cards else game.hunt_limit - len(game.played_by(game.creature))


def may_play(game: Game, seat: Seat) -> bool:
    """Whether the seat could still play a card this round, for all that the table knows."""
    if not seat.cards:
        return False
    if seat.number == CREATURE:
        return hunt_plays_left(game) > 0
    return not game.played_by(seat) and not in_force(game.played).no_survival_cards


def _acts_as(game: Game, card: Card) -> Card | None:
    """The card itself, or the card that it would copy, if there is one."""
    copies = card.rules.copies
    return copies(game) if copies else card


def plays(game: Game, seat: Seat, phase: Phase, visiting: Place | None = None) -> list[Action]:
    """The seat's cards of this phase that would do something now.

    While `visiting` a place these are the cards that borrow a power, and at any other time the rest.
    """
    actions = []
    for card in seat.cards:
        effect = _acts_as(game, card)
        if effect is None or (rules := effect.rules).phase is not phase or not may_play(game, seat):
            continue
        timely = rules.borrows and rules.borrows(game, seat, visiting) if visiting else not rules.borrows
        if timely and (rules.useful is None or rules.useful(game, seat)):
            actions.append(Action(seat.number, Verb.PLAY, card=card))
    return actions


def play(game: Game, seat: Seat, action: Action) -> None:
    card = filled(action.card)
    effect = filled(_acts_as(game, card))
    seat.cards = without(seat.cards, (card,))
    if seat.number != CREATURE:
        game.survival_discards += (card,)
    game.played += (Played(seat.number, card, effect),)
    tell(game, Happened.CARD_PLAYED, seat, Why(card=card), cards=() if effect is card else (effect,))
    if effect.rules.play:
        effect.rules.play(game, seat, by_card(effect))


def is_completing_a_card(game: Game) -> bool:
    """Whether a question other than a window's is open. Windows wait for it (ruling 3)."""
    return any(seat.question and not seat.question.window for seat in game.seats)


def hold_window(game: Game, kind: Ask, seats: tuple[Seat, ...]) -> bool:
    """Bring a window's questions up to date, and say whether it is still open."""
    if is_completing_a_card(game):
        return True
    still_open = False
    for seat in seats:
        if seat.passed or not (
            may_play(game, seat) if game.strict else plays(game, seat, _WINDOW_PHASES[kind])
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
    """Offer a reaction card that was just drawn, if its holder may still play one (ruling 13)."""
    seat = game.seats[step.seat]
    question = Question(Ask.DRAWN_REACTION, Why(card=step.card), window=True)
    if may_play(game, seat) and (game.strict or len(_window_options(game, seat, question)) > 1):
        seat.ask(question)


def _forget_passes(game: Game) -> None:
    for seat in game.seats:
        seat.passed = False


def _window_options(game: Game, seat: Seat, question: Question) -> list[Action]:
    actions = plays(game, seat, _WINDOW_PHASES[question.kind])
    if question.kind is Ask.DRAWN_REACTION:
        actions = [action for action in actions if action.card is question.why.card]
    return [*actions, Action(seat.number, Verb.PASS)]


def _answer_window(game: Game, seat: Seat, question: Question, action: Action) -> None:
    if action.verb is Verb.PASS:
        seat.passed = True
        return
    if question.kind is Ask.REACTIONS:
        _forget_passes(game)  # The card may change the mind of those who passed (ruling 12).
    play(game, seat, action)


def _answer_drawn(game: Game, seat: Seat, question: Question, action: Action) -> None:
    if action.verb is Verb.PLAY:
        game.do_next(Step(Task.REACTIONS))
        play(game, seat, action)


HANDLERS = {
    kind: Handler(_window_options, _answer_drawn if kind is Ask.DRAWN_REACTION else _answer_window)
    for kind in _WINDOW_PHASES
}
