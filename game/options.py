"""What a table chooses before the game, and what follows from it."""

from enum import StrEnum

from msgspec import Struct

CREATURE = 0
"""The Creature's seat. The Hunted sit at 1, 2, and so on."""
MIN_PLAYERS = 2
MAX_PLAYERS = 7
MAX_WILL = 3
HUNT_HAND = 3
MAX_HEAD_START = 3


class EditionRules(Struct, frozen=True):
    """Every way in which the editions differ."""

    lair_takes_back_pile: bool
    """Besides copying, the Lair may take back the whole discard pile."""
    artefact_moves: bool
    """The Artefact moves a Hunted and may be copied. Otherwise it gives two visits and may not be."""
    second_card_optional: bool
    """After the River, one card is enough."""
    reserve_copies: tuple[int, ...]
    """Copies of each of places 6-10, for one to six Hunted."""
    hunted_by_hunted: bool
    """Each Hunted goes through all of Reckoning before the next begins. Otherwise it goes step by step."""
    collapse_loses_places: bool
    """A collapse or Giving Up sends places 6-10 back to the reserve."""
    each_collapse_counts: bool
    """Every collapse moves Assimilation. Otherwise those of one Reckoning move it once."""
    resolves_without_will: bool
    """A Hunted at 0 Will still resolves their visit (ruling 27)."""


class Edition(StrEnum):
    VOYAGE = "voyage"
    RULEBOOK = "rulebook"

    @property
    def rules(self) -> EditionRules:
        return _RULES[self]


_RULES = {
    Edition.VOYAGE: EditionRules(
        lair_takes_back_pile=False,
        artefact_moves=True,
        second_card_optional=True,
        reserve_copies=(3, 3, 3, 3, 3, 3),
        hunted_by_hunted=True,
        collapse_loses_places=True,
        each_collapse_counts=True,
        resolves_without_will=False,
    ),
    Edition.RULEBOOK: EditionRules(
        lair_takes_back_pile=True,
        artefact_moves=False,
        second_card_optional=False,
        reserve_copies=(1, 2, 2, 3, 3, 3),
        hunted_by_hunted=False,
        collapse_loses_places=False,
        each_collapse_counts=False,
        resolves_without_will=True,
    ),
}


class Side(StrEnum):
    A = "A"
    B = "B"

    def frees_artemia(self, rescue_left: int) -> bool:
        """Whether the Creature has the Artemia token for free with Rescue this far from victory."""
        return rescue_left in (range(1, 7) if self is Side.A else range(1, 12, 2))


class Pace(StrEnum):
    """Whom a window asks (ruling 3): only seats with a card to play, or every seat that might have one."""

    QUICK = "quick"
    STRICT = "strict"


class Team(StrEnum):
    CREATURE = "creature"
    HUNTED = "hunted"


class Options(Struct, frozen=True, array_like=True):
    players: int
    """The Creature included."""
    edition: Edition = Edition.VOYAGE
    side: Side = Side.A
    expert: bool = False
    """A collapse in Reckoning returns 2 Will, not 3."""
    pace: Pace = Pace.QUICK
    head_start: int = 0
    """Spaces by which Rescue begins nearer its end. A negative number does that for Assimilation."""

    @property
    def rescue_start(self) -> int:
        return self.players + 11 - max(0, self.head_start)

    @property
    def assimilation_start(self) -> int:
        return self.players + 5 - max(0, -self.head_start)
