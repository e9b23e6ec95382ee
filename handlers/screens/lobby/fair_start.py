"""The lobby's word on a lopsided table, the button that evens it, and the head start that it has."""

from handlers.i18n.translator import Translator
from handlers.messages import Keyboard
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.table.people import fairness
from handlers.table.summary import TableSummary


def offered(t: Translator, summary: TableSummary) -> tuple[list[str], Keyboard]:
    """A line and a row of buttons, or neither."""
    offer = fairness.offer_for(summary)
    if offer is None:
        return [], ()
    if offer.chance > 50:
        line = t("⚖️ This table favours the Creature, with a chance of about {n}%.", n=offer.chance)
    else:
        line = t("⚖️ This table favours the Hunted, with a chance of about {n}%.", n=100 - offer.chance)
    if offer.head_start > 0:
        label = t("⚖️ Fairer: the Hunted start {n} ahead", n=offer.head_start)
    elif offer.head_start < 0:
        label = t("⚖️ Fairer: the Creature starts {n} ahead", n=-offer.head_start)
    else:
        label = t("⚖️ Fairer: no head start")
    return [line], ((button(label, taps.Set(summary.game, "head_start", str(offer.head_start))),),)


def given(t: Translator, head_start: int) -> str:
    """In words, for those who do not know the tracks' symbols yet."""
    if head_start > 0:
        return t.plural(
            "🚀 The Hunted start {n} space ahead.", "🚀 The Hunted start {n} spaces ahead.", head_start
        )
    if head_start < 0:
        return t.plural(
            "🌀 The Creature starts {n} space ahead.", "🌀 The Creature starts {n} spaces ahead.", -head_start
        )
    return ""
