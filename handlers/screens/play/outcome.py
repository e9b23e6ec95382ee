"""What the reveal meant for one player, so that their panel makes sense with the board out of sight."""

from game import CREATURE, Cause, Event, Happened, Phase
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.layout import Lines, Section
from handlers.screens.story.rounds import events_of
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
_BLOWS = {
    Happened.CAUGHT: later("👾 You were caught at {place}."),
    Happened.STRUCK: later("🪐 struck you at {place}."),
    Happened.TARGETED: later("🎯 {card} hit you at {place}."),
    Happened.VISIT_MOVED: later("You were moved to {place}."),
}
_SKIPS: dict[Cause | None, str] = {
    Cause.CARD: later("{place} gave you nothing, because of {card}."),
    Cause.ALREADY_USED: later("{place} had already been used, and you had no discard to take back."),
    Cause.NOTHING_ON_OFFER: later("{place} had nothing for you, and you had no discard to take back."),
}


def lines(t: Translator, scene: Scene, seat: int, *, with_reveal: bool = True) -> Lines:
    """What the reveal meant, and the moves that the rules made for the seat.

    The last round has a line too, until the next hunt begins.
    """
    view = scene.view
    exploring = view.phase is Phase.EXPLORATION

    def told(number: int) -> str:
        events, said = events_of(view, number), []
        if with_reveal and any(event.kind is Happened.REVEALED for event in events):
            said = _hunter(t, scene, events) if seat == CREATURE else _hunted(t, scene, events, seat)
        moves = [event for event in events if event.forced and event.seat == seat]
        if number < view.round or not exploring:
            # It answers Resist or Sixth Sense. After the reveal it would seem to be about the place.
            moves = [move for move in moves if move.kind is not Happened.TOOK_BACK]
        reasons = dict.fromkeys(_FORCED.get((move.kind, move.cause)) for move in moves)
        return words.sentences(t, *said, *(t(reason) for reason in reasons if reason))

    before = told(view.round - 1) if exploring else ""
    return [
        Section("last_round", t("Last round: {what}", what=before) if before else ""),
        Section("outcome", told(view.round)),
    ]


def _hunter(t: Translator, scene: Scene, events: tuple[Event, ...]) -> list[str]:
    caught = sorted({event.seat for event in events if event.kind is Happened.CAUGHT and event.seat})
    if caught:
        return [t("You caught {who}.", who=words.names(t, scene, caught, marked=True))]
    if scene.view.phase is not Phase.RECKONING:
        return [t("You caught nobody.")]
    stands = ((hunted.seat, [visit.place for visit in hunted.visits]) for hunted in scene.view.hunted)
    return [t("The Hunted are at: {places}", places=words.badges_at(stands))]


def _hunted(t: Translator, scene: Scene, events: tuple[Event, ...], seat: int) -> list[str]:
    view = scene.view
    own = [event for event in events if event.seat == seat]
    said = [line for event in own if (line := blow(t, event))]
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


def blow(t: Translator, event: Event) -> str:
    """The sentence for an event that went against its seat, and nothing for any other."""
    message = _SKIPS.get(event.cause) if event.kind is Happened.VISIT_SKIPPED else _BLOWS.get(event.kind)
    if message is None or event.by == event.seat:
        return ""
    return t(message, place=words.place_label(t, event.place), card=words.card_name(t, event.card))
