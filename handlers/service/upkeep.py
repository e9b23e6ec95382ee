"""What happens to a game with nobody tapping: computer moves, deadlines, and updates to other records."""

from functools import partial
from typing import Protocol

from msgspec.structs import asdict, replace

from handlers.logs import log_bug
from handlers.ports import Services
from handlers.service import games, statistics, waiting
from handlers.storage import accounts, chats
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.turns import play, unattended


class FollowUps(Protocol):
    """Which follow-ups of a game are done. The caller stores this, apart from the game."""

    remembered: Settings | None
    """The table's settings, as they were last passed on to the group's record."""
    called: bool
    """The /nextgame list has been read for this lobby."""
    calling: tuple[Person, ...]
    """The people on that list who have not been told yet."""
    fulfilled: bool
    """The game has begun, and the /nextgame requests that it met are off the list."""
    counted: bool
    """The result is in the statistics."""
    listed: tuple[int, ...]
    """The people whose /games shows this game."""


class Reach(Protocol):
    """Whether the players can be shown the game, and when that last became impossible."""

    halted: bool
    halted_at: float


async def advance(
    services: Services, stored: Stored[Table], holds: unattended.Credits, reach: Reach
) -> Stored[Table]:
    """Save the computer's moves and the deadlines that have passed. A game that nobody can see is paused."""

    def edit(table: Table) -> Table:
        if table.stage == "playing" and reach.halted:
            return table if table.pause else play.pause(table, "unreachable", reach.halted_at)
        if table.pause and table.pause.reason == "unreachable":
            table = play.resume(table, services.now())
        return unattended.advance(table, services.now(), holds, partial(log_bug, game_id=table.id))

    return await games.amend(services, stored, edit)


async def lost_its_room(services: Services, table: Table) -> bool:
    """Whether another /new claimed this room first."""
    pointer = await chats.POINTERS.get(services, chats.room_name(table.room))
    return pointer is None or table.id not in pointer.games


def has_follow_ups(table: Table, done: FollowUps) -> bool:
    uncounted = table.stage == "over" and not done.counted
    unfulfilled = table.state is not None and not done.fulfilled
    unlisted = set(done.listed) != set(table.members)
    return unlisted or uncounted or unfulfilled or not done.called or done.remembered != table.settings


async def follow_up(services: Services, table: Table, done: FollowUps) -> None:
    """Update the group's and the players' records, and note it in `done`. Each step is safe to repeat."""
    if done.remembered != table.settings:
        if table.taught is None:
            await chats.edit_group(
                services, table.room.chat, partial(_remember, done.remembered, table.settings)
            )
        done.remembered = table.settings
    if not done.called:
        if table.stage == "lobby":
            done.calling = await waiting.call(services, table)
        done.called = True
    if table.state is not None and not done.fulfilled:
        await waiting.fulfil(services, table, done.calling)
        done.calling, done.fulfilled = (), True
    await _update_accounts(services, table, done)
    if table.stage == "over" and not done.counted:
        await statistics.count_game(services, table)
        done.counted = True


def _remember(before: Settings | None, after: Settings, group: chats.Group) -> chats.Group:
    """The group takes over what people changed at a table, and not what a rematch merely brought along."""
    if group.settings is None:
        return replace(group, settings=after)
    changes = {
        name: value for name, value in asdict(after).items() if value != getattr(before or after, name)
    }
    return replace(group, settings=replace(group.settings, **changes))


async def _update_accounts(services: Services, table: Table, done: FollowUps) -> None:
    """Keep each person's /games in step with the seats, and give a newcomer the language that they chose."""
    for user in set(done.listed) - set(table.members):
        await accounts.drop_game(services, user, table.id)
    for user in set(table.members) - set(done.listed):
        language = (await accounts.add_game(services, user, table.id)).language
        if language and readers.choose(table, user, language) is not table:
            choose = partial(readers.choose, user=user, language=language)
            await games.amend(services, await games.load(services, table.id), choose)
    done.listed = table.members
