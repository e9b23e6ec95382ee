"""What a game says of ratings: the price of a hint, and at the ending each change."""

from game import CREATURE
from handlers.i18n.translator import Translator, later
from handlers.messages import escape
from handlers.screens import words
from handlers.screens.layout import NO_BREAK
from handlers.table.people.rating import Verdict
from handlers.table.scene import Scene

_FORFEITS = {"hint": later("no gain: took a hint"), "absence": later("no gain: absent")}


def hint_warning(t: Translator) -> str:
    return t(
        "💡 If you take a hint, winning this game won't raise your rating, but losing will still lower it. "
        "This tap was free. Tap Hint again to take one."
    )


def changes(t: Translator, scene: Scene) -> str:
    """One line for the ending, or nothing if nobody was rated."""
    rated = [(number, seat, seat.verdict) for number, seat in enumerate(scene.seats) if seat.verdict]
    if not rated:
        return ""
    if scene.chat.solo:
        number, _, verdict = rated[0]
        title = t("Your rating as the Creature") if number == CREATURE else t("Your rating as a Hunted")
        return "🏅 " + words.gloss(t, title, _change(t, verdict))
    each = [
        f"{words.BADGES[number]}{NO_BREAK}{escape((*seat.former, seat)[0].name)} {_change(t, verdict)}"
        for number, seat, verdict in rated
    ]
    return "🏅 " + words.gloss(t, t("Group ratings"), t.join(each))


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "±0"


def _change(t: Translator, verdict: Verdict) -> str:
    remark = t(_FORFEITS[verdict.forfeit]) if verdict.forfeit else signed(verdict.here.points)
    return words.aside(t, str(verdict.here.after.points), remark)
