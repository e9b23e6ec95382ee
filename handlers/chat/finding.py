"""Completes a context with the table that it is about, and with the language to answer in."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from handlers.chat.incoming import arguments
from handlers.chat.incoming.context import Context, taps_on
from handlers.chat.respond import update_chat
from handlers.service import games, matches, rooms, statistics
from handlers.storage import chats
from handlers.storage.accounts import ACCOUNTS
from handlers.storage.repository import NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person
from handlers.table.settings import Settings, usual

Clue = Callable[[Context, Table], bool]
"""Whether a command could be meant for this table."""


def seated(context: Context, table: Table) -> bool:
    return table.has_player(context.sender.id)


def has_named_player(context: Context, table: Table) -> bool:
    """A command with this clue takes a player's name."""
    return any(user in context.named for user, _ in table.people)


def denial_of(error: Refused | NewerFormat) -> Denial:
    return error.why if isinstance(error, Refused) else Denial.NEWER_FORMAT


async def at_game(context: Context, game_id: str) -> Context:
    """For the game that a button or a link names. Any tap on it gives an absent player their seat back."""
    try:
        context = await _at(context, await games.load(context.services, game_id), tapped=True)
    except (Refused, NewerFormat) as error:
        context = dataclasses.replace(context, found=denial_of(error))
    table = context.table
    # A live game knows its players' languages, so their taps cost no further read.
    is_player = table and table.live and table.seat_of(context.sender.id) is not None
    return context if is_player else await _with_chosen_language(context)


async def at_latest_of_match(context: Context) -> Context:
    """A match's buttons stay in the chat after it has moved on to another table."""
    return context.at(await matches.latest(context.services, context.stored))


async def in_room(context: Context, clues: tuple[Clue, ...] = ()) -> Context:
    """For the table that the `clues` point to. Without any, that is the sender's, or else the oldest."""
    context = await _with_chosen_language(context)
    try:
        here = await _room_games(context)
    except NewerFormat:
        here, lack = rooms.RoomGames([], []), Denial.NEWER_FORMAT
    else:
        lack = Denial.DAMAGED if here.damaged else Denial.NO_GAME
    context = dataclasses.replace(context, in_room=tuple(here.found), found=lack)
    context, letter = await _read_argument(context, clues) if clues else (context, "")
    if not here.live:
        context = dataclasses.replace(context, found=_lettered(context, letter)) if letter else context
        return dataclasses.replace(context, language=(await starting_settings(context)).language)
    likeliest = max(here.live, key=lambda stored: seated(context, stored.value))
    picked = _pick(context, letter, clues) if clues else likeliest
    if isinstance(picked, Denial):
        return dataclasses.replace(context.at(likeliest), found=picked)
    return await _at(dataclasses.replace(context, undecided=not picked), picked or likeliest, tapped=False)


async def _read_argument(context: Context, clues: tuple[Clue, ...]) -> tuple[Context, str]:
    """Take the table's letter out of the argument, and find the player whom the rest of it names."""
    tables, takes_name = [stored.value for stored in context.live], has_named_player in clues
    letter, rest = arguments.split_letter(context.argument, beside_a_name=takes_name)
    if takes_name and letter and arguments.called(context.argument, tables):
        letter, rest = "", context.argument  # A player is called "B", or "Bo B".
    context = dataclasses.replace(context, argument=rest)
    if takes_name:
        context = dataclasses.replace(context, named=await arguments.people_meant(context, tables))
    return context, letter


def _lettered(context: Context, letter: str) -> Stored[Table] | Denial:
    tables = [stored for stored in context.in_room if stored.value.letter == letter]
    return next((one for one in tables if one.value.live), Denial.OVER if tables else Denial.NO_SUCH_TABLE)


def _pick(context: Context, letter: str, clues: tuple[Clue, ...]) -> Stored[Table] | Denial | None:
    """The table that the command names or replies to, or else the one that the clues narrow it down to."""
    if letter:
        return _lettered(context, letter)
    live = context.live
    replied = context.replied
    shown = {getattr(tap, "game", "") for tap in taps_on(replied)} - {""} if replied else set()
    if len(shown) == 1:
        return next((stored for stored in live if stored.value.id in shown), Denial.OVER)
    if len(live) == 1:
        return live[0]
    # A past round has no buttons, so a reply to one could be meant for any of the tables.
    if replied and replied.sender and replied.sender.is_bot:
        return None
    for clue in clues:
        live = [stored for stored in live if clue(context, stored.value)] or live
    return live[0] if len(live) == 1 else None


async def group_of(context: Context) -> chats.Group:
    return await chats.group_of(context.services, context.room.chat)


async def starting_settings(context: Context) -> Settings:
    """What a new game in this chat starts with."""
    return (await group_of(context)).settings or usual(context.language, solo=context.room.private)


async def settings_here(context: Context) -> Settings:
    return context.table.settings if context.table else await starting_settings(context)


async def _with_chosen_language(context: Context) -> Context:
    chosen = (await ACCOUNTS.get_or_new(context.services, context.sender.id)).language
    language = chosen if chosen and context.table is None else context.language
    return dataclasses.replace(context, chosen_language=chosen, language=language)


async def _room_games(context: Context) -> rooms.RoomGames:
    """The games in the context's room. A finished one gets whatever it is still owed."""
    services, room, message = context.services, context.room, context.message
    here = await rooms.games_in(services, room)
    if not (room.private or room.topic) and message and not message.chat.is_forum:
        # Telegram does not say when topics are switched off. Their games carry on in the main chat.
        stranded = await rooms.games_in_topics(services, room.chat)
        for stored in await rooms.move_games(services, stranded, room.chat):
            await update_chat(context, stored)
        here = await rooms.games_in(services, room) if stranded else here
    for stored in here.found:
        if not stored.value.live:
            await update_chat(context, stored)
    return here


async def _at(context: Context, stored: Stored[Table], *, tapped: bool) -> Context:
    """A player's name is taken from their latest update. Nothing is written unless something changed."""
    games.log_table(stored.value)
    person = Person(context.sender.id, context.sender.first_name)
    if seats.rename(stored.value, person) is not stored.value:
        await statistics.rename(context.services, person)

    def edit(table: Table) -> Table:
        table, seat = seats.rename(table, person), table.seat_of(person.user)
        if tapped and table.live and seat is not None and table.players[seat].presence == "away":
            return replace(seats.come_back(table, person.user, context.now()), touched_at=context.now())
        return table

    return context.at(await games.amend(context.services, stored, edit))
