"""The lobby's word on a lopsided table, and the button that evens it."""

from handlers.i18n.translator import Translator
from handlers.messages import Keyboard
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.words import ASSIMILATION, RESCUE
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
    now = summary.settings.head_start
    if not offer.head_start:
        label = t("⚖️ Fairer: no head start")
    elif now:
        label = t("⚖️ Fairer: change {old} to {new}", old=_start(now), new=_start(offer.head_start))
    elif offer.head_start > 0:
        label = t("⚖️ Fairer: give the Hunted {start}", start=_start(offer.head_start))
    else:
        label = t("⚖️ Fairer: give the Creature {start}", start=_start(offer.head_start))
    return [line], ((button(label, taps.Set(summary.game, "head_start", str(offer.head_start))),),)


def _start(spaces: int) -> str:
    return f"{RESCUE if spaces > 0 else ASSIMILATION}+{abs(spaces)}"
