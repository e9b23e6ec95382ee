"""Gives a player back the time for which their question could not be shown.

Each turn has a credit. It grows by whatever the turn's clock loses, until the question is known to be up.
"""

from collections.abc import Collection

from handlers.delivery.rate import BRIEF_WAIT
from handlers.delivery.record import Credit, Delivery, current_board
from handlers.table.model import Table
from handlers.table.seat import Turn
from handlers.table.turns.unattended import Credits

GRACE = 5
"""A question that is shown within this many seconds earns no extra time, unless it is a beat."""

OUTAGE = 2
"""After this many failures in a row on the board, nobody can be expected to play."""


def open_new(delivery: Delivery, table: Table) -> None:
    """Open a credit for each turn that is new to delivery."""
    delivery.credits = {
        turn.key: delivery.credits.get(turn.key) or Credit(0, turn.clock.left) for turn in table.open_turns
    }


def update(delivery: Delivery, table: Table, unasked: Collection[int], planned_at: float, now: float) -> None:
    """Keep open the credits of the seats that cannot see their question yet, and close the rest."""
    board = delivery.boards.get(current_board(table))
    outage = board is not None and board.failures >= OUTAGE
    # Closing as of the plan gives the very deadline that was rendered, which is right unless a call was held.
    closed_at = now if now > planned_at + BRIEF_WAIT else planned_at
    for turn in () if table.pause else table.open_turns:
        credit = delivery.credits[turn.key]
        if not (outage or turn.seat in unasked):
            until = delivery.history.shown_at if turn.beat else closed_at
            credit.total, credit.opened_with = _owed(credit, table, turn, until), None
        elif credit.opened_with is None:
            credit.opened_with = turn.clock.stop(table.settings, planned_at).left


def extra_time(delivery: Delivery, table: Table, now: float | None) -> Credits:
    """Without `now`, only what is no longer growing, so that the result does not change by the second."""
    credits = ((turn, delivery.credits.get(turn.key)) for turn in table.open_turns)
    return {
        turn.key: owed for turn, credit in credits if credit and (owed := _owed(credit, table, turn, now))
    }


def _owed(credit: Credit, table: Table, turn: Turn, now: float | None) -> float:
    if now is None or credit.opened_with is None:
        return credit.total
    lost = credit.opened_with - turn.clock.stop(table.settings, now).left
    return credit.total + (lost if lost > (0 if turn.beat else GRACE) else 0)
