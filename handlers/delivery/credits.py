"""Gives a player back the time for which their question could not be shown.

Each turn has a credit, which grows from when the question is asked until it is known to be on screen.
"""

from collections.abc import Collection

from handlers.delivery.rate import BRIEF_WAIT
from handlers.delivery.record import Credit, Delivery, current_board
from handlers.table import quiet
from handlers.table.model import Table
from handlers.table.turns.unattended import Credits

GRACE = 5
"""A question that is shown within this many seconds earns no extra time, unless it is a beat."""

OUTAGE = 2
"""After this many failures in a row on the board, nobody can be expected to play."""


def open_new(delivery: Delivery, table: Table, now: float) -> None:
    """Open a credit for each turn that is new to delivery. A paused clock keeps what it was owed."""
    delivery.credits = {
        turn.key: delivery.credits.get(turn.key) or Credit(0, min(turn.clock.running_since or 0, now))
        for seat in table.seats
        if (turn := seat.turn)
    }


def update(delivery: Delivery, table: Table, unasked: Collection[int], planned_at: float, now: float) -> None:
    """Keep open the credits of the seats that cannot see their question yet, and close the rest."""
    board = delivery.boards.get(current_board(table))
    outage = board is not None and board.failures >= OUTAGE
    # Closing as of the plan gives the very deadline that was rendered, which is right unless a call was held.
    closed_at = now if now > planned_at + BRIEF_WAIT else planned_at
    for (seat, _), credit in delivery.credits.items():
        if not table.pause and (outage or seat in unasked):
            credit.since = credit.since or planned_at
        else:
            until = delivery.history.shown_at if _is_beat(table, seat) else closed_at
            credit.total, credit.since = _owed(credit, table, seat, until), 0


def extra_time(delivery: Delivery, table: Table, now: float | None) -> Credits:
    """Without `now`, only what is no longer growing, so that the result does not change by the second."""
    credits = delivery.credits.items()
    return {turn: owed for turn, credit in credits if (owed := _owed(credit, table, turn[0], now))}


def _owed(credit: Credit, table: Table, seat: int, now: float | None) -> float:
    if not (now and credit.since):
        return credit.total
    delay = quiet.remaining(table.settings, credit.since, table.pause.since if table.pause else now)
    return credit.total + (delay if delay > GRACE or _is_beat(table, seat) else 0)


def _is_beat(table: Table, seat: int) -> bool:
    turn = table.seats[seat].turn
    return bool(turn and turn.beat)
