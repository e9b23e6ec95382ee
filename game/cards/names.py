"""The names of the cards. What each one does is declared in `hunt.py` or `survival.py`."""

from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from game.places import Place, Token

if TYPE_CHECKING:
    from game.cards.declaration import Declaration


class Phase(IntEnum):
    EXPLORATION = 1
    HUNTING = 2
    RECKONING = 3
    END = 4


class Card(StrEnum):
    """A Hunt card or a Survival card."""

    DESPAIR = "despair"
    FORCE_FIELD = "force_field"
    ANTICIPATION = "anticipation"
    ASCENDANCY = "ascendancy"
    FIERCENESS = "fierceness"
    FORBIDDEN_ZONE = "forbidden_zone"
    INTERFERENCE = "interference"
    PERSECUTION = "persecution"
    MUTATION = "mutation"
    PHOBIA = "phobia"
    VIRUS = "virus"
    CLONE = "clone"
    MIRAGE = "mirage"
    SCREAM = "scream"
    TOXIN = "toxin"
    CATACLYSM = "cataclysm"
    DETOUR = "detour"
    STASIS = "stasis"
    TRACKING = "tracking"
    FLASHBACK = "flashback"

    ADRENALINE = "adrenaline"
    INGENUITY = "ingenuity"
    SACRIFICE = "sacrifice"
    SIXTH_SENSE = "sixth_sense"
    SMOKESCREEN = "smokescreen"
    STRIKE_BACK = "strike_back"
    VORTEX = "vortex"
    DETECTOR = "detector"
    DODGE = "dodge"
    DRONE = "drone"
    GATE = "gate"
    HOLOGRAM = "hologram"
    WRONG_TRACK = "wrong_track"
    AMPLIFIER = "amplifier"
    DOUBLE_BACK = "double_back"

    @property
    def rules(self) -> "Declaration":
        """The card's declaration."""
        return DECLARATIONS[self]

    @property
    def phase(self) -> Phase | None:
        """When the card is played. None for Flashback, which takes the phase of the card it copies."""
        return DECLARATIONS[self].phase

    @property
    def token(self) -> Token | None:
        """The token that the card grants for the round."""
        return DECLARATIONS[self].token


Cards = tuple[Card, ...]

DECLARATIONS: dict[Card, "Declaration"] = {}
"""Filled by `decks.py` when `game` is imported: the declarations use the rules, which use these names."""


class Played(Struct, frozen=True, array_like=True):
    """A card played this round. Whatever it does lasts until the round ends."""

    seat: int
    card: Card
    effect: Card
    """What it acts as: `card` itself, or the card that Flashback copies."""
    target: int | None = None
    """The Hunted named by Anticipation, Ascendancy or Phobia, once named."""
    place: Place | None = None
    """The place named by Cataclysm, once named."""
