"""How strong someone is on one side, and what a game does to that. docs/ratings.md explains the model."""

import math
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

SCALE = 400 / math.log(10)
"""As in chess, 400 points are odds of ten to one."""

START = 1500

FIRST_DOUBT = 200.0
"""The standard deviation of a new player's strength."""

DRIFT = 15.0
"""How far strength may move from one game to the next. It keeps an old rating from setting hard."""

SURE_AFTER = 5
"""With fewer rated games than this, a rating is shown as unsure."""


class Rating(msgspec.Struct, frozen=True, array_like=True):
    points: int = START
    doubt: float = FIRST_DOUBT
    games: int = 0

    @property
    def unsure(self) -> bool:
        return self.games < SURE_AFTER


LEVELS = {"easy": Rating(1200, 0), "normal": Rating(START, 0), "hard": Rating(1690, 0)}
"""These never change. In the arena `hard` beats `normal` 75% of the time, and `normal` beats `easy` 85%."""


class Ratings(msgspec.Struct, frozen=True, array_like=True):
    """One player's rating on each side."""

    creature: Rating = Rating()
    hunted: Rating = Rating()


class Change(msgspec.Struct, frozen=True, array_like=True):
    """What one game did to one rating."""

    before: Rating
    after: Rating

    @property
    def points(self) -> int:
        return self.after.points - self.before.points

    def applied_to(self, rating: Rating) -> Rating:
        """`rating` is `before`, unless another game or an import has moved it since. Then both count."""
        return replace(
            rating,
            points=rating.points + self.points,
            doubt=rating.doubt / self.before.doubt * self.after.doubt,
            games=rating.games + self.after.games - self.before.games,
        )


Forfeit = Literal["hint", "absence"]


class Verdict(msgspec.Struct, frozen=True, array_like=True):
    """What a game did to one person. It is saved with the game, so that every retry counts the same."""

    own: Change
    """Of the rating that all their games count toward."""
    here: Change
    """Of their rating in the game's group. In a private chat it is `own`."""
    forfeit: Forfeit | None = None
    """Why their side's win gained them nothing."""


def creature_chance(table_chance: float, creature: Rating, hunted: Sequence[Rating]) -> float:
    """The Creature's chance with these players. `table_chance` is its chance between equal ones."""
    lead = creature.points - sum(one.points for one in hunted) / len(hunted)
    return 1 / (1 + math.exp(-_log_odds(table_chance) - lead / _spread(creature, hunted)))


def after_game(table_chance: float, seats: Sequence[Rating], *, creature_won: bool) -> list[Rating]:
    """Each seat's new rating. The Creature's is the first. A computer's is not to be kept."""
    # It is loaded here, so that only the tap which ends a game pays for it.
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(beta=SCALE / math.sqrt(2), tau=0)
    creature, *hunted = (replace(one, doubt=math.hypot(one.doubt, DRIFT)) for one in seats)
    # openskill adds a team's members up. Each Hunted enters as a share of the team, which gives their mean.
    size = len(hunted)
    team = [model.rating(one.points / size, one.doubt / size) for one in hunted]
    # The table's tilt plays beside the Creature, as a teammate whose strength is known exactly.
    tilt = model.rating(_log_odds(table_chance) * _spread(creature, hunted), 0)
    (first, _), others = model.rate(
        [[model.rating(creature.points, creature.doubt), tilt], team],
        ranks=[1, 2] if creature_won else [2, 1],
    )
    results = [(first.mu, first.sigma), *((one.mu * size, one.sigma * size) for one in others)]
    return [
        Rating(round(points), min(doubt, FIRST_DOUBT), old.games + 1)
        for old, (points, doubt) in zip(seats, results, strict=True)
    ]


def _spread(creature: Rating, hunted: Sequence[Rating]) -> float:
    """The lead in points that is worth one unit of log odds. A lead between unsure ratings is worth less."""
    return math.hypot(SCALE, creature.doubt, *(one.doubt / len(hunted) for one in hunted))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return math.log(chance / (1 - chance))
