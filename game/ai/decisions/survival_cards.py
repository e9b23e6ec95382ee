"""When a Hunted plays which Survival card. Each is rated by its gain now, less its worth if kept."""

from msgspec.structs import replace

from game.actions import Action, Verb
from game.ai.decisions.style import Style
from game.ai.hints import Hint, Rated, Reason
from game.ai.values.board import Board, board_of, outcome
from game.ai.values.judge import Holding, Judge
from game.cards import Card
from game.places import ADJACENT, Place, Places, Token, Visit
from game.prompts import Prompt

USUAL_GAIN = {
    Card.DODGE: 1.4,
    Card.WRONG_TRACK: 1.4,
    Card.VORTEX: 1.2,
    Card.AMPLIFIER: 0.4,
    Card.GATE: 0.4,
    Card.DETECTOR: 0.35,
    Card.HOLOGRAM: 0.35,
    Card.ADRENALINE: 0.3,
    Card.SIXTH_SENSE: 0.3,
    Card.INGENUITY: 0.25,
    Card.SACRIFICE: 0.2,
    Card.DOUBLE_BACK: 0.2,
    Card.DRONE: 0.15,
    Card.STRIKE_BACK: 0.15,
    Card.SMOKESCREEN: 0.05,
}
"""What each card does at a good moment, in steps of Assimilation."""
ESCAPES = (Card.DODGE, Card.WRONG_TRACK, Card.VORTEX)
WORTH_A_CARD = 0.02


def rate(judge: Judge, style: Style, action: Action, gain: float, reason: Reason) -> Rated:
    usual = USUAL_GAIN[action.card] if action.card else 0.0
    return gain - style.patience * judge.horizon * usual - WORTH_A_CARD * judge.horizon, Hint(action, reason)


def exploration_card(judge: Judge, style: Style, action: Action) -> Rated:
    own, view = judge.own, judge.view
    now = judge.worth(own)
    match action.card:
        case Card.ADRENALINE:
            gain, reason = judge.healing(own), Reason.RESTORE_WILL
        case Card.SIXTH_SENSE:
            gain, reason = judge.taking_back(own, 2) - now, Reason.REFILL_HAND
        case Card.INGENUITY:
            gain, reason = judge.marker, Reason.ADVANCE_RESCUE
        case Card.SACRIFICE:
            gain = 0.45 * view.hunt_plays_left + (judge.worth(own, lose=1) - now) / judge.horizon
            gain, reason = gain - (len(own.hand) < 3), Reason.HINDER_CREATURE
        case Card.STRIKE_BACK:
            gain, reason = 0.07 * min(2, view.hunt_size) * view.hunt_plays_left, Reason.HINDER_CREATURE
        case _:
            # Smokescreen hides most when piles are large and some cards are about to come back.
            refills = sum(len(holding.hand) <= 2 for holding in judge.holdings.values())
            gain, reason = 0.06 * refills, Reason.HINDER_CREATURE
    if style.weighs_cards and any(card in ESCAPES for card in view.cards):
        # One card a round: this one would leave the escape unplayable.
        gain -= 0.1
    return rate(judge, style, action, gain, reason)


def window(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    """A Hunted's answers in any window but a visit's."""
    return [
        rate(judge, style, action, *_gain(judge, action.card))
        if action.verb is Verb.PLAY
        else (0.0, Hint(action, Reason.SAVE_CARD if len(prompt.options) > 1 else Reason.NOTHING_BETTER))
        for action in prompt.options
    ]


def _gain(judge: Judge, card: Card | None) -> tuple[float, Reason]:
    own, view = judge.own, judge.view
    if card is Card.VORTEX:
        swaps = [swapping(judge, laid, other) for laid in view.laid for other in sorted(own.pile)]
        now = _facing(judge, own, view.laid)
        covered = any(view.tokens.at(place) for place in view.laid)
        return max(swaps, default=now) - now, Reason.AVOID_TOKEN if covered else Reason.BEST_ON_OFFER
    if card is Card.AMPLIFIER:
        return judge.step - judge.marker, Reason.ADVANCE_RESCUE
    if card is Card.DOUBLE_BACK:
        played = [visit.card for visit in view.of(own.seat).visits if not visit.returned]
        worth = max((judge.worth(own, back=(place,)) for place in played), default=judge.worth(own))
        return worth - judge.worth(own), Reason.REFILL_HAND
    board = board_of(judge)
    now = outcome(judge, board)
    after = max((outcome(judge, changed) for changed in _reactions(judge, board, card)), default=now)
    lifted = any(board.tokens.at(visit.place) for visit in board.visits)
    return after - now, Reason.AVOID_TOKEN if lifted else Reason.BEST_ON_OFFER


def _reactions(judge: Judge, board: Board, card: Card | None) -> list[Board]:
    seat = judge.own.seat
    if card is Card.DODGE:
        return [replace(board, dodging=(*board.dodging, seat))]
    if card is Card.DETECTOR:
        return [replace(board, detecting=(*board.detecting, seat))]
    tokens = [Token.ARTEMIA if card is Card.HOLOGRAM else Token.CREATURE]
    if card is Card.WRONG_TRACK and Card.CLONE in judge.effects:
        tokens.append(Token.TARGET)
    return [
        board.with_token(token, place)
        for token in tokens
        for covered in board.tokens.of(token)
        for place in ADJACENT[covered]
        if place not in board.tokens.of(token)
    ]


def swapping(judge: Judge, laid: Place, other: Place) -> float:
    """The round's worth after Vortex swaps a laid card for a discard."""
    own = judge.own
    holding = replace(own, pile=own.pile - {other} | {laid})
    return _facing(judge, holding, tuple(other if place is laid else place for place in judge.view.laid))


def keeping(judge: Judge, holding: Holding, laid: Places, kept: Place) -> float:
    """The round's worth after keeping one of the River's two cards."""
    return _visiting(judge, replace(holding, hand=holding.hand.union(laid) - {kept}), (kept,))


def _facing(judge: Judge, holding: Holding, laid: Places) -> float:
    if len(laid) > 1 and judge.view.of(holding.seat).lays_two is Place.RIVER:
        return max(keeping(judge, holding, laid, kept) for kept in laid)
    return _visiting(judge, holding, laid)


def _visiting(judge: Judge, holding: Holding, places: Places) -> float:
    board = replace(board_of(judge), visits=tuple(Visit(holding.seat, place, place) for place in places))
    return judge.worth(holding) + outcome(judge, board, holding)
