"""Which taps and commands have been applied, so that a second copy of one does nothing.

Each entry is one number, to keep a game's item small: the minute in which it was added, and then the receipt.
"""

from handlers.table.refusal import Denial, Refused

Receipts = tuple[int, ...]

MINUTES_KEPT = 6
"""Telegram repeats a tap for 150 seconds, and a command changes no table once it is five minutes old."""

LATEST_KEPT = 64
"""These stay whatever their age, for the copies that arrive when a stopped bot starts again."""

MOST_RECEIPTS = 5000
"""This many take 45 KB. People cannot tap so often in six minutes, but a program could."""

_MINUTE = 2**33
"""A receipt is less than this."""


def holds(receipts: Receipts, receipt: int) -> bool:
    return any(entry % _MINUTE == receipt for entry in receipts)


def added(receipts: Receipts, receipt: int, now: float) -> Receipts:
    """Only receipts that are too old to matter make way. If the rest are too many, the update is refused."""
    minute = int(now // 60)
    entries = (*receipts, minute * _MINUTE + receipt)
    recent = [entry for entry in entries[:-LATEST_KEPT] if entry // _MINUTE >= minute - MINUTES_KEPT]
    if len(recent) + LATEST_KEPT > MOST_RECEIPTS:
        raise Refused(Denial.TOO_MANY_TAPS)
    return (*recent, *entries[-LATEST_KEPT:])
