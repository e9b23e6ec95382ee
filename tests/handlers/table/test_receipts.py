import pytest

from handlers.chat.incoming.gate import LATE_AFTER
from handlers.table import receipts
from handlers.table.refusal import Denial, Refused

NOW = 1_800_000_059


def after(count, kept=(), now=NOW):
    for receipt in range(1, count + 1):
        kept = receipts.added(kept, receipt, now)
    return kept


def test_a_receipt_is_kept_while_a_copy_could_act_and_then_makes_way():
    first = receipts.added((), 2**32, NOW)
    assert receipts.holds(after(200, first, NOW + LATE_AFTER + 59), 2**32)
    later = after(70, after(200, first), NOW + 600)
    assert (receipts.holds(later, 2**32), len(later)) == (False, 70)


def test_the_latest_receipts_stay_whatever_their_age_even_those_stored_without_a_time():
    assert receipts.holds(after(10, (777,)), 777)


def test_a_flood_is_refused_until_its_receipts_are_old(monkeypatch):
    monkeypatch.setattr(receipts, "MOST_RECEIPTS", 100)
    full = after(100)
    with pytest.raises(Refused) as refused:
        receipts.added(full, 101, NOW)
    assert refused.value.why is Denial.TOO_MANY_TAPS
    assert receipts.holds(receipts.added(full, 101, NOW + 600), 101)
