"""Whether a track arrives in this round. The values weigh a step, but know nothing of the last one."""

from collections.abc import Sequence
from itertools import groupby

from game import hazards
from game.ai.memory import this_round
from game.cards.modifiers import in_force
from game.events import Happened
from game.hazards import AnyPosition
from game.places import Place, Visit
from game.prompts import Ask
from game.views import View

WON_AT_THE_END = 10.0
"""The worth to the Hunted of winning by the end-of-round move, which a card may still stop."""
WON = 20.0
"""Their worth of winning in Reckoning, and their loss if the Creature does."""
WON_AT_ONCE = 30.0


def moves_rescue(view: View, power: Place | None) -> bool:
    return power not in view.used and (power is Place.WRECK or (power is Place.BEACH and view.marker))


def race(
    view: View,
    position: AnyPosition,
    visits: Sequence[Visit],
    *,
    using: Place | None = None,
    healed: int | None = None,
    amplifying: bool = False,
) -> float:
    """The worth of the round's result if no more cards are played, or 0 if the game goes on.

    The `visits` go through Reckoning in order, and move Rescue wherever they can. Before them, the power
    `using` is used, and the seat `healed` regains a Will. With `amplifying`, a card turns a Marker
    that is left on the Beach into a last step of Rescue.
    """
    rescue, assimilation = view.rescue_left - moves_rescue(view, using), view.assimilation_left
    if not rescue:
        return WON_AT_ONCE
    spent = {using}
    marker = view.marker != (using is Place.BEACH and using not in view.used)
    counted = any(visit.caught for hunted in view.hunted for visit in hunted.visits)
    rules, ineffective = view.options.edition.rules, hazards.ineffective(position)
    for _, group in groupby(visits, lambda visit: visit.seat if rules.hunted_by_hunted else 0):
        will: dict[int, int] = {}
        caught = set()
        for visit in group:
            seat, place = visit.seat, visit.place
            modifiers = in_force(position.played, seat)
            will.setdefault(seat, view.of(seat).will + (seat == healed))
            will[seat] -= _must_lose_will(view, position, visit)
            if struck := hazards.is_struck(position, seat, place):
                will[seat] -= modifiers.artemia_will
            if hazards.is_caught(position, seat, place):
                will[seat] -= hazards.catch_cost(place, modifiers)
                caught.add(seat)
            elif not (struck or visit.resolved or place in ineffective):
                powers = hazards.creature_places(position) if place is Place.LAIR else (place,)
                moving = [power for power in powers if power not in spent and moves_rescue(view, power)]
                if moving and (will[seat] > 0 or rules.resolves_without_will):
                    spent.add(moving[0])
                    rescue -= 1
                    marker &= moving[0] is not Place.BEACH
        if rescue <= 0:
            return WON
        collapses = sum(left <= 0 for left in will.values())
        assimilation -= collapses if rules.each_collapse_counts else min(1, collapses)
        assimilation -= sum(in_force(position.played, seat).catch_assimilation for seat in caught)
        if caught and not counted:
            assimilation, counted = assimilation - 1, True
        if assimilation <= 0:
            return -WON
    last_steps = (amplifying and marker) + (not in_force(position.played).holds_rescue)
    return WON_AT_THE_END if rescue <= last_steps else 0.0


def _must_lose_will(view: View, position: AnyPosition, visit: Visit) -> bool:
    """Whether the Target has yet to cost this visit a Will, for want of two cards to discard (ruling 26)."""
    return (
        not visit.resolved
        and visit.place in position.tokens.target
        and view.of(visit.seat).hand_size < 2
        and any(Ask.SCREAM in one.effect.rules.questions for one in position.played)
        and not any(
            event.kind is Happened.TARGETED
            and event.seat == visit.seat
            and event.card is not None
            and Ask.SCREAM in event.card.rules.questions
            for event in this_round(view)
        )
    )
