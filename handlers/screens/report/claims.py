"""What the Hunted told the table that they would do, set against the cards that they laid."""

from msgspec import Struct
from msgspec.structs import replace

from game import Happened, Place
from game.claims import shown_by
from handlers.screens.report.encounters import Ending
from handlers.screens.report.rounds import Report, report_of, reports
from handlers.table.scene import Scene

_BEAR_ON_CLAIMS = frozenset({Happened.SWAPPED, Happened.REVEALED, Happened.POWER_USED, Happened.ROUND_ENDED})


class Bluff(Struct, frozen=True):
    round: int
    seat: int
    place: Place
    """The place that was claimed, and where the Creature then hunted."""


def of_round(scene: Scene, number: int) -> dict[int, Place]:
    """The place that each seat claimed in a round, in seat order."""
    return dict(sorted((claim.seat, claim.place) for claim in scene.claims if claim.round == number))


def verdicts(scene: Scene, report: Report) -> dict[int, bool]:
    """Whether each claim was true. It leaves out those that the table cannot judge, or cannot yet."""
    judged = {}
    for seat, place in of_round(scene, report.number).items() if report.revealed else ():
        river = any(deed.event.seat == seat and deed.event.power is Place.RIVER for deed in report.carried)
        if (true := shown_by(seat, report.journal, river=river).verdict(place)) is not None:
            judged[seat] = true
    return judged


def records(scene: Scene) -> dict[int, str]:
    """For each seat's present player, their true claims out of those that were judged, such as "2/3"."""
    if not scene.claims:
        return {}
    # Every screen needs this for every round so far, so it reads only the events that bear on a claim.
    view = replace(scene.view, journal=tuple([e for e in scene.view.journal if e.kind in _BEAR_ON_CLAIMS]))
    rounds = reports(view)
    if len(rounds) < view.round:
        rounds.append(report_of(view))
    judged: dict[int, list[bool]] = {}
    for report in rounds:
        for seat, true in verdicts(scene, report).items():
            if report.number >= scene.seats[seat].first_round:
                judged.setdefault(seat, []).append(true)
    return {seat: f"{sum(own)}/{len(own)}" for seat, own in judged.items()}


def best_bluff(scene: Scene, rounds: list[Report]) -> Bluff | None:
    """A false claim that drew the Creature to an empty place, by a Hunted who got away.

    The best is one that left the Creature with no catch at all, and among equals the latest.
    """
    bluffs = []
    for report in rounds:
        claimed = of_round(scene, report.number)
        for seat in (seat for seat, true in verdicts(scene, report).items() if not true):
            met = [one for one in report.encounters if one.catches]
            backfired = any(
                one.place is claimed[seat] or (one.seat == seat and one.ending in (Ending.OPEN, Ending.HIT))
                for one in met
            )
            if claimed[seat] in report.guesses and not backfired:
                bluffs.append((not report.caught, Bluff(report.number, seat, claimed[seat])))
    return max(bluffs, key=lambda found: (found[0], found[1].round))[1] if bluffs else None
