"""Links the tables of a match, so that a button on any of them acts on the latest."""

from contextlib import suppress

from msgspec.structs import replace

from handlers.ports import Services
from handlers.service import games
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import matches
from handlers.table.refusal import Refused


async def link(services: Services, opened: Stored[Table]) -> Stored[Table]:
    """Tell the table that this one took its match from, and give this one back. Safe to repeat.

    The host may be ending the match there just now, and whoever writes to that table first prevails.
    If it was the host, this lobby closes, or goes on as an ordinary one if the match had no podium.
    """
    if (last := await tell_last_table(services, opened.value)) is None:
        return opened
    return await games.amend(services, opened, lambda lobby: matches.called_off(lobby, last, services.now()))


async def tell_last_table(services: Services, table: Table) -> Table | None:
    """Write this table's id into the one before it in its match, and return that one, if there is one."""

    def edit(last: Table) -> Table:
        if last.match is None or matches.is_over(last) or last.match.next_table == table.id:
            return last
        return replace(last, match=replace(last.match, next_table=table.id))

    if table.match and table.lobby.rematch_of:
        with suppress(Refused):  # That table has expired since, or is damaged.
            return (
                await games.amend(services, await games.load(services, table.lobby.rematch_of), edit)
            ).value
    return None


async def latest(services: Services, stored: Stored[Table]) -> Stored[Table]:
    """The newest table of this one's match that can still be read. Without a match, the table itself."""
    with suppress(Refused):
        while (match := stored.value.match) and match.next_table:
            stored = await games.load(services, match.next_table)
    return stored
