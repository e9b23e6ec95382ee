"""A round's events as short lines: who did what, then what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from game import CREATURE, Card, Cause, Event, Happened, Place, Played, Token, hazards
from game.cards.modifiers import in_force, sources
from handlers.i18n.translator import Translator, within
from handlers.messages import plain
from handlers.screens import words
from handlers.screens.layout import LINE_WIDTH, size, width
from handlers.screens.story import claims
from handlers.screens.story.rounds import Round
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

Source = tuple[int | None, Cause | Card | Happened | None]
"""What a line is about: a seat, and the thing that it did or suffered."""


def events_of(scene: Scene, round: int) -> list[Event]:
    return [event for event in scene.view.journal if event.round == round]


def tell(t: Translator, scene: Scene, round: int, limit: int) -> str:
    """The round in HTML. If it is too long, names shrink to badges, and then the oldest lines go."""
    events = events_of(scene, round)
    lines = story_lines(t, scene, events, events)
    if size("\n".join(lines)) > limit:
        lines = story_lines(t, scene, events, events, brief=True)
    while len(lines) > 1 and size("\n".join(lines)) > limit:
        lines[:2] = ["…"]
    return "\n".join(lines)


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
    named = t.join([words.who(t, scene, seat, marked=False) for seat in listed])
    return named if width(plain(named)) <= LINE_WIDTH // 2 else "".join(BADGES[seat] for seat in listed)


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
        t("True: {who}", who="".join(BADGES[seat] for seat in honest)) if honest else "",
        t("Bluff: {who}", who="".join(BADGES[seat] for seat in lying)) if lying else "",
    ]
    return "💬 " + " · ".join(filter(None, parts))


def recap(t: Translator, scene: Scene) -> str:
    """The round before in one line. While the piles are hidden it names no place, which is a discard."""
    events = events_of(scene, scene.view.round - 1)
    if not events:
        return ""
    caught = [e.seat for e in events if e.kind is Happened.CAUGHT and e.seat is not None]
    outcome = t("caught {who}", who=brief_names(t, scene, caught)) if caught else t("caught nobody")
    hunted_at = [event.summary.tokens.creature for event in events if event.summary]
    hunter = TOKEN_SYMBOLS[Token.CREATURE]
    if hunted_at and hunted_at[0] and not in_force(scene.view.played).piles_hidden:
        hunter = t("{token} at {place}", token=hunter, place=words.place_labels(t, hunted_at[0]))
    kinds = [event.kind for event in events]
    tracks = f"{RESCUE}+{kinds.count(Happened.RESCUE_MOVED)}"
    if steps := kinds.count(Happened.ASSIMILATION_MOVED):
        tracks += f" {ASSIMILATION}+{steps}"
    return t("Last round ({tracks}): {hunter} {outcome}.", hunter=hunter, outcome=outcome, tracks=tracks)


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

    def place(self, place: Place | None) -> str:
        return words.place_label(self.t, place) if place else ""

    def card(self, card: Card | None) -> str:
        return words.card_name(self.t, card) if card else ""

    def deed(self, event: Event) -> str:
        """The start of a new line, or nothing for an event that is the outcome of an earlier one."""
        t, who, place = self.t, self.who(event.seat), self.place(event.place)
        match event.kind:
            case Happened.RESISTED:
                return t("{who} resisted", who=who)
            case Happened.GAVE_UP:
                return t("{who} gave up", who=who)
            case Happened.CARD_PLAYED:
                card = " → ".join(self.card(card) for card in (event.card, *event.cards))
                return t("{who} played <b>{card}</b>", who=who, card=card)
            case Happened.POWER_USED if event.power is event.place:
                return t("{who} used {place}", who=who, place=place)
            case Happened.POWER_USED:
                return t(
                    "{who} at {place} copied {power}", who=who, place=place, power=self.place(event.power)
                )
            case Happened.VISIT_DECLINED:
                return t("{who} did nothing at {place}", who=who, place=place)
            case Happened.VISIT_SKIPPED:
                text = t("{who} got nothing at {place}", who=who, place=place)
                return words.aside(t, text, self.why_skipped(event))
            case Happened.TARGETED:
                return t("{who} met 🎯{card} at {place}", who=who, card=self.card(event.card), place=place)
            case Happened.STRUCK:
                return t("{who} was stopped by 🪐 at {place}", who=who, place=place)
            case Happened.CAUGHT:
                text = t("{who} was <b>caught</b> at {place}", who=who, place=place)
                if event.token is not Token.TARGET:
                    return text
                return words.aside(t, text, self.card(sources(self.played, lambda m: m.target_catches)[0]))
            case Happened.COLLAPSED:
                return t("{who} ran out of Will and <b>collapsed</b>", who=who)
            case Happened.RESCUE_MOVED if event.cause is Cause.ROUND_END:
                return t("The round ended: 🚀+1")
            case Happened.RESCUE_HELD:
                return t("The round ended: {card} held 🚀 back", card=self.card(event.card))
            case Happened.CREATURE_WON:
                return t("<b>🌀 Assimilation is complete. The Creature wins!</b>")
            case Happened.HUNTED_WON:
                return t("<b>🚀 Rescue is here. The Hunted win!</b>")
        return ""

    def why_skipped(self, event: Event) -> str:
        if event.cause is Cause.ALREADY_USED:
            return self.t("already used this round")
        if event.cause is Cause.NO_WILL:
            return self.t("no Will left")
        return self.card(event.card) or self.t("nothing there to use or take back")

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
        return words.aside(self.t, who, self.card(event.card)) if event.card else who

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
        return self.card(event.card) if worsened else ""

    def bare_outcome(self, event: Event) -> str:
        t, who, place = self.t, self.who(event.seat), self.place(event.place)
        places = words.place_labels(t, event.places)
        few = words.place_numbers(event.places) if self.brief or len(event.places) > 2 else places
        pile = few if event.places else t.plural("{n} card", "{n} cards", event.count)
        cards = t.join([self.card(card) for card in event.cards])
        token = TOKEN_SYMBOLS[event.token] if event.token else ""
        match event.kind:
            case Happened.LAID_CARDS_RETURNED:
                return t("any place already chosen is cancelled")
            case Happened.HUNTED_NAMED:
                return t("named {who}", who=who)
            case Happened.PLACE_NAMED:
                return t("struck {place}", place=place)
            case Happened.HAND_SHOWN:
                return t("showed the Creature {cards}", cards=pile)
            case Happened.HUNT_CARDS_LOST:
                return t("the Creature lost {cards}", cards=cards)
            case Happened.TOKEN_PLACED:
                return t("{token} on {places}", token=token, places="+".join(map(self.place, event.places)))
            case Happened.SWAPPED if event.places:
                return t(
                    "traded {old} for {new}", old=self.place(event.places[0]), new=self.place(event.places[1])
                )
            case Happened.SWAPPED:
                return t("traded the laid card for a discard")
            case Happened.REVEALED:
                return BADGES[event.seat or CREATURE] + "+".join(map(self.place, event.places))
            case Happened.TOKEN_MOVED:
                return t("moved {what} from {old} to {new}", what=token, old=places, new=place)
            case Happened.VISIT_MOVED:
                return t("moved {what} from {old} to {new}", what=who, old=places, new=place)
            case Happened.TOOK_BACK:
                return t("took back {cards}", cards=pile)
            case Happened.DISCARDED:
                return t("discarded {cards}", cards=pile)
            case Happened.CARD_RETURNED:
                return t("{place} back in hand", place=place)
            case Happened.PLACE_GAINED:
                return t("gained {place}", place=place)
            case Happened.DREW:
                return t.plural("drew a Survival card", "drew {n} Survival cards", event.count)
            case Happened.SURVIVAL_DISCARDED:
                return t("threw away {card}", card=cards)
            case Happened.WILL_LOST:
                return f"{WILL}−{event.count}"
            case Happened.WILL_GAINED:
                return f"{'' if event.by == event.seat else who} {WILL}+{event.count}".strip()
            case Happened.MARKER_PLACED:
                return t("put {marker} on the Beach", marker=MARKER)
            case Happened.MARKER_REMOVED:
                return t("took {marker} off the Beach", marker=MARKER)
            case Happened.RESCUE_MOVED:
                return f"{RESCUE}+1"
            case Happened.ASSIMILATION_MOVED:
                return f"{ASSIMILATION}+{event.count}"
        raise ValueError(f"no words for {event.kind}")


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
    groups: list[list[Event]] = []
    for event in events:
        last = groups[-1][-1] if groups else None
        if last and last.kind is event.kind and event.kind in _ADDING_UP and last.twin == event.twin:
            groups[-1].append(event)
        else:
            groups.append([event])
    return groups
