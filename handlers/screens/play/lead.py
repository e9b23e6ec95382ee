"""The sentences that a friend would say of a reveal: whom the Creature had, and what came of it."""

from collections.abc import Iterator, Sequence

from game import Card, Event, Token, hazards
from game.cards.modifiers import sources
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.report.deeds import means
from handlers.screens.report.encounters import Encounter, Ending
from handlers.screens.report.rounds import Report
from handlers.table.scene import Scene

_SLIPPED = later("{hunter} had {who} at {place}, but {who} used {card} to slip away")
_MOVED_SELF = later("{hunter} had {who} at {place}, but {who} used {card} to go to {new}")
_ENDINGS = {
    Ending.OPEN: later("{hunter} found {who} at {place}"),
    Ending.HIT: later("{hunter} caught {who} at {place}"),
    Ending.EVADED: _SLIPPED,
    Ending.SWAPPED: _SLIPPED,
    Ending.LURED: later("{hunter} had {who} at {place}, but {means} lured it away"),
    Ending.MOVED: later("{hunter} had {who} at {place}, but {means} moved {who} to {new}"),
    Ending.TOO_LATE: later("{hunter} reached {place} too late for {who}"),
}


def forms(t: Translator, scene: Scene, report: Report) -> Iterator[str]:
    """The lead in HTML, ever shorter: names become badges, and then only its main sentence stays."""
    if not report.revealed:
        return
    scene, met = scene.in_round(report.number), told(report)
    yield _lead(t, scene, report, met, brief=False)
    yield _lead(t, scene, report, met, brief=True)
    if met := [one for one in met if one.catches]:
        hit = [one for one in met if one.ending in (Ending.HIT, Ending.OPEN)]
        yield _lead(t, scene, report, met, brief=True)
        yield _lead(t, scene, report, hit or met, brief=True)
    else:
        yield _lead(t, scene, report, (), brief=True)


def told(report: Report) -> list[Encounter]:
    """What the whole lead tells: all that the Creature met, and the escapes from the Artemia token."""
    return [one for one in report.encounters if one.catches or one.saved_by]


def _lead(t: Translator, scene: Scene, report: Report, met: Sequence[Encounter], *, brief: bool) -> str:
    said = sentences(t, scene, report, met, brief=brief)
    if not any(one.catches for one in met):
        places = words.place_labels(t, sorted(set(hazards.creature_places(report.position))))
        said.insert(0, t("The Creature found nobody at {place}.", place=places))
    return words.sentences(t, *said)


def sentences(
    t: Translator,
    scene: Scene,
    report: Report,
    met: Sequence[Encounter],
    *,
    brief: bool = False,
    you: int | None = None,
) -> list[str]:
    """One sentence for all who shared a fate, the Creature's first. The seat `you` is spoken to."""
    groups: dict[object, list[Encounter]] = {}
    for one in sorted(met, key=lambda one: not one.catches):
        groups.setdefault((one.catches, one.place, one.ending, one.saved_by, one.brought_by), []).append(one)
    said = []
    for group in groups.values():
        first, seats = group[0], sorted({one.seat for one in group})
        who = t("you") if seats == [you] else words.badges(seats) if brief else words.names(t, scene, seats)
        saved, brought = first.saved_by, first.brought_by
        moved_self = first.ending is Ending.MOVED and saved and seats == [saved.by]
        text = t(
            _MOVED_SELF if moved_self else _ENDINGS[first.ending],
            hunter=_hunter(t, report, first.token),
            who=who,
            place=words.place_label(t, first.place),
            card=words.means_name(t, means(saved) if saved else None),
            means=whose(t, scene, saved, brief=brief, you=you) if saved else "",
            new=words.place_label(t, saved.place if saved else None),
        )
        if brought and not saved and all(one.saved_by != brought for one in met):
            if brought.token:
                after = later("{what}, after {means} led it there")
            elif seats == [brought.by]:
                after = later("{what}, after {who} used {card} to go there")
            else:
                after = later("{what}, after {means} moved {who} there")
            card, cause = words.means_name(t, means(brought)), whose(t, scene, brought, brief=brief, you=you)
            text = t(after, what=text, who=who, card=card, means=cause)
        said.append(t("{clause}.", clause=text))
    return said


def _hunter(t: Translator, report: Report, token: Token) -> str:
    if token is Token.TARGET:
        return t("The Creature's {card}", card=words.card_name(t, clone(report)))
    return t("The Creature") if token is Token.CREATURE else words.TOKEN_SYMBOLS[token]


def clone(report: Report) -> Card:
    """The card that makes the Target token catch."""
    return sources(report.position.played, lambda modifiers: modifiers.target_catches)[0]


def whose(t: Translator, scene: Scene, event: Event, *, brief: bool = False, you: int | None = None) -> str:
    """Who brought an event about, and with what: "Ann's Wrong Track"."""
    by, used = event.by or 0, words.means_name(t, means(event))
    if by == you:
        return t("your {means}", means=used)
    return t("{who}'s {means}", who=words.badges([by]) if brief else words.names(t, scene, [by]), means=used)
