"""Finds the game that a request is about, and with it the language to answer in."""

from contextlib import suppress

from handlers.catchup import log_table
from handlers.chat.request import Request
from handlers.service import games, rooms
from handlers.storage import accounts, chats
from handlers.storage.repository import NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings


def attach(request: Request, table: Table) -> None:
    """Note that the request is about this table."""
    request.table, request.language = table, table.settings.language
    log_table(table)


async def load_game(request: Request, game_id: str) -> Stored[Table]:
    stored = await games.load(request.services, game_id)
    attach(request, stored.value)
    # A live game knows its players' languages, so their taps cost no further read.
    if not stored.value.live or stored.value.seat_of(request.sender.id) is None:
        await look_up_language(request)
    return stored


async def look_up_language(request: Request) -> None:
    """Read the language that the sender has chosen, if any."""
    request.chosen_language = (await accounts.of(request.services, request.sender.id)).language
    if request.table is None:
        request.language = request.chosen_language or request.language


async def live_game(request: Request) -> Stored[Table]:
    """The lobby or running game in the room that a command came from."""
    stored = await rooms.current_game(request.services, request.room)
    if stored is not None:
        attach(request, stored.value)
    if stored is None or not stored.value.live:
        raise Refused(Denial.NO_GAME)
    return stored


async def room_settings(request: Request) -> Settings:
    """The settings of the room's latest game, or else its group's. The request takes their language."""
    with suppress(NewerFormat, Refused):
        if stored := await rooms.current_game(request.services, request.room):
            attach(request, stored.value)
            return stored.value.settings
    group = await chats.GROUPS.get(request.services, request.room.chat)
    settings = (group and group.settings) or Settings(language=request.language)
    request.language = settings.language
    return settings
