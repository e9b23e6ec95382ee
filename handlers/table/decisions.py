"""Replays a finished game to find the decisions that one person made, with what they knew at each."""

from collections.abc import Iterator
from typing import NamedTuple

import game
from game.ai import Claim
from game.ai.review import Decision
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import InPerson


class Played(NamedTuple):
    """One person's part in a game."""

    seat: int
    decisions: tuple[Decision, ...]
    unnoted_until: int = 0
    """Their last round with a move that an older release saved without noting who made it, or 0."""


def of_person(table: Table, user: int) -> Played:
    """It works for whoever held a seat, even if somebody else has taken it over since."""
    if table.stage != "over":
        raise Refused(Denial.NOT_OVER)
    number, holder = _seat_held_by(table, user)
    seat = table.seats[number]
    by_holder = (*(former.answers for former in seat.former), seat.answers)
    if not by_holder[holder] and _unnoted(table, number):
        raise Refused(Denial.REVIEW_TOO_OLD)
    answers = [one if index == holder else None for index, own in enumerate(by_holder) for one in own]
    first_round = seat.former[holder - 1].last_round + 1 if holder else 1
    decisions, unnoted_until = [], 0
    # The notes are for the seat's last actions, so any action without one comes before them all.
    for index, (state, action) in enumerate(_actions_of(table, number), -_unnoted(table, number)):
        if index < 0:
            unnoted_until = state.round if state.round >= first_round else 0
        elif (answer := answers[index]) is not None:
            decisions.append(Decision(game.view(state, number), action, _heard(table, state, answer)))
    return Played(number, tuple(decisions), unnoted_until)


def _seat_held_by(table: Table, user: int) -> tuple[int, int]:
    """The seat, and the person's place among its holders."""
    for number, seat in enumerate(table.seats):
        for index, player in enumerate(seat.holders):
            if player.user == user:
                return number, index
    raise Refused(Denial.REVIEW_FOR_PLAYERS)


def _unnoted(table: Table, number: int) -> int:
    seat = table.seats[number]
    noted = len(seat.answers) + sum(len(former.answers) for former in seat.former)
    return sum(action.seat == number for action in table.log) - noted


def _actions_of(table: Table, seat: int) -> Iterator[tuple[game.State, game.Action]]:
    """Each action of the seat with the state before it. It refuses a log that plays out differently now."""
    state = lobby.opening(table)
    for action in table.log:
        if action.seat == seat:
            yield state, action
        try:
            state, _ = game.reduce(state, action)
        except game.IllegalAction:
            raise Refused(Denial.REVIEW_CANNOT_REPLAY) from None
    if _course(state) != _course(table.begun()):
        raise Refused(Denial.REVIEW_CANNOT_REPLAY)


def _course(state: game.State) -> object:
    """How each round ended, and the cards at the end. An older release may have told the rest differently."""
    return [event.summary for event in state.journal if event.summary], [seat.cards for seat in state.seats]


def _heard(table: Table, state: game.State, answer: InPerson) -> tuple[Claim, ...]:
    """The claims that had been made by then. As in `Table.claims`, a predecessor's do not count."""
    settled = state.round - (state.phase is game.Phase.EXPLORATION)
    heard = []
    for seat in table.seats:
        since = max((one.last_round for one in seat.former if one.last_round < state.round), default=0)
        heard += [claim for claim in seat.claims if since < claim.round <= settled]
    return (*heard, *answer.claims)
