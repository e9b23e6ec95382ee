"""What a round meant for one player: what they lost or gained, and why."""

from collections.abc import Iterator

from game import CREATURE, Cause, Happened, Phase
from game.cards.modifiers import in_force
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.layout import Lines, Section
from handlers.screens.play import lead
from handlers.screens.play.narration import Narrator
from handlers.screens.report.deeds import Deed, means
from handlers.screens.report.encounters import Ending
from handlers.screens.report.rounds import Report, report_of
from handlers.table.scene import Scene

_TOOK_ALL = later("You took back all your discards, so there was nothing to choose.")
_FORCED: dict[tuple[Happened, Cause | None], str] = {
    (Happened.GAVE_UP, None): later("You had no card to lay and could not Resist, so you had to Give Up."),
    (Happened.DISCARDED, Cause.ARTEMIA): later("You had to discard every Place card in your hand."),
    (Happened.TOOK_BACK, Cause.RESIST): _TOOK_ALL,
    (Happened.TOOK_BACK, Cause.CARD): _TOOK_ALL,
    (Happened.SURVIVAL_DISCARDED, Cause.CARD): later("The Survival card that you lost was your only one."),
    (Happened.WILL_LOST, Cause.CARD): later("You could not discard 2 Place cards, so you lost Will."),
}
"""The forced moves that a player might otherwise take for a fault."""
_SUFFERED = {
    Happened.CAUGHT: later("👾 You were caught at {place}"),
    Happened.STRUCK: later("🪐 struck you at {place}"),
    Happened.TARGETED: later("🎯 {means} hit you at {place}"),
    Happened.COLLAPSED: later("You ran out of Will and collapsed"),
    Happened.VISIT_SKIPPED: later("You got nothing at {place}"),
}
_CHOSEN = {
    Happened.RESISTED: later("You resisted"),
    Happened.GAVE_UP: later("You gave up"),
    Happened.TOOK_BACK: later("You used no power"),
    Happened.POWER_USED: later("You used the {means}"),
    Happened.CARD_PLAYED: later("You played {means}"),
}
_DONE_TO_YOU = {
    Happened.VISIT_MOVED: later("{means} moved you from {cards} to {place}."),
    Happened.WILL_GAINED: later("{means} gave you 1 Will back."),
    Happened.DISCARDED: later("{means} made you discard {cards}."),
    Happened.HUNT_CARDS_LOST: later("{means} took {cards} from you."),
}


def lines(t: Translator, scene: Scene, seat: int, *, with_story: bool = False) -> Lines:
    """This round's result for the seat, and the last round's until the next hunt begins.

    Beside the round's story, it only explains the moves that the rules made for the seat.
    """
    view, report = scene.view, report_of(scene.view)
    befell, chosen = _told(t, scene, report, seat, with_story=with_story)
    standing = "" if with_story else _standing(t, scene, report, seat)
    # That nothing is the matter can be seen in the picture.
    calm = standing if standing == t("No token is on your place.") else ""
    return [
        _last_round(t, scene, seat, with_story=with_story) if view.phase is Phase.EXPLORATION else "",
        Section("own_moves", chosen),
        Section("outcome", words.sentences(t, befell, "" if calm else standing)),
        Section("asides", calm),
    ]


def under_board(t: Translator, scene: Scene, seat: int) -> Lines:
    """The seat's latest result. The last round's stays until this one brings a question or a result.

    Whom the Creature catches is the board's headline, so its own hand tells of that a round later.
    """
    view, report = scene.view, report_of(scene.view)
    befell, chosen = _told(t, scene, report, seat, hunt=seat != CREATURE)
    has_moved_on = view.phase is not Phase.EXPLORATION and (
        seat == CREATURE
        or scene.prompt
        or scene.draft
        or (report.revealed and (befell or chosen))
        or view.of(seat).finished
    )
    if not has_moved_on:
        # The reveal alone changes nothing of the player's, so the words from before it stay.
        befell, chosen = _told(t, scene, report, seat, hunt=seat != CREATURE, since_start=True)
    used = _already_used(t, scene, report, seat) if scene.prompt and seat != CREATURE else ()
    return [
        "" if has_moved_on else _last_round(t, scene, seat),
        Section("own_moves", chosen),
        Section("outcome", words.sentences(t, befell, *used)),
    ]


def _last_round(t: Translator, scene: Scene, seat: int, *, with_story: bool = False) -> Section | str:
    if scene.view.round == 1:
        return ""
    report = report_of(scene.view, scene.view.round - 1)
    befell, chosen = _told(t, scene, report, seat, with_story=with_story)
    played = {event.card for event in report.all(Happened.CARD_PLAYED)}  # One may have been drawn again.
    if cards := words.card_names(t, [card for card in scene.lapsed if card not in played]):
        befell = words.sentences(t, befell, t("{cards} could not be played as planned.", cards=cards))
    forms = (words.sentences(t, befell, chosen), befell, "")
    full, *shorter = (t("Last round: {what}", what=what) if what else "" for what in forms)
    return Section("last_round", full, tuple(shorter))


def _told(
    t: Translator,
    scene: Scene,
    report: Report,
    seat: int,
    *,
    with_story: bool = False,
    hunt: bool = True,
    since_start: bool = False,
) -> tuple[str, str]:
    """What befell the seat, and what came of its own choices."""
    if report.number < scene.seats[seat].first_round:
        return "", ""
    has_aged = report.revealed and not since_start
    # Taking back all answers Resist or Sixth Sense. After the reveal it would seem to be about the place.
    moves = [e for e in report.facts if e.forced and e.seat == seat]
    moves = [move for move in moves if not has_aged or move.kind is not Happened.TOOK_BACK]
    reasons = [t(why) for why in dict.fromkeys(_FORCED.get((move.kind, move.cause)) for move in moves) if why]
    if with_story:
        return words.sentences(t, *reasons), ""
    narrator = Narrator(t, scene, report)
    own = [deed for deed in report.deeds if deed.concerns(seat) and not deed.carried]
    befell = [
        *(line for deed in own if deed.event.seat != seat for line in _done_by_another(narrator, deed, seat)),
        *(_hunt(t, scene, report, seat) if hunt else ()),
        *(_suffered(narrator, deed) for deed in own if deed.event.seat == seat),
    ]
    # By the reveal, the player has long read what they did in Exploration.
    own = [deed for deed in own if not has_aged or deed.phase is not Phase.EXPLORATION]
    chosen = (_chosen(narrator, deed) for deed in own if deed.event.seat == seat != CREATURE)
    return words.sentences(t, *befell, *reasons), words.sentences(t, *chosen)


def glimpses(t: Translator, scene: Scene) -> Iterator[str]:
    """What Phobia showed this round. Only the two seats concerned have the places."""
    for event in report_of(scene.view).all(Happened.HAND_SHOWN):
        if event.places and event.seat:
            who, places = words.who(t, scene, event.seat), words.place_numbers(event.places)
            yield t("👁 Phobia: the Creature saw {places} in the hand of {who}.", who=who, places=places)


def _hunt(t: Translator, scene: Scene, report: Report, seat: int) -> Iterator[str]:
    """The seat's escapes and near things, or for the Creature, who got away and who did not."""
    scene, met = scene.in_round(report.number), report.encounters
    if seat != CREATURE:
        own = [one for one in met if one.seat == seat]
        twists = [one for one in own if one.saved_by or one.ending is Ending.TOO_LATE]
        yield from lead.sentences(t, scene, report, twists, you=seat)
        for move in (one.brought_by for one in own if one not in twists):
            if move and move.token and move.by != seat:
                token, whose = words.TOKEN_SYMBOLS[move.token], lead.whose(t, scene, move)
                yield t("{means} led {token} to you.", means=whose, token=token)
        if report.over and not any(one.catches or one.ending is Ending.HIT for one in own):
            yield t("You were not caught.")
        return
    # A place of the round before is a discard, which may be hidden now.
    if not (report.over and in_force(scene.view.played).piles_hidden):
        escapes = [one for one in met if one.catches and one.saved_by]
        yield from lead.sentences(t, scene, report, escapes, you=seat)
    if report.caught:
        yield t("You caught {who}.", who=words.names(t, scene, report.caught))
    elif report.over or scene.view.phase is Phase.END:
        yield t("You caught nobody.")


def _done_by_another(narrator: Narrator, deed: Deed, seat: int) -> Iterator[str]:
    t, scene = narrator.t, narrator.scene.in_round(narrator.report.number)
    escapes = [one.saved_by for one in narrator.report.encounters if one.seat == seat]
    for done in (change.event for change in deed.changes):
        if done.seat == seat and done.kind in _DONE_TO_YOU and done not in escapes:
            whose, place = lead.whose(t, scene, done), words.place_label(t, done.place)
            yield t(_DONE_TO_YOU[done.kind], means=whose, cards=narrator.cards(done), place=place)


def _suffered(narrator: Narrator, deed: Deed) -> str:
    t, event = narrator.t, deed.event
    if event.kind not in _SUFFERED:
        return ""
    text = t(
        _SUFFERED[event.kind], place=words.place_label(t, event.place), means=words.card_name(t, event.card)
    )
    if event.kind is Happened.VISIT_SKIPPED:
        text = words.aside(t, text, narrator.why_skipped(event))
    return t("{clause}.", clause=narrator.with_changes(text, deed))


def _chosen(narrator: Narrator, deed: Deed) -> str:
    """A deed of the player's own, if it changed anything and no escape has told of it."""
    t, event = narrator.t, deed.event
    if event.kind not in _CHOSEN:
        return ""
    escapes = [one.saved_by for one in narrator.report.encounters if one.seat == event.seat]
    head = t(_CHOSEN[event.kind], means=words.means_name(t, event.power or means(event)))
    text = narrator.with_changes(head, deed)
    return (
        "" if text == head or any(c.event in escapes for c in deed.changes) else t("{clause}.", clause=text)
    )


def _standing(t: Translator, scene: Scene, report: Report, seat: int) -> str:
    """What the seat must know for a choice that is still to come in this Reckoning."""
    view = scene.view
    if not report.revealed:
        return ""
    if seat == CREATURE:
        stands = ((hunted.seat, [visit.place for visit in hunted.visits]) for hunted in view.hunted)
        waits = view.phase is Phase.RECKONING and not report.caught
        return t("The Hunted are at: {places}", places=words.badges_at(stands)) if waits else ""
    own = [one for one in report.encounters if one.seat == seat]
    if any(one.ending is Ending.HIT for one in own):
        return ""
    if view.of(seat).finished:
        return "" if any(one.catches for one in own) else t("You were not caught.")
    visits = view.of(seat).visits
    evaded = {one.token for one in own if one.ending is Ending.EVADED}
    tokens = (token for visit in visits for token in view.tokens.at(visit.place) if token not in evaded)
    symbols = "".join(words.TOKEN_SYMBOLS[token] for token in tokens)
    said = (
        t("On your place: {tokens}", tokens=symbols)
        if symbols
        else ""
        if own
        else t("No token is on your place.")
    )
    return words.sentences(t, *_already_used(t, scene, report, seat), said)


def _already_used(t: Translator, scene: Scene, report: Report, seat: int) -> Iterator[str]:
    view = scene.view
    due = {visit.place for visit in view.of(seat).visits if not visit.resolved}.intersection(view.used)
    for use in report.all(Happened.POWER_USED):
        if use.power in due and use.seat:
            who, place = words.names(t, scene, [use.seat]), words.place_label(t, use.power)
            yield t("{who} has already used {place} this round.", who=who, place=place)
