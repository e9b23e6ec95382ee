"""The report of a round. It is made from one reader's journal, so it holds nothing that they may not know."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from game import Card, Cause, EditionRules, Event, Happened, Phase, Place, Summary, Team, Token, View, hazards
from game.holdings import Holding, follow
from handlers.screens.report.deeds import Deed, Weight, attributed, deeds_of, means
from handlers.screens.report.encounters import Encounter, Ending, encounters_of


class Report(Struct, frozen=True, dict=True):
    """Each part is worked out when it is first asked for."""

    number: int
    rules: EditionRules
    summary: Summary
    """How the round ended, or how it stands."""
    journal: Sequence[Event]
    journal_before: Sequence[Event] = ()

    @cached_property
    def facts(self) -> tuple[Event, ...]:
        return tuple(attributed(self.journal))

    def all(self, kind: Happened, seat: int | None = None) -> list[Event]:
        return [event for event in self.facts if event.kind is kind and seat in (None, event.seat)]

    @property
    def revealed(self) -> bool:
        return bool(self.summary.visits)

    @property
    def over(self) -> bool:
        return any(event.summary for event in self.journal[-2:])

    @cached_property
    def position(self) -> hazards.Position:
        """The tokens and the played cards, as they stood after the round's last event."""
        return hazards.Position(self.summary.tokens, hazards.position_after(self.journal).played)

    @cached_property
    def encounters(self) -> tuple[Encounter, ...]:
        """The rules stop at the winning catch, but it takes everyone whom the Creature has found."""
        met = encounters_of(self.facts, self.rules)
        if self.summary.assimilation_left or not self.all(Happened.CAUGHT):
            return tuple(met)
        return tuple(
            replace(e, ending=Ending.HIT) if e.catches and e.ending is Ending.OPEN else e for e in met
        )

    @property
    def caught(self) -> list[int]:
        return sorted({one.seat for one in self.encounters if one.catches and one.ending is Ending.HIT})

    @cached_property
    def deeds(self) -> tuple[Deed, ...]:
        facts, told = list(self.facts), {(one.seat, one.place) for one in self.all(Happened.CAUGHT)}
        for one in self.encounters:
            if one.catches and one.ending is Ending.HIT and (one.seat, one.place) not in told:
                told.add((one.seat, one.place))
                facts.insert(-1, Event(Happened.CAUGHT, self.number, one.seat, one.place, token=one.token))
        return (*self.carried, *deeds_of(facts))

    @cached_property
    def carried(self) -> tuple[Deed, ...]:
        """What was done in the round before and acts in this one: an extra Hunt card, or two cards to lay."""
        last: dict[int | None, Deed] = {}
        for event in self.journal_before:
            if event.kind is Happened.POWER_USED and self.lays_two(event):
                last[event.seat] = Deed(event, Phase.EXPLORATION, Weight.CHOICE, carried=True)
            elif event.kind is Happened.CARD_PLAYED:
                card = means(event)
                if isinstance(card, Card) and card.rules.lasting.next_hunt_cards:
                    last[event.seat] = Deed(event, Phase.EXPLORATION, Weight.CARD, carried=True)
        return tuple(last.values())

    def lays_two(self, use: Event) -> bool:
        """Whether this use of a power gives two cards to lay in the round after."""
        return use.power is Place.RIVER or (use.power is Place.ARTEFACT and not self.rules.artefact_moves)

    @property
    def moves(self) -> list[Event]:
        """The tokens and the Hunted that were moved after the reveal."""
        return [one for one in self.facts if one.kind in (Happened.TOKEN_MOVED, Happened.VISIT_MOVED)]

    @property
    def guesses(self) -> set[Place]:
        """Where the Creature itself chose to hunt, before any move."""
        catching = hazards.creature_tokens(self.position)
        return {at for one in self.all(Happened.TOKEN_PLACED) if one.token in catching for at in one.places}

    @property
    def secrets(self) -> list[Event]:
        """The River's choices, and the cards drawn and kept since the deal, as far as the reader knows."""
        kinds = (Happened.RIVER_RETURNED, Happened.DREW, Happened.KEPT)
        return [
            one for one in self.facts if one.kind in kinds and one.cause is not Cause.SETUP and not one.twin
        ]

    def steps(self, team: Team) -> list[Event]:
        """One event for each space that the team's track moved."""
        return self.all(Happened.RESCUE_MOVED if team is Team.HUNTED else Happened.ASSIMILATION_MOVED)


def report_of(view: View, number: int | None = None, *, public: bool = False) -> Report:
    """A round, by default the present one, as the viewer knows it or as the `public` does."""
    number = number or view.round
    known = [e for e in view.journal if number - 1 <= e.round <= number and (not public or e.public)]
    journal = [event for event in known if event.round == number]
    summary = next((event.summary for event in journal[-2:] if event.summary), None)
    if summary is None:
        if number != view.round:
            raise ValueError(f"round {number} has not been played")
        visits = tuple(visit for hunted in view.hunted for visit in hunted.visits)
        will = tuple(hunted.will for hunted in view.hunted)
        summary = Summary(view.rescue_left, view.assimilation_left, view.marker, view.tokens, visits, will)
    return Report(number, view.options.edition.rules, summary, journal, known[: len(known) - len(journal)])


def reports(view: View, secrets: Iterable[Event] | None = None) -> list[Report]:
    """The rounds that have ended, as the public saw them or with the `secrets` of a finished game."""
    rounds: dict[int, list[Event]] = {}
    for event in (one for one in view.journal if one.public) if secrets is None else secrets:
        # The cards dealt at the start count as part of the first round.
        rounds.setdefault(max(event.round, 1), []).append(event)
    return [
        Report(number, view.options.edition.rules, event.summary, journal, rounds.get(number - 1, ()))
        for number, journal in rounds.items()
        for event in journal[-2:]
        if event.summary
    ]


def holdings(rounds: Sequence[Report], *, at_the_hunt: bool = False) -> Iterator[list[Holding]]:
    """For each round from the first, what every seat held as Exploration ended, or as the Creature chose."""
    seats = [Holding() for _ in range(len(rounds[0].summary.will) + 1)]
    for report in rounds:
        held = None
        for event in report.journal:
            due = event.token is Token.CREATURE if at_the_hunt else event.kind is Happened.HUNTING_BEGAN
            if held is None and (due or event.summary):
                held = deepcopy(seats)
            follow(seats, event)
        yield held or seats
