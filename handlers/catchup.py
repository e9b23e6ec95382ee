"""What follows every tap, command and wake-up: the game moves on by itself, and the chat follows it."""

from collections.abc import Iterable
from contextlib import suppress

from handlers.delivery import credits, damaged, notices, outages
from handlers.delivery.record import Delivery, Refresh
from handlers.delivery.snapshot import Snapshot
from handlers.delivery.sync import Sync
from handlers.logs import count, log_bug, logger
from handlers.ports import PERSON, Conflict, Services, Unavailable
from handlers.service import games, outbox, ratings, rooms, statistics
from handlers.storage.repository import ATTEMPTS, NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused


async def catch_up(
    services: Services,
    stored: Stored[Table],
    began: float,
    refreshes: Iterable[Refresh] = (),
    *,
    woken: bool = False,
    known: Snapshot | None = None,
    tapper: int = 0,
) -> None:
    """Let the computer and the clock act, and update the chat, until nothing more is due.

    The invocation started at `began`, and was `woken` if it came from the queue. `refreshes` are messages
    that someone asked for, `known` is what has been read already, and the `tapper`'s panel is sent first.
    """
    game_id = stored.value.id
    sync = Sync(services, game_id, began, list(refreshes), woken, known)
    games.log_table(stored.value)
    for _ in range(ATTEMPTS):
        try:
            delivery = await sync.read(stored.value)
            if woken and not delivery.version and await rooms.lost_its_room(services, stored.value):
                return
            if delivery.version > stored.version:
                stored = await games.load(services, game_id)
            stored = await _advance(services, stored, delivery, woken)
            stored = await ratings.bring_in(services, stored)
            if not await sync.plan(stored):
                return
            async with sync.lease():
                moved_to = await sync.send(tapper)
                await outbox.empty(services, stored, notices.untold(stored.value, delivery))
            if moved_to:
                await rooms.move(services, stored.value, moved_to)
                sync.known = None
            # Whoever saved a move while we held the lease has left its delivery to us.
            latest = await games.load(services, game_id)
            stored = stored if latest.version == stored.version else latest
        except Conflict:
            sync.known = None
    await sync.wake_in(1)


async def _advance(
    services: Services, stored: Stored[Table], delivery: Delivery, woken: bool
) -> Stored[Table]:
    """Let the computer and the clock act. Time in which players could not see or be heard does not count."""
    table, now = stored.value, services.now()
    if delivery.version != stored.version:
        credits.open_new(delivery, table)
    # A lobby is kept only from its own wake-up. A /new may replace it at once.
    if (woken or table.state) and (outage := await outages.check(services, delivery, table, now)):
        logger.warning("clocks stopped for an outage", seconds=round(outage.ended - outage.began))
        stored = await games.amend(services, stored, lambda t: outages.give_back(t, outage, delivery))
    extra = credits.extra_time(delivery, table, now)
    stored = await games.advance(services, stored, now, extra, delivery.unreachable_since(table))
    games.log_table(stored.value)
    return stored


async def wake(services: Services, game_id: str) -> bool:
    """Handle a wake-up. Returns False if the queue should deliver it again."""
    began = services.now()
    try:
        if game_id.startswith(PERSON):
            await statistics.update_groups(services, int(game_id.removeprefix(PERSON)))
        else:
            await catch_up(services, await games.load(services, game_id), began, woken=True)
    except (Refused, NewerFormat) as error:
        logger.info("wake-up dropped", game_id=game_id, why=type(error).__name__)
        if isinstance(error, Refused) and error.why is Denial.DAMAGED:
            with suppress(Unavailable):
                await damaged.announce(services, game_id)
    except Unavailable as fault:
        logger.warning("wake-up failed", game_id=game_id, fault=str(fault))
        count("Faults")
        return False
    except Exception as error:
        log_bug(error, game_id=game_id)
        return False
    return True
