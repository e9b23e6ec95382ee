"""The names of the 35 cards, with the phase and the token printed on each."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from game.places import Place, Token


class Phase(IntEnum):
    EXPLORATION = 1
    HUNTING = 2
    RECKONING = 3
    END = 4


class Card(StrEnum):
    """A Hunt card (the first 20) or a Survival card (the last 15)."""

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
    def phase(self) -> Phase | None:
        """When the card is played. None for Flashback, which takes the phase of the card it copies."""
        return _PHASES.get(self)

    @property
    def token(self) -> Token | None:
        """The token that the card grants for the round."""
        return _TOKENS.get(self)


Cards = tuple[Card, ...]

HUNT_CARDS: Cards = tuple(Card)[:20]
SURVIVAL_CARDS: Cards = tuple(Card)[20:]

REACTIONS = frozenset(
    {Card.DETECTOR, Card.DODGE, Card.HOLOGRAM, Card.WRONG_TRACK, Card.CATACLYSM, Card.DETOUR}
)
"""The Phase 3 cards of the window after the reveal (R12). Drone and Gate are played at a visit."""

_BY_PHASE = {
    Phase.EXPLORATION: (
        *(Card.DESPAIR, Card.FORCE_FIELD),
        *(Card.ADRENALINE, Card.INGENUITY, Card.SACRIFICE),
        *(Card.SIXTH_SENSE, Card.SMOKESCREEN, Card.STRIKE_BACK),
    ),
    Phase.HUNTING: (
        *(Card.ANTICIPATION, Card.ASCENDANCY, Card.FIERCENESS, Card.FORBIDDEN_ZONE, Card.INTERFERENCE),
        *(Card.PERSECUTION, Card.MUTATION, Card.PHOBIA, Card.VIRUS),
        *(Card.CLONE, Card.MIRAGE, Card.SCREAM, Card.TOXIN),
        Card.VORTEX,
    ),
    Phase.RECKONING: (*REACTIONS, Card.DRONE, Card.GATE),
    Phase.END: (Card.STASIS, Card.TRACKING, Card.AMPLIFIER, Card.DOUBLE_BACK),
}
_BY_TOKEN = {
    Token.ARTEMIA: (Card.DESPAIR, Card.MUTATION, Card.PHOBIA, Card.VIRUS),
    Token.TARGET: (Card.FORCE_FIELD, Card.CLONE, Card.MIRAGE, Card.SCREAM, Card.TOXIN),
}
_PHASES = {card: phase for phase, cards in _BY_PHASE.items() for card in cards}
_TOKENS = {card: token for token, cards in _BY_TOKEN.items() for card in cards}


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
