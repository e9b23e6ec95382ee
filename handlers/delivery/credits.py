"""Gives a player back the time for which their question could not be shown.

Each turn has a credit, which grows from when the question is asked until it is known to be on screen.
"""

from collections.abc import Collection

from handlers.delivery.record import Credit, Delivery, current_board
from handlers.table import quiet
from handlers.table.model import Table
from handlers.table.turns.unattended import Credits

GRACE = 5
"""A question that is shown within this many seconds earns no extra time."""

OUTAGE = 2
"""After this many failures in a row on the board, nobody can be expected to play."""


def open_new(delivery: Delivery, table: Table, now: float) -> None:
    """Open a credit for each turn that is new to delivery. A paused clock keeps what it was owed."""
    delivery.credits = {
        turn.key: delivery.credits.get(turn.key) or Credit(0, min(turn.clock.running_since or 0, now))
        for seat in table.seats
        if (turn := seat.turn)
    }


def update(delivery: Delivery, table: Table, unasked: Collection[int], planned_at: float) -> None:
    """Keep open the credits of the seats that cannot see their question yet, and close the rest."""
    board = delivery.boards.get(current_board(table))
    outage = board is not None and board.failures >= OUTAGE
    for (seat, _), credit in delivery.credits.items():
        if not table.pause and (outage or seat in unasked):
            credit.since = credit.since or planned_at
        else:
            # Closing it as of the plan gives the very deadline that the question was rendered with.
            credit.total, credit.since = _owed(credit, table, planned_at), 0


def extra_time(delivery: Delivery, table: Table, now: float | None) -> Credits:
    """Without `now`, only what is no longer growing, so that the result does not change by the second."""
    return {turn: owed for turn, credit in delivery.credits.items() if (owed := _owed(credit, table, now))}


def _owed(credit: Credit, table: Table, now: float | None) -> float:
    if not (now and credit.since):
        return credit.total
    delay = quiet.remaining(table.settings, credit.since, table.pause.since if table.pause else now)
    return credit.total + (delay if delay > GRACE else 0)
