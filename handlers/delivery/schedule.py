"""When each change may be made, given the group's budget and what has failed. No I/O."""

from handlers.delivery.rate import Budget, Urgency
from handlers.delivery.wanted import Change
from handlers.table.model import Table


def earliest(change: Change, table: Table, budget: Budget, now: float) -> float:
    wanted, shown = change
    at = max(
        now, wanted.not_before, shown.retry_at, budget.blocked_until if shown.chat == table.room.chat else 0
    )
    if wanted.urgency is None:
        return at
    overdue = max(shown.stale_since + wanted.patience, budget.next_free(now, Urgency.NEXT, table.id))
    return max(at, min(budget.next_free(now, wanted.urgency, table.id), overdue))


def affordable(
    changes: list[Change], table: Table, budget: Budget, now: float
) -> tuple[list[Change], Budget]:
    """Those of these changes that may go now, in their order, and the budget once it has paid for them."""
    granted = set()
    for change in sorted(
        changes, key=lambda c: (c.wanted.urgency, c.shown.stale_since or now, not c.wanted.asks)
    ):
        if earliest(change, table, budget, now) <= now:
            granted.add(id(change))
            budget = budget.spend(now, table.id)
    return [change for change in changes if id(change) in granted], budget
