"""All that a picture shows, as plain values. Its words are already translated."""

from enum import IntEnum

from msgspec import Struct

from game import Edition, Place, Team, Token


class Fate(IntEnum):
    """What a badge on a place says about its Hunted. After the reveal, a higher value is a worse fate."""

    ELSEWHERE = 0
    """The Hunted claimed this place, and is not or cannot be on it."""
    POSSIBLE = 1
    """The cards are still face down, and the Hunted could be here."""
    SAFE = 2
    THREATENED = 3
    """The Hunted stands under a token that has not struck."""
    BLOCKED = 4
    DODGED = 5
    TARGETED = 6
    STRUCK = 7
    CAUGHT = 8


class Badge(Struct, frozen=True):
    seat: int
    fate: Fate
    claimed: bool = False
    """The Hunted told the table that they would go to this place."""


class Tile(Struct, frozen=True):
    place: Place
    name: str
    tokens: tuple[Token, ...]
    badges: tuple[Badge, ...]
    warning: str = ""
    """A word or two that say why the place is closed or gives nothing. Empty if the place works."""
    marker: bool = False
    reserve: int | None = None
    """How many of the place's cards are in the reserve, if the picture shows that."""


class Player(Struct, frozen=True):
    seat: int
    name: str
    will: int | None = None
    cards: int | None = None
    """How many Hunt or Survival cards the player holds. A finished round shows `outcome` instead."""
    outcome: str = ""
    hurt: bool = False
    """The player was caught or collapsed in this round."""
    record: str = ""
    """Claims kept out of claims made, such as "2/3"."""
    artemia: bool = False
    """The Rescue track gives this player, the Creature, the Artemia token."""


class Track(Struct, frozen=True):
    name: str
    length: int
    left: int
    moved: int
    """How many spaces the counter has moved in this round."""
    artemia: tuple[int, ...] = ()
    """The distances from victory at which the Creature gets the Artemia token."""


class Effect(Struct, frozen=True):
    name: str
    seat: int | None = None
    """The one Hunted whom the card concerns, if it does not concern everyone."""


class Move(Struct, frozen=True):
    """A piece that was moved to an adjacent place after the reveal."""

    origin: Place
    place: Place
    piece: Token | int
    """A token, or the seat of a Hunted."""


class BoardPicture(Struct, frozen=True, tag="board"):
    mark: str
    """The letter that tells this table from others in its chat, if there are others."""
    title: str
    headline: str
    effects: tuple[Effect, ...]
    """The cards in effect, the Creature's first."""
    rescue: Track
    assimilation: Track
    tiles: tuple[Tile, ...]
    revealed: bool
    target_catches: bool
    players: tuple[Player, ...]
    moves: tuple[Move, ...] = ()
    edition: Edition = Edition.VOYAGE
    """It decides the signs of the places' powers."""


class Chart(Struct, frozen=True):
    """Each side's chance of winning, round by round."""

    title: str
    hunted_name: str
    creature_name: str
    hunted: tuple[int, ...]
    """The Hunted's chance in percent, as the game began and after each round. The Creature has the rest."""
    turning_round: int
    turning_label: str


class Award(Struct, frozen=True):
    title: str
    seats: tuple[int, ...]
    name: str
    """The first seat's name, which is shown if the title has only one holder."""


class EndingPicture(Struct, frozen=True, tag="ending"):
    mark: str
    winner: Team
    title: str
    winners: tuple[int, ...]
    name: str
    """The winner's name, if there is only one."""
    duration: str
    chart: Chart
    awards: tuple[Award, ...]


class Ranked(Struct, frozen=True):
    place: int
    name: str
    points: str


class PodiumPicture(Struct, frozen=True, tag="podium"):
    mark: str
    title: str
    people: tuple[Ranked, ...]
    """The best first. Several may share a place."""
