"""Tells the moves that the rules made for a player, who had no other, from those that they chose."""

from game import Action, Cause, Event, Happened, Verb
from handlers.table.scene import ForcedMove


def kind_of(event: Event, action: Action) -> ForcedMove | None:
    """The forced move that `event` reports, if any. `action` is the move that led to the event."""
    verb = action.verb if action.seat == event.seat else None
    picked = verb is not None and action.place in event.places
    if event.twin:
        return None
    match event.kind, event.cause:
        case Happened.GAVE_UP, _ if verb is not Verb.GIVE_UP:
            return "had_to_give_up"
        case Happened.DISCARDED, Cause.ARTEMIA if not (picked and verb is Verb.DISCARD):
            return "had_to_discard"
        case Happened.TOOK_BACK, Cause.RESIST | Cause.CARD if verb is not Verb.TAKE_BACK:
            return "had_to_take_back"
        case Happened.SURVIVAL_DISCARDED, Cause.CARD if verb is not Verb.DISCARD:
            return "had_to_lose_card"
        case Happened.WILL_LOST, Cause.CARD if event.card and event.card.rules.under_target:
            return None if verb is Verb.LOSE_WILL else "had_to_lose_will"
    return None
