"""The reason that a hint gives for a move, and its figures."""

from collections.abc import Sequence

from game.actions import Action, Verb
from game.ai.hints import Hint, Reason
from game.ai.lookahead.imagine import has_hidden_cards
from game.ai.lookahead.search import Line
from game.ai.mixing import shares
from game.events import Cause, Happened
from game.options import CREATURE
from game.views import View

_GAINS = {
    Happened.GAVE_UP: Reason.FRESH_START,
    Happened.TOOK_BACK: Reason.REFILL_HAND,
    Happened.CARD_RETURNED: Reason.REFILL_HAND,
    Happened.PLACE_GAINED: Reason.NEW_PLACE,
    Happened.WILL_GAINED: Reason.RESTORE_WILL,
    Happened.MARKER_PLACED: Reason.ADVANCE_RESCUE,
    Happened.MARKER_REMOVED: Reason.ADVANCE_RESCUE,
    Happened.RESCUE_MOVED: Reason.ADVANCE_RESCUE,
}
_ANNOUNCEMENTS = (Happened.CARD_PLAYED, Happened.POWER_USED, Happened.RESISTED, Happened.HAND_SHOWN)
_HITS = (Happened.CAUGHT, Happened.STRUCK, Happened.TARGETED)


def percent(chance: float) -> int:
    """It is never 0 or 100, because a line does not allow for the cards that its seat cannot see."""
    return min(99, max(1, round(100 * chance)))


def share_of(action: Action, options: Sequence[Action], weights: Sequence[float]) -> int:
    return max(1, round(100 * shares(weights)[options.index(action)]))


def explain(view: View, line: Line, lines: Sequence[Line]) -> Hint:
    """Why this line is taken among these, which come with the best first."""
    others = [other for other in lines if other is not line]
    kept = next((other.action.card for other in others if other.action.verb is Verb.PLAY), None)
    reason, chances = _reason(view, line, others), (percent(line.chance), percent(others[0].chance))
    if kept and line.action.verb in (Verb.PASS, Verb.READY) and reason is not Reason.LAST_ROUND:
        return Hint(line.action, Reason.SAVE_CARD, card=kept, chances=chances)
    return Hint(line.action, reason, chances=chances)


def _reason(view: View, line: Line, others: Sequence[Line]) -> Reason:
    """What the line shows. Where it rests on a guess at face-down cards, only the seat's own fate counts."""
    guessed = has_hidden_cards(view)

    def hit(one: Line, *kinds: Happened) -> set[int | None]:
        return {e.seat for e in one.end.journal if e.kind in kinds and (not guessed or e.seat == view.seat)}

    if line.end.winner and not guessed:
        return Reason.LAST_ROUND
    if view.seat == CREATURE:
        if any(hit(line, Happened.CAUGHT) - hit(other, Happened.CAUGHT) for other in others):
            return Reason.CATCH
        slower = not guessed and any(line.end.rescue_left > other.end.rescue_left for other in others)
        return Reason.SLOW_RESCUE if slower else Reason.BEST_ON_OFFER
    if any(hit(other, *_HITS) - hit(line, *_HITS) for other in others if not other.end.winner):
        return Reason.AVOID_TOKEN
    return _gain(line) or Reason.BEST_ON_OFFER


def _gain(line: Line) -> Reason | None:
    """What a Hunted's move brings by itself: the first event after its announcement and its price."""
    action = line.action
    events = (e for e in line.end.journal if (e.kind, e.cause) != (Happened.WILL_LOST, Cause.RESIST))
    first = next((event for event in events if event.kind not in _ANNOUNCEMENTS), None)
    match action.verb:
        case Verb.POWER:
            is_its_own = bool(first and first.power is action.power and action.seat in (first.seat, first.by))
        case Verb.PLAY:
            is_its_own = bool(first and first.card is action.card)
        case verb:
            is_its_own = verb in (Verb.TAKE_BACK, Verb.RETURN, Verb.RESIST, Verb.GIVE_UP)
    return _GAINS.get(first.kind) if first and is_its_own else None
