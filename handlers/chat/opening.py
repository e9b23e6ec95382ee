"""Opening a table: write the game, then claim a place in the room for it."""

import asyncio
from contextlib import suppress
from itertools import compress
from typing import Literal

from msgspec.structs import replace

from handlers.chat.authority import is_admin, is_outside, is_served, require_member
from handlers.chat.finding import (
    attach,
    group_of,
    load_game,
    look_up_language,
    room_games,
    room_settings,
    starting_settings,
)
from handlers.chat.incoming.request import Request
from handlers.chat.playing import act
from handlers.chat.respond import answer, reply, update_chat, withdraw_question
from handlers.delivery import damaged
from handlers.messages import Screen
from handlers.ports import Conflict, Unavailable
from handlers.screens import taps
from handlers.screens.lobby import asks
from handlers.service import games, rooms
from handlers.storage import chats
from handlers.storage.games import GAMES
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table.model import DOUBLE_TAP, Table
from handlers.table.people import lobby, seats
from handlers.table.people.names import group_name
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings
from handlers.table.summary import summary_of

MOST_TABLES = 4
MARKS = "ABCD"
TOPICS_KEPT = 20

Start = Literal["hunted", "creature", "lobby"]


class _Occupied(Exception):
    """The room has live tables, and nobody has confirmed that they want another."""

    def __init__(self, tables: list[Table], latest: str) -> None:
        self.tables, self.latest = tables, latest


async def new(request: Request, _: str) -> None:
    await start(request, "lobby")


async def on_tap(request: Request, tap: taps.OpeningTap) -> None:
    if not await is_served(request):
        raise Refused(Denial.NOT_ALLOWED)
    if isinstance(tap, taps.Solo | taps.DropLesson) and not request.in_private:
        raise Refused(Denial.UNKNOWN_BUTTON)
    await look_up_language(request)
    match tap:
        case taps.Solo():
            await start(request, tap.kind)
        case taps.DropLesson():
            lesson = await load_game(request, tap.game)
            if lesson.value.room != request.room:
                raise Refused(Denial.GONE)
            await update_chat(request, await act(request, lesson, lambda t: seats.end(t, request.now())))
            await start(request, tap.kind)
        case taps.Rematch():
            await start(request, await _finished_game(request, tap.game))
        case taps.Another():
            wanted = await _finished_game(request, tap.rematch_of) if tap.rematch_of else None
            await start(request, wanted or "lobby", beside=tap.game)
    await withdraw_question(request)


async def start(request: Request, wanted: Start | Table, beside: str = "") -> None:
    """Open a lobby, a guided game, or the rematch of a table. Beside a live game, ask first."""
    group = await group_of(request)
    if group.admins_open and not await is_admin(request, request.room):
        await room_settings(request)
        raise Refused(Denial.ADMINS_OPEN)
    try:
        stored = await _open(request, wanted, beside)
    except _Occupied as room:
        await reply(request, _question(request, wanted, room))
        await answer(request)
    else:
        attach(request, stored.value)
        await answer(request, "" if request.in_private else asks.lobby_opened(request.t))
        await update_chat(request, stored)


async def _finished_game(request: Request, game_id: str) -> Table:
    last = (await load_game(request, game_id)).value
    if last.room.chat != request.room.chat:
        raise Refused(Denial.GONE)
    if last.live:
        raise Refused(Denial.NOT_OVER)
    seats.own_seat(last, request.person.user)
    await require_member(request)
    return await _without_outsiders(request, last)


async def _without_outsiders(request: Request, last: Table) -> Table:
    """A finished game does not hear who has left the group since, so a rematch asks Telegram."""
    others = {
        seat: one.user for seat, one in enumerate(last.players) if one.user and one.user != request.sender.id
    }
    outside = await asyncio.gather(*(is_outside(request, last.room, user) for user in others.values()))
    for seat in compress(others, outside):
        last = last.with_player(seat, presence="left")
    return last


def _question(request: Request, wanted: Start | Table, room: _Occupied) -> Screen:
    if not request.in_private:
        summaries = [summary_of(table) for table in room.tables]
        return asks.another_table(
            request.t, summaries, room.latest, wanted.id if isinstance(wanted, Table) else ""
        )
    table = room.tables[0]
    if table.taught is None or isinstance(wanted, Table) or request.now() < table.touched_at + DOUBLE_TAP:
        raise Refused(Denial.BUSY)
    return asks.really_drop_lesson(request.t, table.id, wanted)


async def _open(request: Request, wanted: Start | Table, beside: str) -> Stored[Table]:
    services, room, game_id = request.services, request.room, request.new_game_id
    await room_games(request)
    for _ in range(ATTEMPTS):
        pointer = await chats.POINTERS.read(services, chats.room_name(room))
        if pointer.value and game_id in pointer.value.games:
            return await games.load(services, game_id)
        others = await _still_live(request, pointer.value)
        if pointer.value and others:
            _require_room(request, [other.value for other in others], wanted, beside, pointer.value.game)
        with suppress(Conflict):
            earlier = await GAMES.read(services, game_id)
            if earlier.value and not earlier.value.live:
                raise Refused(Denial.REPEATED)
            table = _prepare(request, await _blank(request, [other.value for other in others]), wanted)
            stored = await games.save(services, table, earlier.version)
            await _make_findable(request, table, others)
            claim = chats.Pointer(game_id, tuple(other.value.id for other in others))
            await chats.POINTERS.write(services, chats.room_name(room), claim, pointer.version)
            return stored
    raise Unavailable("contention")


async def _still_live(request: Request, pointer: chats.Pointer | None) -> list[Stored[Table]]:
    """Let the room's games catch up, and end those that have been abandoned."""

    def clear_away(table: Table) -> Table:
        abandoned = table.live and not table.blocks_new_game(request.now())
        return seats.end(table, request.now()) if abandoned else table

    services = request.services
    here = await rooms.games_at(services, request.room, pointer)
    for game_id in here.damaged:
        # A damaged game stays in the store for the operator, and gives up its place.
        await damaged.announce(services, game_id)
    live = []
    for stored in here.live:
        await update_chat(request, stored)
        stored = await games.amend(services, await games.load(services, stored.value.id), clear_away)
        if stored.value.live:
            live.append(stored)
        else:
            await update_chat(request, stored)
    return live


def _require_room(
    request: Request, tables: list[Table], wanted: Start | Table, beside: str, latest: str
) -> None:
    attach(request, tables[0])
    if isinstance(wanted, Table) and any(table.lobby.rematch_of == wanted.id for table in tables):
        raise Refused(Denial.REMATCH_OPEN)
    if len(tables) >= MOST_TABLES:
        raise Refused(Denial.ROOM_FULL)
    if not beside or request.in_private:
        raise _Occupied(tables, latest)
    if beside != latest:
        raise Refused(Denial.JUST_OPENED)


async def _make_findable(request: Request, table: Table, others: list[Stored[Table]]) -> None:
    """Note the topic in its group's record, and tell the other tables that they have company."""
    services, room = request.services, request.room

    def note_topic(group: chats.Group) -> chats.Group:
        topics = (*(topic for topic in group.topics if topic != room.topic), room.topic)
        return replace(group, topics=topics[-TOPICS_KEPT:])

    def in_company(other: Table) -> Table:
        return replace(other, mark=other.mark or MARKS[0])

    if room.topic:
        await chats.edit_group(services, room.chat, note_topic)
    for other in others:
        if in_company(other.value) != other.value:
            await update_chat(request, await games.amend(services, other, in_company))


async def _blank(request: Request, others: list[Table]) -> Table:
    taken = {other.mark or MARKS[0] for other in others}
    chat = request.message.chat if request.message else None
    return Table(
        id=request.new_game_id,
        room=request.room,
        bot=await request.services.telegram.username(),
        host=0,
        settings=await starting_settings(request),
        touched_at=request.now(),
        mark=next(mark for mark in MARKS if mark not in taken) if others else "",
        title=group_name(chat.title) if chat else "",
    )


def _prepare(request: Request, table: Table, wanted: Start | Table) -> Table:
    if isinstance(wanted, Table):
        return lobby.rematch(replace(table, host=request.person.user), wanted)
    if wanted == "lobby":
        # An anonymous admin opens an empty lobby, and the first to join is its host.
        with suppress(Refused):
            table = lobby.join(table, request.person)
        return lobby.add_computer(table) if table.room.private else table
    settings = Settings(language=request.chosen_language or table.settings.language, clock=0, level="easy")
    table = lobby.add_computer(lobby.join(replace(table, settings=settings, taught=()), request.person))
    table = lobby.choose_creature(table, request.person.user if wanted == "creature" else "computer")
    return lobby.begin(table, request.services.new_seed(), request.now())
