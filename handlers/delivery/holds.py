"""Works out how much time each player is owed because Telegram delayed their question."""

from handlers.delivery.plan import Job
from handlers.delivery.rate import Budget
from handlers.delivery.record import Delivery, Hold
from handlers.table.model import Table


def hold_clocks(delivery: Delivery, table: Table, jobs: list[Job], budget: Budget, now: float) -> None:
    """Stop the clock of each player whose prompt Telegram holds up. Our own pacing is too brief to count."""
    slowed = budget.blocked_until > now or budget.crowded(now)
    late = {key for job in jobs if job.slot.retry_at or (slowed and job.paced) for key in job.prompts}
    known = {(hold.seat, hold.prompt): hold for hold in delivery.holds}
    delivery.holds = []
    for turn in table.turns:
        hold = known.get((turn.seat, turn.prompt)) or Hold(turn.seat, turn.prompt)
        if (turn.seat, turn.prompt) in late:
            hold.since = hold.since or now
        else:
            _close(hold, now)
        if hold.since or hold.total:
            delivery.holds.append(hold)


def release_holds(delivery: Delivery, jobs: list[Job], planned_at: float) -> None:
    """Restart the clocks of the questions now shown, from `planned_at`, to match the deadline in them."""
    unseen = {key for job in jobs if job.slot.stale_since for key in job.prompts}
    for hold in delivery.holds:
        if (hold.seat, hold.prompt) not in unseen:
            _close(hold, planned_at)


def _close(hold: Hold, now: float) -> None:
    if hold.since:
        hold.total, hold.since = hold.total + now - hold.since, 0
