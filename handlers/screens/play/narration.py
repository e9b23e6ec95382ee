"""A round's report as short lines: who did what, then what came of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from game import CREATURE, Card, Cause, Event, Happened, Place, Team, Token
from game.cards.modifiers import in_force
from handlers.i18n.translator import Translator, later, within
from handlers.screens import words
from handlers.screens.layout import Section, stack
from handlers.screens.play import lead
from handlers.screens.report import claims
from handlers.screens.report.deeds import Change, Deed, Weight, means
from handlers.screens.report.rounds import Report, report_of
from handlers.screens.words import ASSIMILATION, BADGES, MARKER, RESCUE, TOKEN_SYMBOLS, WILL
from handlers.table.scene import Scene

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
    Happened.RESCUE_MOVED: later("The round ended: 🚀+1"),
    Happened.REVEALED: later("Cards up"),
    Happened.TOKEN_PLACED: later("The hunt"),
    Happened.TOOK_BACK: later("{who} used no power"),
    Happened.ASSIMILATION_MOVED: later("For the collapse"),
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


def story(t: Translator, scene: Scene, round: int) -> Section:
    """The round in HTML, under its lead. To make room, names become badges, and then the least matters go."""
    report = report_of(scene.view, round)
    leads = list(lead.forms(t, scene, report)) or ["", ""]

    def shorter() -> Iterator[str]:
        brief = Narrator(t, scene, report, brief=True)
        yield stack([leads[1], *brief.lines(report.deeds)])
        for count in reversed(range(len(report.deeds))):
            yield stack([leads[-1], "…", *brief.lines(weightiest(report.deeds, count))])

    return Section("story", stack([leads[0], *Narrator(t, scene, report).lines(report.deeds)]), shorter())


def weightiest(deeds: Sequence[Deed], count: int) -> list[Deed]:
    """So many of the deeds, in their own order. Of two that weigh the same, the later stays."""
    ranked = sorted(range(len(deeds)), key=lambda index: (deeds[index].weight, index), reverse=True)
    return [deeds[index] for index in sorted(ranked[:count])]


def news(
    t: Translator, scene: Scene, report: Report, among: Iterable[Deed] | None = None, most: int | None = None
) -> Section:
    """What mattered besides the lead, and the latest plain choice, as far as there is room."""
    deeds = [deed for deed in (report.deeds if among is None else among) if _is_news(report, deed)]
    weighty = sum(deed.weight > Weight.CHOICE for deed in deeds)
    # A plain choice goes before any name becomes a badge.
    forms = (
        stack(Narrator(t, scene, report, brief).lines(weightiest(deeds, count)))
        for count in range(most or weighty + 1, -1, -1)
        for brief in ((False, True) if count <= max(weighty, 1) else (False,))
    )
    return Section("news", next(forms), forms)


def _is_news(report: Report, deed: Deed) -> bool:
    if not report.revealed:
        return True
    if deed.event.kind is Happened.CAUGHT:
        return any(change.extras for change in deed.changes)
    events = (deed.event, *(change.event for change in deed.changes))
    in_lead = any(one.saved_by in events or one.brought_by in events for one in lead.told(report))
    return deed.weight > Weight.ROUTINE and not deed.carried and not in_lead


def claims_line(t: Translator, scene: Scene, report: Report) -> str:
    """What each Hunted says that they will do, and from the reveal on, who told the truth."""
    claimed = claims.of_round(scene, report.number)
    if claimed and not report.revealed:
        said = words.badges_at((seat, [place]) for seat, place in claimed.items())
        return t("💬 Claims: {claims}", claims=said)
    verdicts = claims.verdicts(scene, report)
    honest, lying = ([seat for seat, true in verdicts.items() if true is kind] for kind in (True, False))
    parts = [
        t("True: {who}", who=words.badges(honest)) if honest else "",
        t("Bluff: {who}", who=words.badges(lying)) if lying else "",
    ]
    return "💬 " + stack(parts, " · ") if verdicts else ""


def recap(t: Translator, scene: Scene) -> str:
    """The round before, in brief. While the piles are hidden it names no place, which is a discard."""
    if scene.view.round == 1:
        return ""
    last = report_of(scene.view, scene.view.round - 1, public=True)
    who = words.names(t, scene.in_round(last.number), last.caught)
    what = t("👾 caught {who}.", who=who) if who else t("👾 caught nobody.")
    if not in_force(scene.view.played).piles_hidden:
        what = next(iter(lead.forms(t, scene, last)), what)
    return t("Last round ({tracks}): {what}", tracks=track_moves(last, always=RESCUE), what=what)


def track_moves(report: Report, always: str = "") -> str:
    """How far each track moved. One that stood still is left out, unless `always` is its symbol."""
    moves = {RESCUE: report.steps(Team.HUNTED), ASSIMILATION: report.steps(Team.CREATURE)}
    return " ".join(f"{symbol}+{len(made)}" for symbol, made in moves.items() if made or symbol == always)


@dataclass(frozen=True)
class Narrator:
    """Words a report's deeds in HTML. A `brief` one has badges for names, and explains no card."""

    t: Translator
    scene: Scene
    report: Report
    brief: bool = False

    def lines(self, deeds: Sequence[Deed]) -> list[str]:
        return [self._carried(deed.event) if deed.carried else self._line(deed) for deed in deeds]

    def with_changes(self, head: str, deed: Deed) -> str:
        """The start of a line, and then what came of the deed."""
        parts = [*self._implied(deed.event), *(self._change(change, deed.event) for change in deed.changes)]
        return (
            words.gloss(self.t, head, self.t(within("between clauses", ", ")).join(parts)) if parts else head
        )

    def _line(self, deed: Deed) -> str:
        text, card = self.with_changes(self._head(deed.event), deed), means(deed.event)
        if self.brief or deed.event.kind is not Happened.CARD_PLAYED or not isinstance(card, Card):
            return text
        evident = any(change.event.kind is not Happened.HUNTED_NAMED for change in deed.changes)
        # A later line tells of a card that borrowed a power, or held Rescue back.
        results = (*self.report.all(Happened.POWER_USED), *self.report.all(Happened.RESCUE_HELD))
        told = self._implied(deed.event) or any(result.card is card for result in results)
        if told or (evident and not card.rules.lasts):
            return text
        return f"{text}\n<i>{words.card_effect(self.t, card)}</i>"

    def _who(self, seat: int | None) -> str:
        if seat is None:
            return ""
        return (
            BADGES[seat]
            if self.brief
            else words.names(self.t, self.scene.in_round(self.report.number), [seat])
        )

    def _carried(self, event: Event) -> str:
        t, used = self.t, words.means_name(self.t, means(event))
        if event.seat == CREATURE:
            return t("Last round's {card} allows 2 Hunt cards in this one", card=used)
        return t("Last round's {place} gives {who} 2 cards to lay", place=used, who=self._who(event.seat))

    def _head(self, event: Event) -> str:
        t, who, place = self.t, self._who(event.seat), words.place_label(self.t, event.place)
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
                return words.aside(t, text, words.card_name(t, lead.clone(self.report)))
        return text

    def why_skipped(self, event: Event) -> str:
        if event.cause is Cause.ALREADY_USED:
            return self.t("{who} used it first", who=self._who(event.by))
        if event.cause is Cause.NO_WILL:
            return self.t("no Will left")
        return words.card_name(self.t, event.card) or self.t("nothing there to use or take back")

    def _implied(self, event: Event) -> list[str]:
        """What a deed does that none of its changes tells."""
        t = self.t
        if event.kind in (Happened.GAVE_UP, Happened.COLLAPSED):
            fresh = t("back to ❤️{n} and a full hand", n=event.left)
            lost = t("lost {places}", places=words.place_numbers(event.places))
            return [fresh, lost] if event.places else [fresh]
        if event.kind is Happened.POWER_USED and self.report.lays_two(event):
            river = event.power is Place.RIVER
            return [t("a choice of two places next round") if river else t("two visits next round")]
        bans = event.kind is Happened.CARD_PLAYED and event.card and event.card.rules.lasting.no_hunt_cards
        return [t("no more Hunt cards this round")] if bans else []

    def _change(self, change: Change, cause: Event) -> str:
        t, event = self.t, change.event
        if event.kind is Happened.CARD_RETURNED and event.place is cause.place:
            return t("got the card back")
        text = self._bare_change(event)
        if event.seat != cause.seat and event.kind in (
            Happened.DISCARDED,
            Happened.HAND_SHOWN,
            Happened.WILL_GAINED,
        ):
            text = f"{self._who(event.seat)} {text}"
        if not change.extras:
            return text
        why = t.join([words.means_name(t, extra) for extra in change.extras])
        return words.aside(
            t, text, why if len(change.extras) == event.count else t("extra for {why}", why=why)
        )

    def _bare_change(self, event: Event) -> str:
        t, who, place = self.t, self._who(event.seat), words.place_label(self.t, event.place)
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
                return f"{WILL}+{event.count}"
            case Happened.RESCUE_MOVED:
                return f"{RESCUE}+1"
            case Happened.ASSIMILATION_MOVED:
                return f"{ASSIMILATION}+{event.count}"
        cards = self.cards(event)
        return t(_OUTCOMES[event.kind], who=who, place=place, cards=cards, card=cards, marker=MARKER)

    def cards(self, event: Event) -> str:
        """The cards that an event is about, or their number if the reader may not know them."""
        if self.brief or len(event.places) > 2:
            named = words.place_numbers(event.places) if event.places else ""
        else:
            named = words.place_labels(self.t, event.places)
        return (
            named
            or words.card_names(self.t, event.cards)
            or self.t.plural("{n} card", "{n} cards", event.count)
        )
