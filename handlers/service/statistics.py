"""People's records and their groups' leaderboards: counting a game, renaming, and forgetting."""

from functools import partial

from msgspec.structs import replace

import game
from handlers.ports import Services
from handlers.service import waiting
from handlers.storage import accounts
from handlers.storage.chats import GROUPS, Group
from handlers.storage.records import CLUBS, RECORDS
from handlers.table.model import Table
from handlers.table.people.club import Club, PastGame, month_of
from handlers.table.people.names import display_name
from handlers.table.people.record import Record, Score
from handlers.table.seat import Person, Player


async def count_game(services: Services, table: Table) -> None:
    """Safe to repeat. Only those who stayed can win. A guided game is a lesson, and does not count."""
    if table.taught is not None:
        return
    chat, view = table.room.chat, game.view(table.begun(), None)
    group = await GROUPS.get(services, chat) or Group(chat)
    creature_won = view.winner == "creature"
    month = month_of(table.ended_at, table.settings.zone)
    computers = any(seat.holders[0].user is None for seat in table.seats)

    def add(seat: int, player: Player, record: Record | None) -> Record | None:
        creature, record = seat == game.CREATURE, record or Record()
        won = creature == creature_won and player.stayed
        result = Score(group.key, creature, computers, 1, int(won), month)
        counted = record.with_result(table.id, table.ended_at, result, services.now())
        return None if counted is record else replace(counted.known_in(chat), name=record.name or player.name)

    records = {}
    holders = [(number, player) for number, seat in enumerate(table.seats) for player in seat.holders]
    for seat, player in holders:
        if player.user is not None and player.presence != "kicked":
            records[player.user] = await RECORDS.update(services, player.user, partial(add, seat, player))
    if table.room.private:
        return
    past = PastGame(table.id, int(table.ended_at), creature_won, len(table.players), view.round)

    def enter(club: Club | None) -> Club:
        club = (club or Club()).with_game(past)
        for user, record in records.items():
            club = club.with_record(user, record or Record(), group.key, services.now())
        return club

    await CLUBS.update(services, group.key, enter)


async def club_of(services: Services, group: Group) -> Club:
    return await CLUBS.get(services, group.key) or Club()


async def rename(services: Services, person: Person) -> None:
    """Give a person their present name wherever it is kept between games."""
    record, name = await RECORDS.get(services, person.user), display_name(person.name)
    if record is None or not record.chats or record.name == name:
        return

    def in_list(group: Group | None) -> Group | None:
        return group and replace(
            group, waiting=tuple(replace(p, name=name) if p.user == person.user else p for p in group.waiting)
        )

    for chat in record.chats:
        await GROUPS.update(services, chat, in_list)
    await _copy_to_clubs(services, person.user, record, replace(record, name=name))
    await RECORDS.update(
        services, person.user, lambda old: replace(old, name=name) if old and old.chats else None
    )


async def forget(services: Services, user: int, asked_at: float) -> None:
    """Erase a person's statistics. Their record lists their groups, so it is erased last."""
    record = await RECORDS.get(services, user) or Record()
    if record.forgotten_at >= asked_at:
        return

    for first_id in record.chats:
        group = await GROUPS.get(services, first_id)
        await waiting.remove(services, (group and group.moved_to) or first_id, user)
    await _copy_to_clubs(services, user, record, Record())
    await accounts.erase(services, user)
    await RECORDS.update(services, user, lambda _: Record(forgotten_at=max(asked_at, services.now())))


async def _copy_to_clubs(services: Services, user: int, old: Record, new: Record) -> None:
    def copy(key: int, club: Club | None) -> Club | None:
        return club and club.with_record(user, new, key, services.now())

    for key in {score.group for score in old.scores}:
        await CLUBS.update(services, key, partial(copy, key))
