"""The ten places of Artemia, how they lie, and the tokens that stand on them."""

from enum import IntEnum, StrEnum

from msgspec import Struct


class Place(IntEnum):
    """A place, and the Place card that leads to it. 1-5 lie in a row above 6-10."""

    LAIR = 1
    JUNGLE = 2
    RIVER = 3
    BEACH = 4
    ROVER = 5
    SWAMP = 6
    SHELTER = 7
    WRECK = 8
    SOURCE = 9
    ARTEFACT = 10


Places = tuple[Place, ...]

PLACES: Places = tuple(Place)
STARTING_PLACES: Places = PLACES[:5]
RESERVE_PLACES: Places = PLACES[5:]


def _share_an_edge(one: Place, other: Place) -> bool:
    (row, column), (other_row, other_column) = divmod(one - 1, 5), divmod(other - 1, 5)
    return abs(row - other_row) + abs(column - other_column) == 1


ADJACENT: dict[Place, Places] = {a: tuple(b for b in PLACES if _share_an_edge(a, b)) for a in PLACES}
PAIRS: tuple[tuple[Place, Place], ...] = tuple((a, b) for a in PLACES for b in ADJACENT[a] if a < b)


class Token(StrEnum):
    CREATURE = "creature"
    ARTEMIA = "artemia"
    TARGET = "target"


class Tokens(Struct, frozen=True, array_like=True):
    """The places that each token covers: none, one, or an adjacent pair in rising order."""

    creature: Places = ()
    artemia: Places = ()
    target: Places = ()

    def of(self, token: Token) -> Places:
        places: Places = getattr(self, token)
        return places

    def at(self, place: Place) -> tuple[Token, ...]:
        return tuple(token for token in Token if place in self.of(token))


class Visit(Struct, frozen=True, array_like=True):
    """A Place card that has turned up in Reckoning. Everything about it is public."""

    seat: int
    card: Place
    """The card that was played. It tells a Hunted's two visits apart."""
    place: Place
    """Where the visit stands, which differs from `card` after a move (ruling 15)."""
    resolved: bool = False
    """Its one chance of a power or a discard is spent, whether or not it was taken (ruling 14)."""
    returned: bool = False
    """The card has left the table (Jungle, Swamp, Double Back, a collapse). The visit still stands."""
    caught: bool = False
