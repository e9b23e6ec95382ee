"""Stops a player's clock for as long as their question cannot be shown.

Each question on the clock has a hold, which is open from when it is asked until it is known to be on screen.
"""

from handlers.delivery.plan import Job
from handlers.delivery.record import Delivery, Hold
from handlers.delivery.slots import current_page
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.seat import Turn

OUTAGE = 2
"""After this many failures in a row on the board, nobody can be expected to play."""


def open_new(delivery: Delivery, stored: Stored[Table], now: float) -> None:
    """Open a hold for each question that was saved since delivery last looked."""
    if delivery.version != stored.version:
        table, known = stored.value, {(hold.seat, hold.prompt): hold for hold in delivery.holds}
        # A paused clock keeps the time that it was owed.
        turns = [seat.turn for seat in table.seats if seat.turn]
        delivery.holds = [known.get((turn.seat, turn.prompt)) or _opened(turn, table, now) for turn in turns]


def update(delivery: Delivery, table: Table, jobs: list[Job], planned_at: float) -> None:
    """Keep open the holds of the questions that unfinished jobs would show, and close the rest."""
    waiting = {seat for job in jobs if job.slot.stale_since for seat, _ in job.prompts}
    board = delivery.boards.get(current_page(table))
    outage = board is not None and board.failures >= OUTAGE
    for hold in delivery.holds:
        if not table.pause and (outage or hold.seat in waiting):
            hold.since = hold.since or planned_at
        else:
            # Closing it as of the plan gives the very deadline that the question was rendered with.
            hold.total, hold.since = hold.owed(planned_at), 0


def _opened(turn: Turn, table: Table, now: float) -> Hold:
    return Hold(turn.seat, turn.prompt, 0, min(turn.clock.running_since or 0, now))
