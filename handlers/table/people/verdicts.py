"""Whose rating a game moves, and how far. Leaving or a hint can cost a gain, but never spares a loss."""

from collections.abc import Mapping

import game
from handlers.table.model import DOUBLE_TAP, Table
from handlers.table.people import seats
from handlers.table.people.rating import LEVELS, Change, Forfeit, Rating, Verdict, after_game
from handlers.table.people.record import OWN, Record


def with_verdicts(table: Table, records: Mapping[int, Record], group: int, table_chance: float) -> Table:
    """Rate a finished game. Each seat is rated as whoever began the game in it.

    `records` are those of the people for whom the game counts, by user. `group` is `OWN` in a private
    chat, and `table_chance` is the Creature's chance at this table between equal players.
    """
    creature_won = game.view(table.begun(), None).winner is game.Team.CREATURE
    starters = [seat.holders[0] for seat in table.seats]

    def changes(among: int) -> list[Change]:
        def rating_of(number: int, user: int | None) -> Rating:
            if user is None:
                return LEVELS[table.settings.level]
            return records.get(user, Record()).rating(among, creature=number == game.CREATURE)

        before = [rating_of(number, player.user) for number, player in enumerate(starters)]
        return list(map(Change, before, after_game(table_chance, before, creature_won=creature_won)))

    for number, (player, own, here) in enumerate(zip(starters, changes(OWN), changes(group), strict=True)):
        if player.user not in records:
            continue
        verdict, side_won = Verdict(own, here), creature_won == (number == game.CREATURE)
        if side_won and (table.seats[number].hinted or not player.stayed):
            why: Forfeit = "hint" if player.stayed else "absence"
            verdict = Verdict(Change(own.before, own.before), Change(here.before, here.before), why)
        table = table.with_seat(number, verdict=verdict)
    return table


def hint_has_a_price(table: Table, seat: int) -> bool:
    """Whether the player still has a gain to forfeit. A latecomer is not rated, nor is a guided game."""
    return not (table.guided or table.seats[seat].former or table.seats[seat].hinted)


def knows_the_price(table: Table, seat: int, now: float) -> bool:
    """The second half of a double tap comes before anyone could have read the warning."""
    return 0 < table.seats[seat].warned_at <= now - DOUBLE_TAP


def warned(table: Table, user: int, now: float) -> Table:
    seat = seats.own_seat(table, user)
    return table.with_seat(seat, warned_at=table.seats[seat].warned_at or now)


def hint_taken(table: Table, user: int) -> Table:
    return table.with_seat(seats.seat_in_play(table, user), hinted=True)
