"""What the clock and the computer did for people, and who has come or gone."""

from game import Phase
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.table.scene import Scene

_SEAT_LINES = {
    "away": later(
        "🤖 Missed 3 deadlines, so the computer took over: {who}. Any button here gives the seat back."
    ),
    "left": later("🤖 Left, so the computer took over: {who}. /join gives the seat back."),
    "kicked": later("🤖 Removed, so the computer took over: {who}. The host can undo that with /kick."),
}


def timeouts(t: Translator, scene: Scene, round: int) -> str:
    seats = [note.seat for note in scene.notes if (note.round, note.kind) == (round, "timed_out")]
    return (
        t("⌛ Time ran out for {who}, so the computer chose.", who=_names(t, scene, seats)) if seats else ""
    )


def seat_changes(t: Translator, scene: Scene) -> str:
    """What happened in this round and the last, who hosts now, and how to come back."""
    recent = [note for note in scene.notes if note.round >= scene.view.round - 1]
    parts = []
    for kind, line in _SEAT_LINES.items():
        if seats := [n.seat for n in recent if n.kind == kind == scene.seats[n.seat].presence]:
            parts.append(t(line, who=_names(t, scene, seats)))
    if seats := [n.seat for n in recent if n.kind == "took_over" and scene.seats[n.seat].presence == "here"]:
        parts.append(t("👋 Now playing instead of the computer: {who}.", who=_names(t, scene, seats)))
    if hosts := [n.seat for n in recent if n.kind == "host" and scene.seats[n.seat].user == scene.host]:
        parts.append(t("The host is {name}.", name=_names(t, scene, hosts)))
    return words.sentences(t, *parts) if parts else ""


def own_timeout(t: Translator, scene: Scene) -> str:
    """For a seat's own hand. It stays until the next round's places are chosen."""
    view = scene.view
    since = view.round - (view.phase is Phase.EXPLORATION)
    missed = [
        note
        for note in scene.notes
        if note.seat == view.seat and note.round >= since and note.kind in ("timed_out", "window_missed")
    ]
    if not missed:
        return ""
    if missed[-1].kind == "window_missed":
        return t("⌛ In round {n} your time to play a card ran out, so you passed.", n=missed[-1].round)
    return t("⌛ In round {n} your time ran out, so the computer chose for you.", n=missed[-1].round)


def _names(t: Translator, scene: Scene, seats: list[int]) -> str:
    return t.join([words.who(t, scene, seat, marked=False) for seat in sorted(set(seats))])
