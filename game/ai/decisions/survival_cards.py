"""When a Hunted plays which Survival card. Each is rated by its gain now, less its worth if kept."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from game.actions import Action
from game.ai.decisions.style import Style
from game.ai.hints import Hint, Rated, Reason
from game.ai.values.board import Board, board_of, frees_somebody, outcome, threats
from game.ai.values.judge import Inventory, Judge
from game.cards import Card
from game.hazards import creature_tokens
from game.places import ADJACENT, Place, Places, Token, Visit
from game.prompts import Prompt
from game.state import filled

WORTH_A_CARD = 0.02
"""The least gain for which a card is played."""

Gain = tuple[float, Reason]


class SurvivalWorth(Struct, frozen=True):
    """What a Survival card is worth to its holder. The entries are at the end of this file."""

    usual: float
    """What it gains at a good moment, in steps of Assimilation."""
    now: Callable[[Judge], Gain] | None = None
    """What it gains now. Without this, its lasting effects are tried out on the board."""
    borrows: Callable[[Place], Places] | None = None
    """For a card played at a visit: the powers that it offers on a place."""
    escapes: bool = False
    """It can save its holder from a catch."""
    restores: bool = False
    """It brings back Will or Place cards."""
    needs_a_discard: bool = False
    """It cannot be played without a discard that could be laid."""


def held_escape(judge: Judge) -> Card | None:
    return next((card for card in judge.view.cards if SURVIVAL_WORTH[card].escapes), None)


def rate(judge: Judge, style: Style, action: Action, gain: float, reason: Reason) -> Rated:
    usual = SURVIVAL_WORTH[filled(action.card)].usual
    return gain - style.patience * judge.horizon * usual - WORTH_A_CARD * judge.horizon, Hint(action, reason)


def exploration_card(judge: Judge, style: Style, action: Action) -> Rated:
    gain, reason = _gain(judge, filled(action.card))
    if style.weighs_cards and held_escape(judge):
        # A Hunted plays one card a round, so this one would leave the escape unplayable.
        gain -= 0.1
    return rate(judge, style, action, gain, reason)


def window(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    """A Hunted's answers in any window but a visit's."""
    cards = [action.card for action in prompt.options if action.card]
    kept = max(cards, key=lambda card: SURVIVAL_WORTH[card].usual, default=None)
    return [
        rate(judge, style, action, *_gain(judge, action.card))
        if action.card
        else (0.0, Hint(action, Reason.SAVE_CARD if kept else Reason.NOTHING_BETTER, card=kept))
        for action in prompt.options
    ]


def board_reason(before: Board, after: Board) -> Reason:
    return Reason.AVOID_TOKEN if frees_somebody(before, after) else Reason.BEST_ON_OFFER


def swap_reason(judge: Judge, old: Place, new: Place) -> Reason:
    """Why the seat's own visit is better on `new` than on `old`."""
    before, after = (threats(judge.view, judge.own.seat, place) for place in (old, new))
    return Reason.AVOID_TOKEN if before and not after else Reason.BEST_ON_OFFER


def _gain(judge: Judge, card: Card) -> Gain:
    now = SURVIVAL_WORTH[card].now
    return now(judge) if now else _best_board(judge, [board_of(judge).with_card(card, judge.own.seat)])


def _best_board(judge: Judge, boards: list[Board]) -> Gain:
    board = board_of(judge)
    worth, after = max(
        ((outcome(judge, one), one) for one in boards or [board]), key=lambda pair: round(pair[0], 9)
    )
    return worth - outcome(judge, board), board_reason(board, after)


def _moving(judge: Judge, *tokens: Token) -> Gain:
    board, placed = board_of(judge), judge.view.tokens
    moves = [(token, place) for token in tokens for old in placed.of(token) for place in ADJACENT[old]]
    return _best_board(judge, [board.with_token(t, place) for t, place in moves if place not in placed.of(t)])


def _taking_two_back(judge: Judge) -> Gain:
    return judge.taking_back(judge.own, 2) - judge.worth(judge.own), Reason.REFILL_HAND


def _barring_hunt_cards(judge: Judge) -> Gain:
    own = judge.own
    discard = (judge.worth(own, lose=1) - judge.worth(own)) / judge.horizon
    return 0.45 * judge.view.hunt_plays_left + discard - (len(own.hand) < 3), Reason.HINDER_CREATURE


def _taking_hunt_cards(judge: Judge) -> Gain:
    return 0.07 * min(2, judge.view.hunt_size) * judge.view.hunt_plays_left, Reason.HINDER_CREATURE


def _hiding_piles(judge: Judge) -> Gain:
    """Hidden piles hide most when hands are small, since cards are then about to come back."""
    return 0.06 * sum(len(other.hand) <= 2 for other in judge.inventories.values()), Reason.HINDER_CREATURE


def _best_swap(judge: Judge) -> Gain:
    own, view = judge.own, judge.view
    swaps = [(laid, other) for laid in view.laid for other in sorted(own.pile.difference(view.blocked))]
    swap = max(swaps, key=lambda pair: round(swapping(judge, *pair), 9))
    return swapping(judge, *swap) - _facing(judge, own, view.laid), swap_reason(judge, *swap)


def _returning_played(judge: Judge) -> Gain:
    own = judge.own
    played = [visit.card for visit in judge.view.of(own.seat).visits if not visit.returned]
    worth = max((judge.worth(own, back=(place,)) for place in played), default=judge.worth(own))
    return worth - judge.worth(own), Reason.REFILL_HAND


def swapping(judge: Judge, laid: Place, other: Place) -> float:
    """The round's worth after swapping a laid card for a discard."""
    own = judge.own
    inventory = replace(own, pile=own.pile - {other} | {laid})
    return _facing(judge, inventory, tuple(other if place is laid else place for place in judge.view.laid))


def keeping(judge: Judge, inventory: Inventory, laid: Places, kept: Place) -> float:
    """The round's worth after keeping one of the River's two cards."""
    return _visiting(judge, replace(inventory, hand=inventory.hand.union(laid) - {kept}), (kept,))


def _facing(judge: Judge, inventory: Inventory, laid: Places) -> float:
    if len(laid) > 1 and judge.view.of(inventory.seat).lays_two is Place.RIVER:
        return max(keeping(judge, inventory, laid, kept) for kept in laid)
    return _visiting(judge, inventory, laid)


def _visiting(judge: Judge, inventory: Inventory, places: Places) -> float:
    board = replace(board_of(judge), visits=tuple(Visit(inventory.seat, place, place) for place in places))
    return judge.worth(inventory) + outcome(judge, board, inventory)


SURVIVAL_WORTH = {
    Card.DODGE: SurvivalWorth(1.9, escapes=True),
    Card.WRONG_TRACK: SurvivalWorth(1.9, lambda j: _moving(j, *creature_tokens(j.view)), escapes=True),
    Card.VORTEX: SurvivalWorth(1.6, _best_swap, escapes=True, needs_a_discard=True),
    Card.AMPLIFIER: SurvivalWorth(0.4, lambda j: (j.step - j.marker, Reason.ADVANCE_RESCUE)),
    Card.GATE: SurvivalWorth(0.4, borrows=lambda place: ADJACENT[place]),
    Card.DETECTOR: SurvivalWorth(0.35),
    Card.HOLOGRAM: SurvivalWorth(0.35, lambda j: _moving(j, Token.ARTEMIA)),
    Card.ADRENALINE: SurvivalWorth(0.3, lambda j: (j.healing(j.own), Reason.RESTORE_WILL), restores=True),
    Card.SIXTH_SENSE: SurvivalWorth(0.3, _taking_two_back, restores=True),
    Card.INGENUITY: SurvivalWorth(0.25, lambda j: (j.marker, Reason.ADVANCE_RESCUE)),
    Card.SACRIFICE: SurvivalWorth(0.2, _barring_hunt_cards),
    Card.DOUBLE_BACK: SurvivalWorth(0.2, _returning_played),
    Card.DRONE: SurvivalWorth(0.15, borrows=lambda _: (Place.ROVER,)),
    Card.STRIKE_BACK: SurvivalWorth(0.15, _taking_hunt_cards),
    Card.SMOKESCREEN: SurvivalWorth(0.05, _hiding_piles),
}
