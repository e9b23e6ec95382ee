"""People's records: counting a game once, the leaderboard, waiting for a lobby, and forgetting."""

from functools import partial

from msgspec.structs import replace

import game
from handlers.ports import Services
from handlers.storage.chats import GROUPS, KEPT_UNUSED, Group
from handlers.storage.repository import Repository
from handlers.table.model import DAY, Person, Player, Table
from handlers.table.record import COUNTABLE, Record, Score

ROSTER_SIZE = 40
MOST_WAITING = 40


def _expires(record: Record, now: float) -> float:
    """What /forget leaves is needed only while an old game could still be counted."""
    return now + (KEPT_UNUSED if record.scores or record.chats else COUNTABLE + DAY)


RECORDS = Repository(Record, "user", "record", _expires)


async def count_game(services: Services, table: Table) -> None:
    """Safe to repeat. Leaving counts as not winning. A guided game is a lesson, and does not count."""
    if table.taught is not None:
        return
    chat = table.room.chat
    group = await GROUPS.get(services, chat) or Group(chat)
    creature_won = game.view(table.begun(), None).winner == "creature"
    computers = any(player.presence != "here" for player in table.players)

    def add(player: Player, result: Score, record: Record | None) -> Record | None:
        record = record or Record()
        counted = record.with_result(table.id, table.ended_at, result, services.now())
        return None if counted is record else replace(counted.known_in(chat), name=player.name)

    counted = []
    for user, player in table.people:
        if player.presence != "kicked":
            creature = table.players[0] is player
            result = Score(
                group.key, creature, computers, 1, int(creature == creature_won and player.presence != "left")
            )
            record = await RECORDS.update(services, user, partial(add, player, result))
            if record and table.id in dict(record.counted):
                counted.append(user)

    def enrol(there: Group | None) -> Group:
        there = there or group
        roster = (*(user for user in there.roster if user not in counted), *counted)
        return replace(there, roster=roster[-ROSTER_SIZE:])

    await GROUPS.update(services, chat, enrol)


async def of_group(services: Services, group: Group) -> list[Record]:
    return [record for user in group.roster if (record := await RECORDS.get(services, user))]


async def wait_for_lobby(services: Services, chat: int, person: Person) -> None:
    def add(group: Group | None) -> Group:
        group = group or Group(chat)
        others = (other for other in group.waiting if other.user != person.user)
        return replace(group, waiting=(*others, person)[-MOST_WAITING:])

    await RECORDS.update(services, person.user, lambda record: (record or Record()).known_in(chat))
    await GROUPS.update(services, chat, add)


async def forget(services: Services, user: int, asked_at: float) -> None:
    """The groups go first, while the record still says which they are."""
    record = await RECORDS.get(services, user) or Record()
    if record.forgotten_at >= asked_at:
        return

    def strike(group: Group | None) -> Group | None:
        return group and replace(
            group,
            roster=tuple(other for other in group.roster if other != user),
            waiting=tuple(other for other in group.waiting if other.user != user),
            calling=tuple(other for other in group.calling if other.user != user),
        )

    for chat in record.chats:
        group = await GROUPS.update(services, chat, strike)
        if group and group.moved_to:
            await GROUPS.update(services, group.moved_to, strike)
    await RECORDS.update(services, user, lambda _: Record(forgotten_at=asked_at))
