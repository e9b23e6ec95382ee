"""Load a game, apply a change and save it: one conditional write, behind a wake-up that covers a crash."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from handlers.limits import FUNCTION_TIMEOUT, GUARD_DELAY
from handlers.logs import count, log_bug, logger
from handlers.ports import Conflict, Services, Unavailable
from handlers.storage.games import GAMES
from handlers.storage.repository import ATTEMPTS, Damaged, Stored
from handlers.table import events, receipts
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.turns import play, unattended

R = TypeVar("R")


async def load(services: Services, game_id: str) -> Stored[Table]:
    try:
        stored = await GAMES.read(services, game_id)
    except Damaged as error:
        log_bug(error, game_id=game_id)
        raise Refused(Denial.DAMAGED) from None
    if stored.value is None:
        raise Refused(Denial.GONE)
    return Stored(stored.value, stored.version)


async def save(services: Services, table: Table, over: int, before: Table | None = None) -> Stored[Table]:
    """Write the table over version `over`, with the events that lie between it and `before`."""
    now = services.now()
    table = table.with_bookkeeping(outbox=(*table.bookkeeping.outbox, *_events(before, table, over + 1)))
    if table.bookkeeping.guard_at <= now + FUNCTION_TIMEOUT:
        # Sent first, it is at worst needless. Sent afterwards, it would be lost with a dying function.
        await services.queue.wake(table.id, GUARD_DELAY)
        table = table.with_bookkeeping(guard_at=now + GUARD_DELAY)
    return await GAMES.write(services, table.id, table, over)


async def change(
    services: Services, stored: Stored[Table], edit: Callable[[Table], tuple[Table, R]], receipt: int = 0
) -> tuple[Stored[Table], R | None]:
    """Apply `edit` and save, starting over on a conflict. An edit that returns its argument saves nothing.

    A person's update has a `receipt`. If the game holds it already, the result is None.
    """
    for _ in range(ATTEMPTS):
        before = stored.value
        if receipt and receipts.holds(before.bookkeeping.receipts, receipt):
            return stored, None
        table, result = edit(before)
        if table is before:
            return stored, result
        if receipt:
            now = services.now()
            held = receipts.added(table.bookkeeping.receipts, receipt, now)
            table = replace(table, touched_at=now).with_bookkeeping(receipts=held)
        try:
            stored = await save(services, table, stored.version, before)
        except Conflict:
            stored = await load(services, table.id)
            continue
        if table.stage != before.stage and table.stage in ("playing", "over"):
            count("GamesBegun" if table.live else "GamesFinished")
        return stored, result
    raise Unavailable("contention")


async def amend(
    services: Services, stored: Stored[Table], edit: Callable[[Table], Table], receipt: int = 0
) -> Stored[Table]:
    return (await change(services, stored, lambda table: (edit(table), None), receipt))[0]


async def advance(
    services: Services,
    stored: Stored[Table],
    now: float,
    credits: unattended.Credits,
    unreachable_since: float,
) -> Stored[Table]:
    """Save the computer's moves and the deadlines that have passed. A game that nobody can see is paused."""

    def edit(table: Table) -> Table:
        if table.stage == "playing" and unreachable_since:
            return table if table.pause else play.pause(table, "unreachable", unreachable_since)
        if table.pause and table.pause.reason == "unreachable":
            table = play.resume(table, now)
        return unattended.advance(table, now, credits, partial(log_bug, game_id=table.id))

    return await amend(services, stored, edit)


def _events(before: Table | None, after: Table, version: int) -> Iterator[events.Event]:
    if before is None:
        yield events.Opened(version)
    elif before.settings != after.settings:
        yield events.SettingsChanged(version, before.settings, after.settings)
    for user in sorted(set(before.members if before else ()) ^ set(after.members)):
        yield events.MemberChanged(version, user)
    stage = before.stage if before else "lobby"
    if stage == "lobby" != after.stage:
        yield events.LobbyClosed(version)
    if stage != after.stage == "over":
        yield events.Won(version)


def log_table(table: Table) -> None:
    """Put the game, its chat and its round on every line that this task logs from now on."""
    in_round = table.state.round if table.state else 0
    logger.thread_safe_append_keys(game_id=table.id, chat=table.room.chat, round=in_round)
