"""Titles for what players did well. Each has a bar to clear, so a dull game gets none."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from game import ADJACENT, Place, Team
from handlers.screens.report.encounters import Ending
from handlers.screens.report.rounds import Report, holdings
from handlers.table.scene import Scene

LONG_RUN = 4
"""How many reveals a game needs before never being caught earns a title."""
LONG_ODDS = 4
"""How many Place cards a Hunted must have held for catching that one alone to earn a title."""
MANY_SIGNALS = 2


class Guess(Struct, frozen=True):
    round: int
    seats: tuple[int, ...]
    choices: int
    """The most Place cards that any of them held."""


class Escape(Struct, frozen=True):
    round: int
    seat: int
    ending: Ending | None
    """How the Hunted got out from under the Creature. None if they stood beside it with one Will left."""
    place: Place
    """Where the Creature was."""


class Signal(Struct, frozen=True):
    round: int
    """The first round of the player who gave it."""
    seat: int
    spaces: int


def never_caught(scene: Scene, rounds: list[Report]) -> list[int]:
    """The present players who came through all their own rounds, and were not spared only by the end."""

    def found(report: Report, seat: int) -> bool:
        endings = (Ending.HIT,) if report.summary.assimilation_left else (Ending.HIT, Ending.OPEN)
        return any(one.seat == seat and one.catches and one.ending in endings for one in report.encounters)

    ghosts = []
    for seat in range(1, len(scene.seats)):
        own = [one for one in rounds if one.revealed and one.number >= scene.seats[seat].first_round]
        if len(own) >= LONG_RUN and not any(found(report, seat) for report in own):
            ghosts.append(seat)
    return ghosts


def best_guess(rounds: list[Report]) -> Guess | None:
    """The most Hunted caught at once, and then the longest odds. A catch that a card arranged is no guess."""
    guesses = []
    for report, held in zip(rounds, holdings(rounds, at_the_hunt=True), strict=True):
        hits = (one for one in report.encounters if one.catches and one.ending is Ending.HIT)
        if found := tuple(sorted({one.seat for one in hits if not one.brought_by})):
            guesses.append(Guess(report.number, found, max(held[seat].choices for seat in found)))
    feats = [guess for guess in guesses if len(guess.seats) > 1 or guess.choices >= LONG_ODDS]
    return max(feats, key=lambda guess: (len(guess.seats), guess.choices, guess.round), default=None)


def closest_escape(rounds: list[Report]) -> Escape | None:
    """The best escape: one from under the Creature if there was any, and among equals the latest."""
    escapes = [
        escape
        for report in rounds
        for escape in _escapes(report)
        if escape.seat not in report.caught and report.revealed and report.summary.assimilation_left
    ]
    return max(escapes, key=lambda escape: (escape.ending is not None, escape.round), default=None)


def _escapes(report: Report) -> Iterator[Escape]:
    for one in report.encounters:
        if one.catches and one.saved_by and one.saved_by.by == one.seat:
            yield Escape(report.number, one.seat, one.ending, one.place)
    for visit in report.summary.visits:
        for place in report.summary.tokens.creature:
            if visit.place in ADJACENT[place] and report.summary.will[visit.seat - 1] == 1:
                yield Escape(report.number, visit.seat, None, place)


def best_signaller(scene: Scene, rounds: list[Report]) -> Signal | None:
    """The player who moved Rescue more than any other."""
    steps = Counter(
        (scene.seats[step.seat].in_round(report.number).first_round, step.seat)
        for report in rounds
        for step in report.steps(Team.HUNTED)
        if step.seat
    )
    (best, most), (_, second), *_ = [*steps.most_common(2), ((0, 0), 0), ((0, 0), 0)]
    return Signal(*best, most) if most >= MANY_SIGNALS and most > second else None
