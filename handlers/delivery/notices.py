"""The messages beside the board that hold only for a while, and are removed once they no longer do. No I/O.

| Kind | Number | Stands while |
|---|---|---|
| `call` | Which `MENTIONS` people of `lobby.calling` | The lobby is open |
| `pause` | When it began | The host's pause lasts |
| `request` | The latecomer | They wait for the host's answer |
| `question` | Whose command it replies to | The game is on, until they get another question |
"""

import math

from handlers.delivery.record import MENTIONS, Delivery, NoticeKey, Shown
from handlers.messages import Screen
from handlers.screens.lobby import asks, replies
from handlers.table import quiet
from handlers.table.model import Table
from handlers.table.people import latecomers
from handlers.table.seat import Person
from handlers.table.summary import summary_of
from handlers.table.viewing import scene_for


def arrange(delivery: Delivery, table: Table, now: float) -> None:
    calls = math.ceil(len(table.lobby.calling) / MENTIONS)
    true: list[NoticeKey] = [("call", number) for number in range(calls)]
    if table.live:
        true += [("pause", int(table.pause.since))] if table.pause and table.paused_by_host else []
        true += [("request", person.user) for person in table.asking if latecomers.free_seats(table)]
        true += [key for key in delivery.notices if key[0] == "question"]
    for key in delivery.notices.keys() - true:
        delivery.discard(delivery.notices.pop(key))
    for key in true:
        if key not in delivery.notices or (delivery.notices[key].hushed and not _is_quiet(table, now)):
            post_anew(delivery, table, key, now)


def post_anew(delivery: Delivery, table: Table, key: NoticeKey, now: float) -> None:
    new = Shown(table.room.chat, asked_at=now, hushed=key[0] == "request" and _is_quiet(table, now))
    delivery.notices[key] = delivery.renew(delivery.notices.get(key), new)


def screen_of(key: NoticeKey, shown: Shown, table: Table) -> Screen | None:
    """None for a notice that needs no change."""
    kind, number = key
    if kind == "call" and table.stage == "lobby" and not shown.message:
        return replies.call(summary_of(table), table.lobby.calling[number * MENTIONS :][:MENTIONS])
    if kind == "pause" and table.pause:
        return asks.paused(summary_of(table), table.pause.expires)
    if kind == "request":
        person = next(person for person in table.asking if person.user == number)
        screen = asks.may_they_join(scene_for(table, None), person, latecomers.free_seats(table))
        return asks.without_mentions(screen) if shown.hushed else screen
    return None


def due_times(delivery: Delivery, table: Table, now: float) -> list[float]:
    return [quiet.next_loud(table.settings, now) for shown in delivery.notices.values() if shown.hushed]


def untold(table: Table, delivery: Delivery) -> tuple[Person, ...]:
    """The people who asked to hear of this lobby, and have not been called."""
    sent = {number for (kind, number), shown in delivery.notices.items() if kind == "call" and shown.message}
    return tuple(person for n, person in enumerate(table.lobby.calling) if n // MENTIONS not in sent)


def _is_quiet(table: Table, now: float) -> bool:
    return quiet.next_loud(table.settings, now) > now
