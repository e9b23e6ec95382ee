"""A round's events as short lines: who did what, then what came of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from game import CREATURE, Card, Cause, Event, Happened, Place, Played, Team, Token, hazards
from game.cards.modifiers import in_force, sources
from handlers.i18n.translator import Translator, later, within
from handlers.messages import plain
from handlers.screens import words
from handlers.screens.layout import LINE_WIDTH, Section, stack, width
from handlers.screens.story import claims
from handlers.screens.story.rounds import Round, events_of, finished
from handlers.screens.words import ASSIMILATION, BADGES, MARKER, RESCUE, TOKEN_SYMBOLS, WILL
from handlers.table.scene import Scene

_UNTOLD = frozenset(
    {Happened.ROUND_BEGAN, Happened.LAID, Happened.HUNTING_BEGAN, Happened.RIVER_RETURNED}
    | {Happened.KEPT, Happened.RESHUFFLED, Happened.ROUND_ENDED}
)
_OPENS = {
    Happened.RESISTED: Cause.RESIST,
    Happened.GAVE_UP: Cause.GIVE_UP,
    Happened.POWER_USED: Cause.POWER,
    Happened.STRUCK: Cause.ARTEMIA,
    Happened.CAUGHT: Cause.CAUGHT,
    Happened.COLLAPSED: Cause.COLLAPSE,
}
"""The events that open a line, each with the cause that their outcomes carry."""
_ADDING_UP = (Happened.TOOK_BACK, Happened.DISCARDED, Happened.WILL_LOST, Happened.ASSIMILATION_MOVED)

_DEEDS = {
    Happened.RESISTED: later("{who} resisted"),
    Happened.GAVE_UP: later("{who} gave up"),
    Happened.POWER_USED: later("{who} used {place}"),
    Happened.VISIT_DECLINED: later("{who} did nothing at {place}"),
    Happened.VISIT_SKIPPED: later("{who} got nothing at {place}"),
    Happened.TARGETED: later("{who} met 🎯{card} at {place}"),
    Happened.STRUCK: later("{who} was stopped by 🪐 at {place}"),
    Happened.CAUGHT: later("{who} was <b>caught</b> at {place}"),
    Happened.COLLAPSED: later("{who} ran out of Will and <b>collapsed</b>"),
    Happened.RESCUE_HELD: later("The round ended: {card} held 🚀 back"),
    Happened.CREATURE_WON: later("<b>🌀 Assimilation is complete. The Creature wins!</b>"),
    Happened.HUNTED_WON: later("<b>🚀 Rescue is here. The Hunted win!</b>"),
}
_OUTCOMES = {
    Happened.LAID_CARDS_RETURNED: later("any place already chosen is cancelled"),
    Happened.HUNTED_NAMED: later("named {who}"),
    Happened.PLACE_NAMED: later("struck {place}"),
    Happened.HAND_SHOWN: later("showed the Creature {cards}"),
    Happened.HUNT_CARDS_LOST: later("the Creature lost {cards}"),
    Happened.SWAPPED: later("traded the laid card for a discard"),
    Happened.TOOK_BACK: later("took back {cards}"),
    Happened.DISCARDED: later("discarded {cards}"),
    Happened.CARD_RETURNED: later("{place} back in hand"),
    Happened.PLACE_GAINED: later("gained {place}"),
    Happened.SURVIVAL_DISCARDED: later("threw away {card}"),
    Happened.MARKER_PLACED: later("put {marker} on the Beach"),
    Happened.MARKER_REMOVED: later("took {marker} off the Beach"),
}

Source = tuple[int | None, Cause | Card | Happened | None]
"""What a line is about: a seat, and the thing that it did or suffered."""


def story(t: Translator, scene: Scene, round: int) -> Section:
    """The round in HTML. To make room, names shrink to badges, and then the oldest lines go."""
    events = events_of(scene.view, round)

    def shorter() -> Iterator[str]:
        lines = story_lines(t, scene, events, events, brief=True)
        yield stack(lines)
        yield from (stack(["…", *lines[gone:]]) for gone in range(2, len(lines) + 1))

    return Section("story", stack(story_lines(t, scene, events, events)), shorter())


def story_lines(
    t: Translator, scene: Scene, round: Sequence[Event], part: Sequence[Event], *, brief: bool = False
) -> list[str]:
    """Tell `part` of a round's events in HTML. A brief story has badges for names, and explains no card."""
    return _Narrator(t, scene, hazards.position_after(round).played, brief).lines(part)


def latest(t: Translator, scene: Scene, events: Sequence[Event]) -> str:
    """The newest line of a round's story, with badges for names if it is long. It leaves out the reveal."""
    reveals = [index for index, event in enumerate(events) if event.kind is Happened.REVEALED]
    told = events[reveals[-1] + 1 :] if reveals else events
    lines = story_lines(t, scene, events, told)
    if lines and width(plain(lines[-1])) > 2 * LINE_WIDTH:
        lines = story_lines(t, scene, events, told, brief=True)
    deed, _, effect = lines[-1].partition("\n") if lines else ("", "", "")
    return words.aside(t, deed, effect) if effect else deed


def brief_names(t: Translator, scene: Scene, seats: Iterable[int]) -> str:
    """Badges with names while those fit half a line, and otherwise badges alone."""
    listed = sorted(set(seats))
    named = words.names(t, scene, listed)
    return named if width(plain(named)) <= LINE_WIDTH // 2 else words.badges(listed)


def claims_line(t: Translator, scene: Scene, round: Round) -> str:
    """What each Hunted says that they will do, and from the reveal on, who told the truth."""
    claimed = claims.of_round(scene, round.number)
    if not claimed:
        return ""
    if not round.summary.visits:
        said = words.badges_at((seat, [place]) for seat, place in claimed.items())
        return t("💬 Claims: {claims}", claims=said)
    honest, lying = claims.kept(scene, round), claims.broken(scene, round)
    parts = [
        t("True: {who}", who=words.badges(honest)) if honest else "",
        t("Bluff: {who}", who=words.badges(lying)) if lying else "",
    ]
    return "💬 " + stack(parts, " · ")


def recap(t: Translator, scene: Scene) -> str:
    """The round before in one line. While the piles are hidden it names no place, which is a discard."""
    if scene.view.round == 1:
        return ""
    last = finished(scene.view, scene.view.round - 1)
    outcome = t("caught {who}", who=brief_names(t, scene, last.caught)) if last.caught else t("caught nobody")
    hunter = TOKEN_SYMBOLS[Token.CREATURE]
    if not in_force(scene.view.played).piles_hidden:
        hunter = t(
            "{token} at {place}", token=hunter, place=words.place_labels(t, last.summary.tokens.creature)
        )
    tracks = track_moves(last, always=RESCUE)
    return t("Last round ({tracks}): {hunter} {outcome}.", hunter=hunter, outcome=outcome, tracks=tracks)


def track_moves(round: Round, always: str = "") -> str:
    """How far each track moved. One that stood still is left out, unless `always` is its symbol."""
    moves = {RESCUE: round.moves(Team.HUNTED), ASSIMILATION: round.moves(Team.CREATURE)}
    return " ".join(f"{symbol}+{len(made)}" for symbol, made in moves.items() if made or symbol == always)


@dataclass
class _Line:
    head: str
    outcomes: list[Event] = field(default_factory=list)
    opener: Event | None = None


@dataclass(frozen=True)
class _Narrator:
    t: Translator
    scene: Scene
    played: tuple[Played, ...]
    brief: bool

    def lines(self, events: Sequence[Event]) -> list[str]:
        lines: list[_Line] = []
        latest: dict[Source, _Line] = {}
        for event in events:
            if event.kind in _UNTOLD or (event.kind is Happened.DREW and event.cause is not Cause.POWER):
                continue
            if event.kind is Happened.CARD_PLAYED:
                latest.pop((None, Happened.TOKEN_PLACED), None)
            if head := self.deed(event):
                lines.append(_Line(head, opener=event))
                latest[event.seat, _OPENS.get(event.kind) or _acts_as(event)] = lines[-1]
                continue
            source = _source(event)
            if source not in latest or source[1] is Cause.VISIT:
                lines.append(_Line(self.heading(event)))
                latest[source] = lines[-1]
            latest[source].outcomes.append(event)
        # A card that held Rescue back needs no explanation, because the round's last line says so.
        explained = next((event.card for event in events if event.kind is Happened.RESCUE_HELD), None)
        return [self.written(line, explained) for line in lines]

    def written(self, line: _Line, explained: Card | None) -> str:
        t = self.t
        parts = self.own_outcomes(line.opener) if line.opener else []
        parts += [self.outcome(alike, line.opener) for alike in _grouped(line.outcomes)]
        text = line.head
        if parts:
            text = words.gloss(t, text, t(within("between clauses", ", ")).join(parts))
        card = _acts_as(line.opener) if line.opener and line.opener.kind is Happened.CARD_PLAYED else None
        evident = any(event.kind is not Happened.HUNTED_NAMED for event in line.outcomes)
        if card and card is not explained and not self.brief and (card.rules.lasts or not evident):
            text += f"\n<i>{words.card_effect(t, card)}</i>"
        return text

    def who(self, seat: int | None) -> str:
        if seat is None:
            return ""
        # A name gets no autopilot mark, so that a finished round reads the same after a seat changes hands.
        return BADGES[seat] if self.brief else words.who(self.t, self.scene, seat, marked=False)

    def deed(self, event: Event) -> str:
        """The start of a new line, or nothing for an event that is the outcome of an earlier one."""
        t, who, place = self.t, self.who(event.seat), words.place_label(self.t, event.place)
        text = t(_DEEDS.get(event.kind, ""), who=who, place=place, card=words.card_name(t, event.card))
        match event.kind:
            case Happened.CARD_PLAYED:
                card = " → ".join(words.card_name(t, card) for card in (event.card, *event.cards))
                return t("{who} played <b>{card}</b>", who=who, card=card)
            case Happened.POWER_USED if event.power is not event.place:
                power = words.place_label(t, event.power)
                return t("{who} at {place} copied {power}", who=who, place=place, power=power)
            case Happened.VISIT_SKIPPED:
                return words.aside(t, text, self.why_skipped(event))
            case Happened.CAUGHT if event.token is Token.TARGET:
                clone = sources(self.played, lambda modifiers: modifiers.target_catches)[0]
                return words.aside(t, text, words.card_name(t, clone))
            case Happened.RESCUE_MOVED if event.cause is Cause.ROUND_END:
                return t("The round ended: 🚀+1")
        return text

    def why_skipped(self, event: Event) -> str:
        if event.cause is Cause.ALREADY_USED:
            return self.t("already used this round")
        if event.cause is Cause.NO_WILL:
            return self.t("no Will left")
        return words.card_name(self.t, event.card) or self.t("nothing there to use or take back")

    def own_outcomes(self, event: Event) -> list[str]:
        """What a deed does that no later event tells."""
        t = self.t
        if event.kind in (Happened.GAVE_UP, Happened.COLLAPSED):
            fresh = t("back to ❤️{n} and a full hand", n=event.left)
            lost = t("lost {places}", places=words.place_numbers(event.places))
            return [fresh, lost] if event.places else [fresh]
        if event.kind is Happened.POWER_USED and event.power is Place.RIVER:
            return [t("a choice of two places next round")]
        two_visits = (
            event.power is Place.ARTEFACT and not self.scene.view.options.edition.rules.artefact_moves
        )
        return [t("two visits next round")] if event.kind is Happened.POWER_USED and two_visits else []

    def heading(self, event: Event) -> str:
        """The start of a line for outcomes that follow no deed of their own seat."""
        if event.kind is Happened.REVEALED:
            return self.t("Cards up")
        if event.kind is Happened.TOKEN_PLACED:
            return self.t("The hunt")
        if event.cause is Cause.COLLAPSE:
            return self.t("For the collapse")
        if event.cause is Cause.VISIT:
            return self.t("{who} used no power", who=self.who(event.seat))
        who = self.who(_source(event)[0])
        return words.aside(self.t, who, words.card_name(self.t, event.card)) if event.card else who

    def outcome(self, alike: list[Event], opener: Event | None) -> str:
        """Events of one kind as one sum, with whatever made it worse."""
        t = self.t
        if opener and alike[0].kind is Happened.CARD_RETURNED and alike[0].place is opener.place:
            return t("got the card back")
        places = tuple(place for event in alike for place in event.places)
        # A track's events carry no count: each is one space.
        count = len(alike) if alike[0].kind is Happened.ASSIMILATION_MOVED else sum(e.count for e in alike)
        text = self.bare_outcome(replace(alike[0], places=places, count=count))
        worse = list(filter(None, map(self.worsened_by, alike)))
        if not worse:
            return text
        why = t.join(worse)
        return words.aside(t, text, why if len(worse) == len(alike) else t("extra for {why}", why=why))

    def worsened_by(self, event: Event) -> str:
        if event.cause is Cause.LAIR:
            return words.place_name(self.t, Place.LAIR)
        worsened = event.card and _worsens(event.card) and event.kind is not Happened.HUNTED_NAMED
        return words.card_name(self.t, event.card) if worsened else ""

    def bare_outcome(self, event: Event) -> str:
        t, who, place = self.t, self.who(event.seat), words.place_label(self.t, event.place)
        places = [words.place_label(t, one) for one in event.places]
        token = TOKEN_SYMBOLS[event.token] if event.token else ""
        match event.kind:
            case Happened.TOKEN_PLACED:
                return t("{token} on {places}", token=token, places="+".join(places))
            case Happened.SWAPPED if places:
                return t("traded {old} for {new}", old=places[0], new=places[1])
            case Happened.REVEALED:
                return BADGES[event.seat or CREATURE] + "+".join(places)
            case Happened.TOKEN_MOVED | Happened.VISIT_MOVED:
                return t("moved {what} from {old} to {new}", what=token or who, old=t.join(places), new=place)
            case Happened.DREW:
                return t.plural("drew a Survival card", "drew {n} Survival cards", event.count)
            case Happened.WILL_LOST:
                return f"{WILL}−{event.count}"
            case Happened.WILL_GAINED:
                return f"{'' if event.by == event.seat else who} {WILL}+{event.count}".strip()
            case Happened.RESCUE_MOVED:
                return f"{RESCUE}+1"
            case Happened.ASSIMILATION_MOVED:
                return f"{ASSIMILATION}+{event.count}"
        named = words.place_numbers(event.places) if self.brief or len(places) > 2 else t.join(places)
        cards = named if places else words.card_names(t, event.cards)
        cards = cards or t.plural("{n} card", "{n} cards", event.count)
        return t(_OUTCOMES[event.kind], who=who, place=place, cards=cards, card=cards, marker=MARKER)


def _acts_as(event: Event) -> Card | None:
    return event.cards[0] if event.cards else event.card


def _worsens(card: Card) -> Cause | None:
    """The blow that a card adds to, if any. The addition is told on that blow's line."""
    changes = card.rules.lasting + card.rules.personal
    if changes.catch_will or changes.catch_assimilation:
        return Cause.CAUGHT
    return Cause.ARTEMIA if changes.artemia_will else None


def _source(event: Event) -> Source:
    """The deed that an outcome belongs to."""
    match event.kind:
        case Happened.REVEALED:
            return None, event.kind
        case Happened.TOKEN_PLACED if event.card is None:
            return None, event.kind
        case (
            Happened.TOKEN_PLACED
            | Happened.HUNTED_NAMED
            | Happened.PLACE_NAMED
            | Happened.LAID_CARDS_RETURNED
        ):
            return CREATURE, event.card
        case Happened.PLACE_GAINED:
            return event.seat, Cause.POWER
    seat = event.seat if event.by is None else event.by
    if event.cause is Cause.CARD and event.card:
        return seat, _worsens(event.card) or event.card
    return seat, Cause.CAUGHT if event.cause is Cause.LAIR else event.cause


def _grouped(events: Sequence[Event]) -> list[list[Event]]:
    """Cards picked one by one, and blows that add up, are told together."""
    alike = groupby(events, lambda event: (event.kind, event.twin) if event.kind in _ADDING_UP else id(event))
    return [list(group) for _, group in alike]
