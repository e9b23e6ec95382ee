"""What the clock and the computer did for people, and who has come or gone."""

from game import Phase
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.table.scene import Note, Scene

_SEAT_LINES = {
    "away": later(
        "🤖 Missed 3 deadlines, so the computer took over: {who}. Any button here gives the seat back."
    ),
    "left": later("🤖 Left, so the computer took over: {who}. /join gives the seat back."),
    "kicked": later("🤖 Removed, so the computer took over: {who}. The host can undo that with /kick."),
    "took_over": later("👋 Now playing instead of the computer: {who}."),
    "host": later("The host is {name}."),
}
_OWN_TIMEOUTS = {
    "timed_out": later("⌛ In round {n} your time ran out, so the computer chose for you."),
    "window_missed": later("⌛ In round {n} your time to play a card ran out, so you passed."),
}


def timeouts(t: Translator, scene: Scene, round: int) -> str:
    seats = {note.seat for note in scene.notes if (note.round, note.kind) == (round, "timed_out")}
    who = words.names(t, scene.in_round(round) if round < scene.view.round else scene, sorted(seats))
    return t("⌛ Time ran out for {who}, so the computer chose.", who=who) if who else ""


def seat_changes(t: Translator, scene: Scene) -> str:
    """What happened in this round and the last, who hosts now, and how to come back."""
    recent = [note for note in scene.notes if note.round >= scene.view.round - 1 and _still_so(scene, note)]
    parts = []
    for kind, line in _SEAT_LINES.items():
        if who := words.names(t, scene, sorted({note.seat for note in recent if note.kind == kind})):
            parts.append(t(line, who=who, name=who))
    return words.sentences(t, *parts)


def _still_so(scene: Scene, note: Note) -> bool:
    seat = scene.seats[note.seat]
    if note.kind == "host":
        return seat.user == scene.host
    return seat.presence == ("here" if note.kind == "took_over" else note.kind)


def own_timeout(t: Translator, scene: Scene) -> str:
    """For a seat's own hand. It stays until the next round's places are chosen."""
    view = scene.view
    since = view.round - (view.phase is Phase.EXPLORATION)
    own = [note for note in scene.notes if note.seat == view.seat and note.round >= since]
    missed = [note for note in own if note.kind in _OWN_TIMEOUTS]
    return t(_OWN_TIMEOUTS[missed[-1].kind], n=missed[-1].round) if missed else ""
