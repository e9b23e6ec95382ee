"""The rules of a match: who is due to be the Creature, what a game scores, and when the match is over."""

from msgspec.structs import replace

import game
from handlers.table.match import Entrant, Match, MatchScore, Placing
from handlers.table.model import Table
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Seat

MOST_GAMES = 14
"""Every joiner adds a game, so without this a match could grow for ever."""

FEWEST_GAMES = 2
"""A match that is ended before it has this many games is just switched off, and has no podium."""


def start(table: Table) -> Table:
    """Make a lobby, or a game that was just played to its end, the first of a match."""
    if table.room.private:
        raise Refused(Denial.GROUPS_ONLY)
    if table.match:
        return table
    if table.stage not in ("lobby", "over"):
        raise Refused(Denial.BEGUN if table.live else Denial.OVER)
    if table.stage == "over" and len(_present(table)) < 2:
        raise Refused(Denial.MATCH_OF_ONE)
    table = replace(table, match=Match())
    return table.with_lobby(creature="random") if table.lobby.creature == "computer" else table


def end(table: Table, now: float) -> Table:
    """End the match between two games. A lobby closes with it, unless the match is only switched off."""
    if table.match is None or is_over(table):
        raise Refused(Denial.MATCH_OVER)
    if table.stage == "playing":
        raise Refused(Denial.MATCH_IN_PLAY)
    if so_far(table).games < FEWEST_GAMES:
        return replace(table, match=None)
    table = replace(table, match=replace(table.match, cut_short=True))
    return table.finished("ended", now) if table.live else table


def called_off(lobby: Table, last: Table, now: float) -> Table:
    """The lobby without its match, if that was ended at the last table while this one was opening."""
    if goes_on(last) or lobby.stage != "lobby" or not (lobby.match and lobby.match.games):
        return lobby
    lobby = replace(lobby, match=None)
    return lobby.finished("ended", now) if last.match else lobby


def points(table: Table) -> dict[int, int]:
    """What the table's game scores, by user. It is empty if the game does not count.

    Each loser pays each winner a point for every space that the losers had left to go.
    Points only change hands, so nobody gains by merely playing more games. A seat scores for whoever began in
    it, and computers score nothing.
    """
    began = {user: seat for seat in table.seats if (user := seat.holders[0].user)}
    if table.stage != "over" or len(began) < 2 or not (creature := table.seats[0].holders[0].user):
        return {}
    state = table.begun()
    # The winners have no spaces left, so this is positive if the Creature won.
    stake = state.rescue_left - state.assimilation_left
    won = {user: stake * (len(began) - 1) if user == creature else -stake for user in began}
    return {user: _kept(began[user], gain) for user, gain in won.items()}


def _kept(seat: Seat, gain: int) -> int:
    """As with ratings, walking away forfeits a gain and spares no loss, and being removed costs nothing."""
    player = seat.holders[0]
    if player.excused:
        return 0
    return gain if player.stayed and not seat.former else min(gain, 0)


def so_far(table: Table) -> Match:
    """The match with this table's result and its people's present names, as the next table inherits it."""
    match, scored = table.match or Match(), points(table)
    here = {user: player.name for user, player in table.everyone.items()}
    entrants = {one.user: one for one in match.entrants}
    for user, gain in scored.items():
        old = entrants.get(user) or Entrant(user, "")
        is_creature = user == table.seats[game.CREATURE].holders[0].user
        entrants[user] = replace(old, points=old.points + gain, was_creature=old.was_creature or is_creature)
    named: list[Entrant] = []
    for user, one in entrants.items():
        # Someone who has left may have a namesake at the table by now.
        name = here.get(user) or display_name(one.name, [*here.values(), *(other.name for other in named)])
        named.append(replace(one, name=name))
    return Match(tuple(named), match.games + bool(scored))


def due(table: Table) -> list[int]:
    """The people at the table who have yet to be the Creature in its match, in seat order."""
    done = {one.user for one in so_far(table).entrants if one.was_creature}
    return [user for user in _present(table) if user not in done]


def is_over(table: Table) -> bool:
    """Whether this is the last table of a match, which has its podium."""
    if table.match is None or table.live:
        return False
    is_last_game = bool(points(table)) and (not due(table) or so_far(table).games >= MOST_GAMES)
    return table.match.cut_short or is_last_game


def goes_on(table: Table) -> bool:
    return table.match is not None and not is_over(table)


def score_of(table: Table) -> MatchScore | None:
    if table.match is None:
        return None
    match, scored, waiting = so_far(table), points(table), due(table)
    standings = (
        Placing(
            1 + sum(other.points > one.points for other in match.entrants),
            one.name,
            one.points,
            scored.get(one.user, 0),
        )
        for one in sorted(match.entrants, key=lambda one: -one.points)
    )
    return MatchScore(
        standings=tuple(standings),
        games=match.games,
        due=tuple(player.name for user, player in table.people if user in waiting),
        games_left=min(len(waiting), MOST_GAMES - match.games),
        over=is_over(table),
    )


def _present(table: Table) -> list[int]:
    return [user for user, player in table.people if player.presence == "here"]
