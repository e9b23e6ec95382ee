"""What the reveal meant for one player, so that their panel makes sense with the board out of sight."""

from game import CREATURE, Cause, Event, Happened, Phase
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.play.narration import events_of
from handlers.table.scene import Scene

_TOOK_ALL = later("You took back all your discards, so there was nothing to choose.")
_FORCED: dict[tuple[Happened, Cause | None], str] = {
    (Happened.GAVE_UP, None): later("You had no card to lay and could not Resist, so you had to Give Up."),
    (Happened.DISCARDED, Cause.ARTEMIA): later(
        "The Place card that you discarded was the only one in your hand."
    ),
    (Happened.TOOK_BACK, Cause.RESIST): _TOOK_ALL,
    (Happened.TOOK_BACK, Cause.CARD): _TOOK_ALL,
    (Happened.SURVIVAL_DISCARDED, Cause.CARD): later("The Survival card that you lost was your only one."),
    (Happened.WILL_LOST, Cause.CARD): later("You could not discard 2 Place cards, so you lost Will."),
}
"""The forced moves that a player might otherwise take for a fault."""


def lines(t: Translator, scene: Scene, seat: int) -> list[str]:
    """The latest reveal, until the next hunt begins, and the moves that the rules made for the seat."""
    view = scene.view
    looking_back = view.phase is Phase.EXPLORATION
    number = view.round - 1 if looking_back else view.round
    events = events_of(scene, number)
    said = []
    if any(event.kind is Happened.REVEALED for event in events):
        said = _hunter(t, scene, events) if seat == CREATURE else _hunted(t, scene, events, seat)
    return _told(t, scene, seat, last=said if looking_back else [], now=[] if looking_back else said)


def forced_lines(t: Translator, scene: Scene, seat: int) -> list[str]:
    """Why the rules moved for the seat in this round, or in the last until the next hunt begins."""
    return _told(t, scene, seat, last=[], now=[])


def suffered(t: Translator, events: list[Event], seat: int) -> bool:
    """Whether any of a round's events went against the seat."""
    return any(_blow(t, event) for event in events if event.seat == seat)


def _told(t: Translator, scene: Scene, seat: int, last: list[str], now: list[str]) -> list[str]:
    """A line for the last round and one for this, each followed by the seat's forced moves in it."""
    view = scene.view

    def forced(round: int) -> list[str]:
        moves = [event for event in events_of(scene, round) if event.forced and event.seat == seat]
        if (round, view.phase) != (view.round, Phase.EXPLORATION):
            # It answers Resist or Sixth Sense. After the reveal it would seem to be about the place.
            moves = [move for move in moves if move.kind is not Happened.TOOK_BACK]
        reasons = (_FORCED.get((move.kind, move.cause)) for move in moves)
        return [t(reason) for reason in dict.fromkeys(reasons) if reason]

    before = words.sentences(t, *last, *forced(view.round - 1)) if view.phase is Phase.EXPLORATION else ""
    return [
        t("Last round: {what}", what=before) if before else "",
        words.sentences(t, *now, *forced(view.round)),
    ]


def _hunter(t: Translator, scene: Scene, events: list[Event]) -> list[str]:
    caught = sorted({event.seat for event in events if event.kind is Happened.CAUGHT and event.seat})
    if caught:
        return [t("You caught {who}.", who=t.join([words.who(t, scene, seat) for seat in caught]))]
    if scene.view.phase is not Phase.RECKONING:
        return [t("You caught nobody.")]
    stands = ((hunted.seat, [visit.place for visit in hunted.visits]) for hunted in scene.view.hunted)
    return [t("The Hunted are at: {places}", places=words.badges_at(stands))]


def _hunted(t: Translator, scene: Scene, events: list[Event], seat: int) -> list[str]:
    view = scene.view
    own = [event for event in events if event.seat == seat]
    said = [line for event in own if (line := _blow(t, event))]
    if lost := sum(event.kind is Happened.WILL_LOST and event.cause is not Cause.RESIST for event in own):
        said.append(t("You lost {n} Will.", n=lost))
    if any(event.kind is Happened.COLLAPSED for event in own):
        said.append(t("With no Will left you collapsed, and started afresh."))
    if said:
        return said
    if view.phase is not Phase.RECKONING or view.of(seat).finished:
        return [t("You were not caught.")]
    marks = (token for visit in view.of(seat).visits for token in view.tokens.at(visit.place))
    if symbols := "".join(words.TOKEN_SYMBOLS[token] for token in marks):
        return [t("On your place: {tokens}", tokens=symbols)]
    return [t("No token is on your place.")]


def _blow(t: Translator, event: Event) -> str:
    """The sentence for an event that went against the seat, and nothing for any other."""
    if event.place is None:
        return ""
    place = words.place_label(t, event.place)
    card = words.card_name(t, event.card) if event.card else ""
    match event.kind:
        case Happened.CAUGHT:
            return t("👾 You were caught at {place}.", place=place)
        case Happened.STRUCK:
            return t("🪐 struck you at {place}.", place=place)
        case Happened.TARGETED:
            return t("🎯 {card} hit you at {place}.", card=card, place=place)
        case Happened.VISIT_MOVED if event.by != event.seat:
            return t("You were moved to {place}.", place=place)
        case Happened.VISIT_SKIPPED if event.cause is Cause.CARD:
            return t("{place} gave you nothing, because of {card}.", place=place, card=card)
        case Happened.VISIT_SKIPPED if event.cause is Cause.ALREADY_USED:
            return t("{place} had already been used, and you had no discard to take back.", place=place)
        case Happened.VISIT_SKIPPED if event.cause is Cause.NOTHING_ON_OFFER:
            return t("{place} had nothing for you, and you had no discard to take back.", place=place)
    return ""
