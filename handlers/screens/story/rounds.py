"""The journal cut into rounds, which the picture, the story and the replay all read."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from game import Event, Happened, Summary, Team, View, hazards


class Round(Struct, frozen=True, dict=True):
    number: int
    events: tuple[Event, ...]
    summary: Summary

    def all(self, kind: Happened, seat: int | None = None) -> list[Event]:
        return [event for event in self.events if event.kind is kind and seat in (None, event.seat)]

    def moves(self, team: Team) -> list[Event]:
        """One event for each space that the team's track moved."""
        return self.all(Happened.RESCUE_MOVED if team is Team.HUNTED else Happened.ASSIMILATION_MOVED)

    @cached_property
    def position(self) -> hazards.Position:
        """The tokens and the played cards, as they stood after the round's last event."""
        return hazards.Position(self.summary.tokens, hazards.position_after(self.events).played)

    @property
    def exposed(self) -> set[int]:
        """The Hunted who stand where the Creature catches them, whether or not it has yet."""
        return {v.seat for v in self.summary.visits if hazards.is_caught(self.position, v.seat, v.place)}

    @property
    def caught(self) -> list[int]:
        return sorted({event.seat for event in self.all(Happened.CAUGHT) if event.seat})


def events_of(view: View, number: int) -> tuple[Event, ...]:
    return tuple([event for event in view.journal if event.round == number])


def rounds(journal: Iterable[Event]) -> list[Round]:
    """The rounds that have ended. The cards dealt at the start count as part of the first."""
    ended = []
    for number, group in groupby(journal, lambda event: max(event.round, 1)):
        events = tuple(group)
        ended += [Round(number, events, event.summary) for event in events if event.summary]
    return ended


def finished(view: View, number: int) -> Round:
    """A round that is over, as the public saw it. A game that was stopped leaves its last one half played."""
    ended = public_rounds(events_of(view, number))
    if not ended and number != view.round:
        raise ValueError(f"round {number} has not been played")
    return ended[0] if ended else so_far(view)


def so_far(view: View) -> Round:
    """The round in progress, summed up as if it ended now."""
    visits = tuple(visit for hunted in view.hunted for visit in hunted.visits)
    will = tuple(hunted.will for hunted in view.hunted)
    summary = Summary(view.rescue_left, view.assimilation_left, view.marker, view.tokens, visits, will)
    return Round(view.round, events_of(view, view.round), summary)


def public_rounds(journal: Iterable[Event]) -> list[Round]:
    return rounds(event for event in journal if event.public)
