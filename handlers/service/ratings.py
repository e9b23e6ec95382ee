"""Brings ratings from people's records into a game, just before the chat is shown it.

A lobby gets the ratings of whoever has sat down, and a game that has just been won gets its verdicts. So
neither message needs a second edit. `statistics.count_game` later copies the verdicts back to the records.
"""

import game
from handlers.ports import Conflict, Services, Unavailable
from handlers.service import games, statistics
from handlers.storage.chats import group_of
from handlers.storage.records import readable_records
from handlers.storage.repository import ATTEMPTS, Damaged, NewerFormat, Stored
from handlers.table import events
from handlers.table.model import Table
from handlers.table.people import verdicts
from handlers.table.people.record import OWN


async def bring_in(services: Services, stored: Stored[Table]) -> Stored[Table]:
    """It reads nothing unless the outbox holds one of those two events, and so nothing at an ordinary tap."""
    for _ in range(ATTEMPTS):
        try:
            table = await _with_verdicts(services, await _with_ratings(services, stored.value))
        except (Damaged, NewerFormat):
            return stored  # The group's record cannot be read, which must not keep the game from the chat.
        if table is stored.value:
            return stored
        try:
            return await games.save(services, table, stored.version, stored.value)
        except Conflict:
            stored = await games.load(services, table.id)
    raise Unavailable("contention")


async def _with_ratings(services: Services, table: Table) -> Table:
    changed = {event.user for event in table.bookkeeping.outbox if isinstance(event, events.MemberChanged)}
    if table.stage != "lobby" or not changed:
        return table
    records = await readable_records(services, changed.intersection(table.members))
    group = await _rated_in(services, table) if any(one.ratings for one in records.values()) else OWN
    for seat, player in enumerate(table.players):
        if player.user in records and (ratings := records[player.user].ratings_in(group)) != player.ratings:
            table = table.with_player(seat, ratings=ratings)
    return table


async def _with_verdicts(services: Services, table: Table) -> Table:
    won = any(isinstance(event, events.Won) for event in table.bookkeeping.outbox)
    if not won or table.guided or any(seat.verdict for seat in table.seats):
        return table
    from game.ai.chances import opening_chance

    starters = {one.user: one for seat in table.seats if (one := seat.holders[0]).user is not None}
    records = {
        user: record
        for user, record in (await readable_records(services, starters)).items()
        if statistics.counts_for(table, starters[user], record, services.now())
    }
    chance = opening_chance(table.begun().options, game.Team.CREATURE)
    return verdicts.with_verdicts(table, records, await _rated_in(services, table), chance)


async def _rated_in(services: Services, table: Table) -> int:
    return OWN if table.room.private else (await group_of(services, table.room.chat)).key
