"""Finds the game that a request is about, and with it the language to answer in."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from handlers.chat.incoming.request import Request, game_shown
from handlers.chat.respond import update_chat
from handlers.service import games, rooms, statistics
from handlers.storage import accounts, chats
from handlers.storage.repository import NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person
from handlers.table.settings import Settings


class WhichTable(Exception):
    """A command could mean any of these tables."""

    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables


def attach(request: Request, table: Table) -> None:
    """Note that the request is about this table."""
    request.table, request.language = table, table.settings.language
    games.log_table(table)


async def load_game(request: Request, game_id: str) -> Stored[Table]:
    """The game that a button names. Any tap on it gives an absent player their seat back."""
    stored = await _note_sender(request, await games.load(request.services, game_id), tapped=True)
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


async def room_games(request: Request) -> rooms.RoomGames:
    """The games in the room that a command came from. A finished one gets whatever it is still owed."""
    services, room, message = request.services, request.room, request.message
    here = await rooms.games_in(services, room)
    if not (here.live or room.private or room.topic) and message and not message.chat.is_forum:
        # Telegram does not say when topics are switched off. Their games carry on in the main chat.
        for stored in await rooms.games_in_topics(services, room.chat):
            here.found.append(await rooms.move_game(services, stored, room.chat))
            await update_chat(request, here.found[-1])
    for stored in here.found:
        if not stored.value.live:
            await update_chat(request, stored)
    return here


async def live_game(request: Request, fits: Callable[[Table], bool] | None = None) -> Stored[Table]:
    """The table that a command is for: the one that it replies to, or else the only one that `fits`.

    By default a table fits if the sender sits at it. If that settles nothing, this raises `WhichTable`.
    """
    here = await room_games(request)
    if not here.live:
        await _group_settings(request)
        raise Refused(Denial.DAMAGED if here.damaged else Denial.NO_GAME)
    attach(request, here.live[0].value)
    stored = await _note_sender(request, _pick(request, here.live, fits), tapped=False)
    attach(request, stored.value)
    return stored


def _pick(request: Request, live: list[Stored[Table]], fits: Callable[[Table], bool] | None) -> Stored[Table]:
    replied = request.message.reply_to_message if request.message and not request.tap else None
    if named := request.chosen_game or (replied and game_shown(replied.reply_markup)):
        if stored := next((stored for stored in live if stored.value.id == named), None):
            return stored
        raise Refused(Denial.OVER)
    fitting = [
        stored
        for stored in live
        if (fits or (lambda table: table.has_player(request.sender.id)))(stored.value)
    ]
    # A past round has no buttons, so a reply to one could be meant for any of the tables.
    unclear = replied and replied.sender and replied.sender.is_bot
    if len(live) == 1 or (len(fitting) == 1 and not unclear):
        return (fitting or live)[0]
    raise WhichTable([stored.value for stored in live])


async def room_settings(request: Request) -> Settings:
    """The settings of the sender's table here, or else the group's. The request takes their language."""
    with suppress(NewerFormat):
        if live := (await room_games(request)).live:
            stored = max(live, key=lambda stored: stored.value.has_player(request.sender.id))
            attach(request, (await _note_sender(request, stored, tapped=False)).value)
            return stored.value.settings
    return await _group_settings(request)


async def group_of(request: Request) -> chats.Group:
    return await chats.GROUPS.get(request.services, request.room.chat) or chats.Group(request.room.chat)


async def starting_settings(request: Request) -> Settings:
    """What a new game in this chat starts with."""
    first = Settings(language=request.language, clock=0 if request.room.private else Settings().clock)
    return (await group_of(request)).settings or first


async def _group_settings(request: Request) -> Settings:
    settings = await starting_settings(request)
    request.language = settings.language
    return settings


async def _note_sender(request: Request, stored: Stored[Table], *, tapped: bool) -> Stored[Table]:
    """Take a player's name from their latest update. Nothing is written unless something changed."""
    person = Person(request.sender.id, request.sender.first_name)
    if seats.rename(stored.value, person) is not stored.value:
        await statistics.rename(request.services, person)

    def edit(table: Table) -> Table:
        table, seat = seats.rename(table, person), table.seat_of(person.user)
        if tapped and table.live and seat is not None and table.players[seat].presence == "away":
            return replace(seats.come_back(table, person.user, request.now()), touched_at=request.now())
        return table

    return await games.amend(request.services, stored, edit)
