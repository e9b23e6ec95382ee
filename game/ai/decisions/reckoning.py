"""Choices with nothing left to guess: using a visit, moving things, and what to keep or give up."""

from msgspec.structs import replace

from game import hazards
from game.actions import Action, Verb
from game.ai.decisions.style import Style
from game.ai.decisions.survival_cards import (
    SURVIVAL_WORTH,
    board_reason,
    keeping,
    rate,
    swap_reason,
    swapping,
)
from game.ai.hints import Hint, Rated, Reason
from game.ai.values.board import after_move, best_use, board_of, ending, outcome
from game.ai.values.judge import Judge
from game.events import Cause
from game.options import CREATURE
from game.places import Place
from game.prompts import Ask, Prompt
from game.state import filled

_POWER_REASONS = {
    **dict.fromkeys((Place.LAIR, Place.JUNGLE, Place.SWAMP), Reason.REFILL_HAND),
    **dict.fromkeys((Place.BEACH, Place.WRECK), Reason.ADVANCE_RESCUE),
    Place.ROVER: Reason.NEW_PLACE,
}


def visit(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    own = judge.own
    card = prompt.played or prompt.place or Place.LAIR
    rest = board_of(judge).with_resolved(own.seat, card)
    moves = []
    for action in prompt.options:
        result = ending(judge, rest, using=action.power, healed=action.target)
        if action.verb is Verb.POWER:
            worth, hint = _power(judge, card, action)
        elif action.verb is Verb.TAKE_BACK and action.place:
            worth, hint = _with(judge, action.place), Hint(action, Reason.REFILL_HAND)
        elif action.card and (borrows := SURVIVAL_WORTH[action.card].borrows):
            powers = borrows(prompt.place or card)
            reason = Reason.NEW_PLACE if powers == (Place.ROVER,) else Reason.BEST_ON_OFFER
            if Place.LAIR in powers:
                powers += hazards.creature_places(judge.view)
            worth = best_use(judge, own, card, tuple(filter(judge.can_copy, powers)), list(judge.view.used))
            worth, hint = rate(judge, style, action, worth, reason)
            result = max(
                ending(judge, rest.with_card(action.card, own.seat), using=power) for power in powers
            )
        else:
            worth, hint = judge.worth(own) - 1e-6, Hint(action, Reason.NOTHING_BETTER)
        moves.append((worth + result, hint))
    return moves


def _with(judge: Judge, *places: Place) -> float:
    """The worth with these places in hand. A card in hand never hurts, whatever noise the values hold."""
    own = judge.own
    return max(judge.worth(own, back=places), judge.worth(own)) + 1e-4 * len(places)


def _power(judge: Judge, card: Place, action: Action) -> Rated:
    own, power, place = judge.own, action.power, action.place
    assert power
    reason = _POWER_REASONS.get(power, Reason.BEST_ON_OFFER)
    if power in (Place.JUNGLE, Place.SWAMP):
        second = judge.values.best_places(own.pile - {place}, 1) if place and power is Place.SWAMP else []
        worth = _with(judge, card, *([place] if place else []), *second)
    elif power is Place.ROVER and place:
        worth = _with(judge, place)
    elif power is Place.SOURCE:
        worth = judge.worth(own) + judge.survival_card
        if action.target:
            worth, reason = (
                judge.worth(own) + judge.healing(judge.inventories[action.target]),
                Reason.RESTORE_WILL,
            )
    elif power is Place.ARTEFACT and place:
        worth = _artefact(judge, card, place)
    else:
        worth = judge.power(own, card, power)
        if power in (Place.RIVER, Place.ARTEFACT) and len(own.hand) > 1:
            reason = Reason.PREPARE
    return worth, Hint(action, reason)


def _artefact(judge: Judge, card: Place, discard: Place) -> float:
    """The worth of paying a card to make the best move on the board."""
    own = judge.own
    board = board_of(judge).with_resolved(own.seat, card)
    inventory = replace(own.without(discard), pile=own.pile | {discard})
    now = outcome(judge, board, inventory)
    moved = [board.with_visit(v.seat, v.card, place, anew=v.seat == own.seat) for v, place in board.moves()]
    return (
        judge.worth(inventory) + max((outcome(judge, after, inventory) for after in moved), default=now) - now
    )


def move(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    """Moving a token or a visit, for either side."""
    board = board_of(judge)
    moves = []
    for action in prompt.options:
        anew = prompt.cause is Cause.POWER and action.target == prompt.seat
        after = after_move(board, action, anew=anew)
        if prompt.seat == CREATURE:
            target = filled(action.target)
            was, now = (
                hazards.is_caught(judge.view, target, visit.place)
                for one in (board, after)
                for visit in one.visits
                if (visit.seat, visit.card) == (target, action.other)
            )
            reason = Reason.CATCH if now and not was else Reason.HURTS_MOST
            moves.append((-outcome(judge, after), Hint(action, reason)))
        else:
            moves.append((outcome(judge, after), Hint(action, board_reason(board, after))))
    return moves


def before_the_reveal(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    """Which of the River's cards to keep, or what Vortex swaps."""
    view = judge.view
    moves = []
    for action in prompt.options:
        place = filled(action.place)
        if action.other:
            worth, reason = swapping(judge, place, action.other), swap_reason(judge, place, action.other)
        else:
            (returned,) = set(view.laid) - {place}
            worth, reason = keeping(judge, judge.own, view.laid, place), swap_reason(judge, returned, place)
        moves.append((worth, Hint(action, reason)))
    return moves


def keep_or_lose(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    """Picking one card, to have or to give up."""
    own = judge.own
    losing = prompt.kind in (Ask.TOXIN, Ask.DISCARD, Ask.FORBIDDEN_ZONE, Ask.SCREAM)
    reason = Reason.LEAST_LOSS if losing else Reason.BEST_ON_OFFER
    moves = []
    for action in prompt.options:
        if action.verb is Verb.LOSE_WILL:
            worth = judge.worth(own, will=-1)
        elif action.card:
            worth = SURVIVAL_WORTH[action.card].usual
        else:
            assert action.place
            worth = judge.values.held[action.place - 1] - (action.place in judge.view.blocked)
        if action.verb is Verb.DISCARD:
            worth = judge.worth(own, lose=2) - worth * 1e-3 if prompt.kind is Ask.SCREAM else -worth
        moves.append((worth, Hint(action, reason)))
    return moves


def which_visit(judge: Judge, style: Style, prompt: Prompt) -> list[Rated]:
    """Places that bring cards back go first, so that the other visit has a larger hand to work with."""
    refills = (Place.LAIR, Place.JUNGLE, Place.SWAMP)
    return [(action.place in refills, Hint(action, Reason.NOTHING_BETTER)) for action in prompt.options]
