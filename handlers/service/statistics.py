"""People's records and their groups' leaderboards: counting a game, renaming, and forgetting."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

import game
from handlers.limits import GUARD_DELAY
from handlers.ports import PERSON, Services
from handlers.service import waiting
from handlers.storage import accounts
from handlers.storage.chats import GROUPS, Group, group_of
from handlers.storage.records import CLUBS, RECORDS, readable_records
from handlers.storage.repository import ATTEMPTS, Damaged
from handlers.table.model import Table
from handlers.table.people.club import Club, PastGame, month_of
from handlers.table.people.names import display_name
from handlers.table.people.record import OWN, Record, Score
from handlers.table.seat import Person, Player

GROUPS_AT_ONCE = 20
"""How many of a person's groups one invocation updates, side by side. Wake-ups do the rest."""


def counts_for(table: Table, player: Player, record: Record, now: float) -> bool:
    """Whether a finished game has yet to go into the record of one of its people, and will."""
    # Someone who asked to be forgotten comes back by playing, and not by a seat that was kept for them.
    stays_forgotten = not player.stayed and record.was_erased_at(table.ended_at)
    if table.guided or player.excused or stays_forgotten:
        return False
    return record.takes(table.id, table.ended_at, now)


async def is_uncounted(services: Services, table: Table) -> bool:
    """Whether a finished game is missing from the record of someone for whom it counts."""
    people = table.everyone
    records = await readable_records(services, people)
    return any(counts_for(table, people[user], record, services.now()) for user, record in records.items())


async def count_game(services: Services, table: Table) -> None:
    """Safe to repeat. Only those who stayed can win. A guided game is a lesson, and does not count.

    Ratings move by the verdicts that `ratings.bring_in` has saved with the game.
    """
    if table.guided:
        return
    chat, view = table.room.chat, game.view(table.begun(), None)
    group = await group_of(services, chat)
    creature_won = view.winner == "creature"
    month = month_of(table.ended_at, table.settings.zone)
    computers = any(seat.holders[0].user is None for seat in table.seats)

    def add(seat: int, player: Player, record: Record) -> Record:
        if not counts_for(table, player, record, services.now()):
            return record
        creature = seat == game.CREATURE
        won = creature == creature_won and player.stayed
        result = Score(group.key, creature, computers, 1, int(won), month)
        if (verdict := table.seats[seat].verdict) and player.user == table.seats[seat].holders[0].user:
            record = record.with_verdict(verdict, OWN if table.room.private else group.key, creature=creature)
            result = replace(result, points=verdict.here.points)
        counted = record.with_result(table.id, table.ended_at, result, services.now())
        return replace(counted.known_in(chat), name=record.name or player.name)

    records = {}
    holders = [(number, player) for number, seat in enumerate(table.seats) for player in seat.holders]
    for seat, player in holders:
        if player.user is not None and not player.excused:
            # One person's damaged record must not cost the others what the ending has promised them.
            with suppress(Damaged):
                records[player.user] = await RECORDS.edit(services, player.user, partial(add, seat, player))
    if table.room.private:
        return
    past = PastGame(table.id, int(table.ended_at), creature_won, len(table.players), view.round)

    def enter(club: Club) -> Club:
        for user, record in records.items():
            club = club.with_record(user, record, group.key, services.now())
        return club.with_game(past)

    for _ in range(ATTEMPTS):
        await CLUBS.edit(services, group.key, enter)
        # A /forget, a new name or another game may have reached the club first, and been written over.
        copied, records = records, await readable_records(services, records)
        if records == copied:
            return


async def rename(services: Services, person: Person) -> None:
    """Give a person their present name wherever it is kept between games."""
    name = display_name(person.name)

    def renamed(old: Record) -> Record:
        return replace(old, name=name, outdated=old.groups) if old.chats and old.name != name else old

    if (await RECORDS.edit(services, person.user, renamed)).outdated:
        await update_groups(services, person.user)


async def forget(services: Services, user: int, asked_at: float) -> None:
    """Erase a person's statistics and language. A second copy of the request erases nothing newer."""

    def erased(old: Record) -> Record:
        if old.forgotten_at >= asked_at:
            return old
        return Record(forgotten_at=max(asked_at, services.now()), outdated=old.groups)

    record = await RECORDS.get_or_new(services, user)
    if record.forgotten_at < asked_at:
        if record.groups:
            # Telegram soon gives up on a tap, so a wake-up covers a crash.
            await services.queue.wake(f"{PERSON}{user}", GUARD_DELAY)
        await accounts.erase(services, user)
        await RECORDS.edit(services, user, erased)
    await update_groups(services, user)


async def update_groups(services: Services, user: int) -> None:
    """Copy a person's record to some of its outdated groups, and queue a wake-up if more are left."""
    record = await RECORDS.get_or_new(services, user)
    if not record.outdated:
        return
    batch = record.outdated[:GROUPS_AT_ONCE]
    await asyncio.gather(*(_copy_to_group(services, user, record, chat) for chat in batch))

    def strike(latest: Record | None) -> Record | None:
        if latest is None:
            return None
        left = tuple(chat for chat in latest.outdated if chat not in batch)
        # If the record has changed meanwhile, these groups may have been given the older one last.
        unchanged = replace(latest, outdated=()) == replace(record, outdated=())
        return replace(latest, outdated=left if unchanged else (*left, *batch))

    latest = await RECORDS.update(services, user, strike)
    if latest and latest.outdated:
        await services.queue.wake(f"{PERSON}{user}", 0)


async def _copy_to_group(services: Services, user: int, record: Record, chat: int) -> None:
    def rename_in_list(group: Group | None) -> Group | None:
        return group and replace(
            group, waiting=tuple(replace(p, name=record.name) if p.user == user else p for p in group.waiting)
        )

    # One group's damaged item must not keep the others waiting.
    with suppress(Damaged):
        await CLUBS.update(
            services, chat, lambda club: club and club.with_record(user, record, chat, services.now())
        )
    with suppress(Damaged):
        present = (await group_of(services, chat)).moved_to or chat
        if {chat, present} & set(record.chats):
            await GROUPS.update(services, present, rename_in_list)
        else:
            await waiting.forget(services, present, user)
