"""How even a table is before its game begins, and the head start that would make it fairest."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

import game
from game.options import MAX_HEAD_START
from handlers.table.people.lobby import possible_creatures
from handlers.table.people.rating import LEVELS, Rating, Ratings, creature_chance
from handlers.table.summary import TableSummary

EVEN = range(45, 56)
"""The Creature's chances, in per cent, at which a table is left as it is.

The aim is 43 to 57, and a table's chance is known only to about 2 points.
"""


class Lineup(NamedTuple):
    creature: Rating
    hunted: Sequence[Rating]


EQUALS = (Lineup(Rating(), [Rating()]),)
"""Players of one strength, however many they are."""


class Offer(NamedTuple):
    chance: int
    """The Creature's, in per cent, as the table stands."""
    head_start: int


def chance(options: game.Options, lineups: Sequence[Lineup] = EQUALS) -> float:
    """The Creature's chance. While it is yet to be drawn, there are several equally likely `lineups`."""
    # The model is loaded here, so that a cold start answers its tap without it.
    from game.ai.chances import opening_chance

    between_equals = opening_chance(options, game.Team.CREATURE)
    return sum(creature_chance(between_equals, *lineup) for lineup in lineups) / len(lineups)


def fairest_start(options: game.Options, lineups: Sequence[Lineup] = EQUALS) -> int:
    """The head start that brings the chances nearest to even. Of two that do so equally, the smaller."""
    starts = sorted(range(-MAX_HEAD_START, MAX_HEAD_START + 1), key=abs)
    return min(starts, key=lambda start: abs(chance(replace(options, head_start=start), lineups) - 0.5))


def offer(options: game.Options, lineups: Sequence[Lineup] = EQUALS) -> Offer | None:
    """None if the table is even enough, or if no other head start would make it more so."""
    now = round(100 * chance(options, lineups))
    if now in EVEN:
        return None
    start = fairest_start(options, lineups)
    then = round(100 * chance(replace(options, head_start=start), lineups))
    return Offer(now, start) if abs(then - 50) < abs(now - 50) else None


def offer_for(lobby: TableSummary) -> Offer | None:
    rules, players = lobby.settings, lobby.players
    # Every Creature of a match should have the same start, so it is offered once, with all of them in mind.
    if len(players) < game.MIN_PLAYERS or (lobby.match and lobby.match.games):
        return None
    computer = Ratings(LEVELS[rules.level], LEVELS[rules.level])
    rated = [computer if player.user is None else player.ratings for player in players]
    lineups = [
        Lineup(rated[creature].creature, [one.hunted for seat, one in enumerate(rated) if seat != creature])
        for creature in possible_creatures(players, "random" if lobby.match else lobby.creature)
    ]
    edition, side = game.Edition(rules.edition), game.Side(rules.side)
    return offer(
        game.Options(len(players), edition, side, rules.expert, head_start=rules.head_start), lineups
    )
