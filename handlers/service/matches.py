"""Links the tables of a match, so that a button on any of them acts on the latest."""

from contextlib import suppress

from msgspec.structs import replace

from handlers.ports import Services
from handlers.service import games
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import matches
from handlers.table.refusal import Refused


async def link(services: Services, opened: Table) -> None:
    """Tell the table that this one took its match from. Safe to repeat."""

    def edit(last: Table) -> Table:
        if last.match is None or matches.is_over(last) or last.match.next_table == opened.id:
            return last
        return replace(last, match=replace(last.match, next_table=opened.id))

    if opened.match and opened.lobby.rematch_of:
        with suppress(Refused):  # That table has expired since, or is damaged.
            await games.amend(services, await games.load(services, opened.lobby.rematch_of), edit)


async def latest(services: Services, stored: Stored[Table]) -> Stored[Table]:
    """The newest table of this one's match that can still be read. Without a match, the table itself."""
    with suppress(Refused):
        while (match := stored.value.match) and match.next_table:
            stored = await games.load(services, match.next_table)
    return stored
