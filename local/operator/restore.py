"""Writes a backup into a database, which may be empty, older than the backup, or in use by the bot."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from functools import partial

import msgspec

from handlers.delivery.record import DELIVERIES
from handlers.limits import LONGEST_DELAY
from handlers.ports import PERSON, Conflict, Item, Key, Unavailable
from handlers.service import games, matches, ratings, rooms, statistics
from handlers.storage.games import GAMES
from handlers.storage.records import RECORDS
from handlers.storage.repository import ATTEMPTS, Damaged, NewerFormat
from handlers.table import events
from handlers.table.people.record import COUNTABLE
from handlers.table.refusal import Refused
from local.operator import merge
from local.operator.database import Database, is_expired, services_of
from local.operator.kinds import name_of, readable

Items = Iterable[tuple[Key, Item]]


class Outcome(msgspec.Struct):
    """What an import did, in items."""

    added: int = 0
    replaced: int = 0
    same: int = 0
    """These were there already, with all that the backup has."""
    kept: int = 0
    """These were there already with other contents, which stay."""
    expired: int = 0
    running_games: int = 0


def erasures(items: Items) -> dict[str, float]:
    """By person, when they last sent /forget."""
    records = ((key, item) for key, item in items if key.sk == RECORDS.sk and not is_expired(item))
    return {
        name_of(key): record.forgotten_at
        for key, item in records
        if (record := readable(RECORDS, item)) and record.forgotten_at
    }


async def restore(
    read: Callable[[], Items], erased: dict[str, float], database: Database, *, overwrite: bool
) -> Outcome:
    """Safe to repeat. `read` gives the backup's items each time, and `erased` are its `erasures`."""
    outcome, restored, wakeups = Outcome(), set(), []
    erased_here = erasures(database.scan(RECORDS.sk))
    await _erase(database, _later(erased, erased_here))
    forgotten = _later(erased_here, erased)
    for key, item in _in_order(read, erased.keys()):
        if is_expired(item):
            outcome.expired += 1
            continue
        await _restore_item(database, key, merge.without(forgotten, key, item), overwrite, outcome)
        if key.sk == GAMES.sk and (table := readable(GAMES, item)):
            restored.add(table.id)
            outcome.running_games += table.live
            # A game that has just finished may still owe its chat the result.
            if table.live or table.ended_at > time.time() - LONGEST_DELAY:
                wakeups.append((table.id, table.bookkeeping.guard_at))
        elif key.sk == RECORDS.sk and (record := readable(RECORDS, item)) and record.outdated:
            wakeups.append((f"{PERSON}{name_of(key)}", 0))
    # The bot may be running, so someone may have sent /forget while their name was on its way in.
    await _erase(database, _later(erasures(database.scan(RECORDS.sk)), erased, erased_here))
    await _reconcile_games(database, restored)
    # Games are woken last, because a game that wakes without its room is not shown.
    for game_id, guard_at in wakeups:
        await _wake_again(database, game_id, guard_at)
    return outcome


def _later(these: dict[str, float], *others: dict[str, float]) -> set[str]:
    """The people who were erased later in `these` than in any of the `others`."""
    return {user for user, at in these.items() if all(at > other.get(user, 0) for other in others)}


def _in_order(read: Callable[[], Items], erased: Set[str]) -> Iterator[tuple[Key, Item]]:
    """Games go before the lists that name them, from which a running bot strikes a game that it cannot find.

    Marks of erasure go first too, or a second run would erase what their people have done since.
    """

    def is_first(key: Key) -> bool:
        return key.sk in (GAMES.sk, DELIVERIES.sk) or (key.sk == RECORDS.sk and name_of(key) in erased)

    yield from ((key, item) for key, item in read() if is_first(key))
    yield from ((key, item) for key, item in read() if not is_first(key))


async def _restore_item(database: Database, key: Key, item: Item, overwrite: bool, outcome: Outcome) -> None:
    def change(there: Item | None) -> Item:
        return merge.combined(key, item, there, overwrite=overwrite) if there else item

    before, after = await _update(database, key, change)
    if before is None:
        outcome.added += 1
    elif not _alike(after, merge.combined(key, item, after, overwrite=True)):
        outcome.kept += 1
    elif _alike(before, after):
        outcome.same += 1
    else:
        outcome.replaced += 1


async def _erase(database: Database, users: set[str]) -> None:
    """Take these people out of everything in the database but their own records."""

    def change(key: Key, scanned: Item, there: Item | None) -> Item:
        return merge.without(users, key, there or scanned)

    items = database.scan() if users else ()
    for key, item in [(key, item) for key, item in items if merge.without(users, key, item) != item]:
        await _update(database, key, partial(change, key, item))


async def _update(
    database: Database, key: Key, change: Callable[[Item | None], Item]
) -> tuple[Item | None, Item]:
    """Returns the item as it was, unless it was missing or expired, and as it is now."""
    for _ in range(ATTEMPTS):
        there = await database.get(key)
        before = None if there is None or is_expired(there) else there
        after = change(before)
        # The version only ever rises, so that a write which the running bot has under way conflicts.
        over = there.version if there else 0
        with suppress(Conflict):
            if before is None or not _alike(before, after):
                await database.put_over(key, after._replace(version=max(after.version, over + 1)), over)
            return before, after
    raise Unavailable("contention")


def _alike(one: Item, other: Item) -> bool:
    return one._replace(version=other.version) == other


async def _reconcile_games(database: Database, restored: set[str]) -> None:
    """A game that only the database had may now share a room, or be missing from its match or the results.

    The backup's own results may lack a game that ended while a table was being exported.
    """
    services, shared, following, finished = services_of(database), set(), [], []
    for _, item in database.scan(GAMES.sk):
        if is_expired(item) or not (table := readable(GAMES, item)):
            continue
        if table.live and table.id not in restored:
            shared.add(table.room)
        # A lobby that was never shown may have lost its room to another. If not, its outbox will link it.
        was_shown = not any(isinstance(event, events.Opened) for event in table.bookkeeping.outbox)
        if table.match and was_shown and table.id not in restored and table.lobby.rematch_of in restored:
            following.append(table)
        if table.stage == "over" and table.ended_at > time.time() - COUNTABLE:
            finished.append(table.id)
    for room in shared:
        with suppress(Damaged, NewerFormat):
            await rooms.give_letters(services, room)
    for table in following:
        with suppress(NewerFormat):
            await matches.tell_last_table(services, table)
    for game_id in finished:
        with suppress(Damaged, NewerFormat, Refused):
            stored = await games.load(services, game_id)
            if game_id not in restored or await statistics.is_uncounted(services, stored.value):
                await statistics.count_game(services, (await ratings.bring_in(services, stored)).value)


async def _wake_again(database: Database, game_id: str, guard_at: float) -> None:
    """Wake the game now, and send the wake-ups that its items count on, which stayed in the old queue."""
    promised = [guard_at]
    if delivery := readable(DELIVERIES, await database.get(DELIVERIES.key(game_id))):
        promised.append(delivery.wake_ups.due)
    for delay in {0, *(max(0, min(math.ceil(at - time.time()), LONGEST_DELAY)) for at in promised)}:
        await database.wake(game_id, delay)
