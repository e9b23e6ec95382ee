"""A match: a run of games in which everyone is the Creature once. `people/matches.py` has its rules."""

import msgspec


class Entrant(msgspec.Struct, frozen=True):
    """Someone for whom a game of the match has counted. They stay listed after they leave."""

    user: int
    name: str
    points: int = 0
    was_creature: bool = False


class Match(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a table inherits from the match's earlier games.

    A table's own result is never written here. It is worked out whenever it is shown or handed on, so it
    cannot be counted twice.
    """

    entrants: tuple[Entrant, ...] = ()
    games: int = 0
    """How many games have counted."""
    cut_short: bool = False
    """The host ended the match at this table."""
    next_table: str = ""
    """Where the match went on. An old button follows this, and so cannot bring back an old score."""


class Placing(msgspec.Struct, frozen=True):
    place: int
    """People with equal points share a place, and the next place is skipped."""
    name: str
    points: int
    change: int
    """How many of the points come from this table's game."""


class MatchScore(msgspec.Struct, frozen=True):
    """A match as the screens show it, with the result of the table's own game."""

    standings: tuple[Placing, ...]
    """The best first."""
    games: int
    due: tuple[str, ...]
    """The names of those at the table who have yet to be the Creature."""
    games_left: int
    """If nobody joins or leaves. A game that is under way is one of them."""
    over: bool
