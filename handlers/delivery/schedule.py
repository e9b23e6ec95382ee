"""When each change may be made, given the group's budget, the game's share and what has failed. No I/O."""

import copy

from handlers.delivery.load import Share
from handlers.delivery.rate import Budget, Urgency
from handlers.delivery.show import Mode
from handlers.delivery.wanted import Change
from handlers.table.model import Table


def earliest(change: Change, table: Table, budget: Budget, now: float) -> float:
    wanted, shown = change
    at = max(
        now, wanted.not_before, shown.retry_at, budget.blocked_until if shown.chat == table.room.chat else 0
    )
    if not wanted.uses_budget:
        return at
    overdue = max(shown.stale_since + wanted.patience, budget.next_free(now, Urgency.NEXT, table.id))
    return max(at, min(budget.next_free(now, wanted.urgency, table.id), overdue))


def affordable(
    changes: list[Change], table: Table, budget: Budget, now: float
) -> tuple[list[Change], Budget]:
    """Those of these changes that may go now, in their order, and the budget once it has paid for them."""
    granted = set()
    for change in _by_urgency(changes, now):
        if earliest(change, table, budget, now) <= now:
            granted.add(id(change))
            budget = budget.spend(now, table.id)
    return [change for change in changes if id(change) in granted], budget


def in_share(change: Change, share: Share) -> float:
    """From when the game's share allows the change. Telegram does not count deletions."""
    wanted = change.wanted
    return 0 if wanted.mode is Mode.DELETE or wanted.is_awaited else share.next_free(wanted.urgency)


def within_share(changes: list[Change], share: Share, now: float) -> list[Change]:
    """Those of these changes that the share has room for, in their order. `Sender` pays for each."""
    share, granted = copy.copy(share), set()
    for change in _by_urgency(changes, now):
        if in_share(change, share) <= now:
            granted.add(id(change))
            if change.wanted.mode is not Mode.DELETE:
                share.spend(now)
    return [change for change in changes if id(change) in granted]


def _by_urgency(changes: list[Change], now: float) -> list[Change]:
    return sorted(changes, key=lambda c: (c.wanted.urgency, c.shown.stale_since or now, not c.wanted.asks))
