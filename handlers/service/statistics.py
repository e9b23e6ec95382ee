"""Counts a finished game in its players' records."""

from functools import partial

from msgspec.structs import replace

import game
from handlers.ports import Services
from handlers.storage.chats import GROUPS, Group
from handlers.storage.records import RECORDS
from handlers.table.model import Player, Table
from handlers.table.record import Record, Score

ROSTER_SIZE = 40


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
