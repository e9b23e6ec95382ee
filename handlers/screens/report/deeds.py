"""A round's events sorted into deeds: who did or suffered what, what came of it, and how much it mattered."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from game import CREATURE, Card, Cause, Event, Happened, Phase, Place

Means = Card | Place
"""A card, or the power of a place."""


class Weight(IntEnum):
    """How much a deed mattered. When room is short, the lightest goes first."""

    ROUTINE = 0
    """It happens in every round."""
    CHOICE = 1
    CARD = 2
    LOSS = 3
    """Somebody lost Will or a card against their wish, or a piece was moved."""
    RACE = 4
    """A track left its usual pace."""


class Change(Struct, frozen=True):
    """One thing that came of a deed. Cards that were picked one by one, and repeated blows, are summed."""

    event: Event
    extras: tuple[Means, ...] = ()
    """What added to the usual loss: one entry for each part of `event.count` that it added."""


class Deed(Struct, frozen=True):
    event: Event
    """What began it, which is the cause of its changes. If nothing did, this is its first change."""
    phase: Phase
    weight: Weight
    changes: tuple[Change, ...] = ()
    carried: bool = False
    """It was done in the round before, and acts in this one."""

    def concerns(self, seat: int) -> bool:
        return self.event.seat == seat or any(change.event.seat == seat for change in self.changes)


_UNTOLD = frozenset(
    {Happened.ROUND_BEGAN, Happened.LAID, Happened.HUNTING_BEGAN, Happened.RIVER_RETURNED}
    | {Happened.KEPT, Happened.RESHUFFLED, Happened.ROUND_ENDED}
)
_OPENS = {
    Happened.RESISTED: Cause.RESIST,
    Happened.GAVE_UP: Cause.GIVE_UP,
    Happened.POWER_USED: Cause.POWER,
    Happened.STRUCK: Cause.ARTEMIA,
    Happened.CAUGHT: Cause.CAUGHT,
    Happened.COLLAPSED: Cause.COLLAPSE,
}
"""Events that begin a deed, each with the cause that its changes carry."""
_ALONE = frozenset(
    {Happened.VISIT_DECLINED, Happened.VISIT_SKIPPED, Happened.RESCUE_HELD}
    | {Happened.CREATURE_WON, Happened.HUNTED_WON}
)
_ADDING_UP = (Happened.TOOK_BACK, Happened.DISCARDED, Happened.WILL_LOST, Happened.ASSIMILATION_MOVED)
_PHASES = {Happened.HUNTING_BEGAN: Phase.HUNTING, Happened.REVEALED: Phase.RECKONING}
_WEIGHTS = {
    Weight.ROUTINE: {Happened.REVEALED, Happened.TOKEN_PLACED, Happened.VISIT_DECLINED}
    | {Happened.CREATURE_WON, Happened.HUNTED_WON},
    Weight.CARD: {Happened.CARD_PLAYED},
    Weight.LOSS: {Happened.STRUCK, Happened.TARGETED, Happened.DISCARDED, Happened.HUNT_CARDS_LOST}
    | {Happened.TOKEN_MOVED, Happened.VISIT_MOVED},
    Weight.RACE: {Happened.CAUGHT, Happened.COLLAPSED, Happened.ASSIMILATION_MOVED}
    | {Happened.RESCUE_MOVED, Happened.RESCUE_HELD},
}
_WEIGHT_OF = {kind: weight for weight, kinds in _WEIGHTS.items() for kind in kinds}

Source = tuple[int | None, Cause | Means | Happened | None]
"""What a change belongs to: a seat, and the thing that it did or suffered."""


def means(event: Event) -> Means | None:
    """The card or the power behind an event. For Flashback it is the card that was copied."""
    return event.cards[0] if event.kind is Happened.CARD_PLAYED and event.cards else event.card or event.power


def attributed(journal: Iterable[Event]) -> Iterator[Event]:
    """The events, with `by` naming whoever played the card or used up the place, and `seat` who lost."""
    users: dict[Means | None, int | None] = {}
    for event in journal:
        if event.kind in (Happened.CARD_PLAYED, Happened.POWER_USED):
            users[event.power or means(event)] = event.seat
            yield replace(event, by=event.seat)
        elif event.kind is Happened.HUNT_CARDS_LOST:
            yield replace(event, seat=CREATURE, by=event.seat)
        elif event.cause in (Cause.CARD, Cause.ALREADY_USED):
            yield replace(event, by=users.get(event.card or event.place))
        else:
            yield event


def deeds_of(facts: Iterable[Event]) -> Iterator[Deed]:
    """`facts` are `attributed`. The deeds are in the order in which they began."""
    begun: list[tuple[Event, Phase, list[Event]]] = []
    latest: dict[Source, list[Event]] = {}
    phase = Phase.EXPLORATION
    for event in facts:
        phase = _PHASES.get(event.kind, phase)
        if event.kind in _UNTOLD or (event.kind is Happened.DREW and event.cause is not Cause.POWER):
            continue
        if event.kind in _ALONE or event.cause is Cause.ROUND_END:
            begun.append((event, phase, []))
        elif event.kind in (*_OPENS, Happened.CARD_PLAYED, Happened.TARGETED):
            # Tokens that follow a card are a second hunt.
            latest.pop((None, Happened.TOKEN_PLACED), None)
            begun.append((event, phase, []))
            latest[event.seat, _OPENS.get(event.kind) or means(event)] = begun[-1][2]
        elif (source := _source(event)) in latest and event.cause is not Cause.VISIT:
            latest[source].append(event)
        else:
            begun.append((event, phase, [event]))
            latest[source] = begun[-1][2]
    for event, phase, after in begun:
        weight = max(_WEIGHT_OF.get(one.kind, Weight.CHOICE) for one in (event, *after))
        if event.kind is Happened.POWER_USED and event.card:
            weight = max(weight, Weight.CARD)  # A borrowed power is what came of that card.
        usual = event.cause is Cause.ROUND_END
        yield Deed(event, phase, Weight.ROUTINE if usual else weight, tuple(_changes(after)))


def _source(event: Event) -> Source:
    if event.cause is Cause.CARD and event.card:
        blow = _worsens(event)
        return (
            (event.seat, blow or event.card)
            if blow or event.card.rules.under_target
            else (event.by, event.card)
        )
    if event.kind in (Happened.REVEALED, Happened.TOKEN_PLACED):
        return None, event.kind
    return event.seat if event.by is None else event.by, _worsens(event) or event.cause


def _worsens(event: Event) -> Cause | None:
    """The blow that this loss is an addition to, if any."""
    if event.cause is Cause.LAIR:
        return Cause.CAUGHT
    if event.card is None or event.kind not in (Happened.WILL_LOST, Happened.ASSIMILATION_MOVED):
        return None
    changes = event.card.rules.lasting + event.card.rules.personal
    if changes.catch_will or changes.catch_assimilation:
        return Cause.CAUGHT
    return Cause.ARTEMIA if changes.artemia_will else None


def _changes(events: Sequence[Event]) -> Iterator[Change]:
    for _, group in groupby(events, lambda e: (e.kind, e.seat, e.twin) if e.kind in _ADDING_UP else id(e)):
        alike = list(group)
        # A track's events carry no count: each is one space.
        count = sum(event.count or 1 for event in alike)
        places = tuple(place for event in alike for place in event.places)
        extras = tuple(event.card or Place.LAIR for event in alike if _worsens(event))
        yield Change(
            replace(alike[0], places=places, count=count) if alike[0].kind in _ADDING_UP else alike[0], extras
        )
