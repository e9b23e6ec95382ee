"""Opening a table: write the game, then claim a place in the room for it."""

import asyncio
from contextlib import suppress
from itertools import compress
from typing import Literal

from msgspec.structs import replace

from handlers.chat.authority import (
    is_admin,
    is_outside,
    require_member,
    require_own_chat,
    require_right_to_open,
)
from handlers.chat.finding import at_game, at_latest_of_match, in_room, starting_settings
from handlers.chat.incoming.context import Context
from handlers.chat.respond import act, answer, reply, update_chat
from handlers.chat.routing import TO_START, Command, route
from handlers.delivery import damaged
from handlers.i18n.translator import later
from handlers.messages import Screen
from handlers.ports import Conflict, Unavailable
from handlers.screens import taps
from handlers.screens.lobby import asks
from handlers.service import daily_limit, games, rooms
from handlers.service.matches import link
from handlers.storage import chats
from handlers.storage.games import GAMES
from handlers.storage.repository import ATTEMPTS, Stored
from handlers.table.model import DOUBLE_TAP, Table
from handlers.table.people import lobby, matches, seats
from handlers.table.people.names import group_name
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings
from handlers.table.summary import summary_of
from handlers.table.turns import guide

MOST_TABLES = 4

Start = Literal["hunted", "creature", "lobby"]


async def new(context: Context) -> None:
    await _start(context, "lobby")


async def start_solo(context: Context, tap: taps.Solo) -> None:
    if not context.in_private:
        raise Refused(Denial.UNKNOWN_BUTTON)
    await _start(context, tap.kind)


async def drop_lesson(context: Context, tap: taps.DropLesson) -> None:
    if not context.in_private:
        raise Refused(Denial.UNKNOWN_BUTTON)
    require_own_chat(context)
    await require_right_to_open(context)
    await daily_limit.require_below_limit(context.services, context.opener, context.receipt)
    await update_chat(context, await act(context, lambda table: seats.end(table, context.now())))
    await _start(await in_room(context), tap.kind)


async def rematch(context: Context, tap: taps.Rematch) -> None:
    again = await _finished_game(context)
    await _start(await in_room(context), again)


async def rematch_as_match(context: Context) -> None:
    """The finished game becomes the first of a match, and then the second opens as any rematch does."""
    again = await _finished_game(context)
    if context.stored.value.match is None:
        await require_right_to_open(context)
        await daily_limit.require_below_limit(context.services, context.opener, context.receipt)
        here = await rooms.games_in(context.services, context.room)
        _require_no_rematch([stored.value for stored in here.live], again.last.id)
        again = again._replace(last=(await act(context, matches.start)).value)
    await _start(await in_room(context), again)


async def open_another(context: Context, tap: taps.Another) -> None:
    again = await _finished_game(await at_game(context, tap.rematch_of)) if tap.rematch_of else None
    await _start(await in_room(context), again or "lobby", beside=tap.game)


async def _start(context: Context, wanted: Start | lobby.Again, beside: str = "") -> None:
    """Open a lobby, a guided game, or the rematch of a table. Beside a live game, ask first."""
    await require_right_to_open(context)
    outcome = await _open(context, wanted, beside)
    if isinstance(outcome, Screen):
        await reply(context, outcome)
        await answer(context)
        return
    # The outbox would do this too, but only after the lobby has been shown.
    opened = await link(context.services, outcome)
    notice = later("A new lobby is open.") if opened.value.live else Denial.MATCH_OVER
    await answer(context, "" if context.in_private else context.at(opened).t(notice))
    await update_chat(context, opened)


async def _finished_game(context: Context) -> lobby.Again:
    """The game to play on from. It does not hear who has left the group since, so this asks Telegram."""
    require_own_chat(context)
    tapped, last = context.stored.value, (await at_latest_of_match(context)).stored.value
    # Next game and New match carry the same tap, but only the first has End the match beside it.
    meant_to_go_on = any(isinstance(other, taps.EndMatch) for other in context.buttons())
    if (last.id != tapped.id and not matches.goes_on(last)) or (meant_to_go_on and matches.is_over(last)):
        raise Refused(Denial.MATCH_OVER)
    if last.live:
        raise Refused(Denial.NOT_OVER if last.id == tapped.id else Denial.REMATCH_OPEN)
    if not await _may_play_on(context, last):
        raise Refused(Denial.NOT_IN_REMATCH)
    await require_member(context)
    others = [user for user, _ in last.people if user != context.sender.id]
    outside = await asyncio.gather(*(is_outside(context, last.room, user) for user in others))
    return lobby.Again(last, frozenset(compress(others, outside)))


async def _may_play_on(context: Context, last: Table) -> bool:
    """Its players may. So that no match is stuck, so may anyone with a score in it, and the admins."""
    user = context.person.user
    if (seat := last.seat_of(user)) is not None:
        return last.players[seat].presence != "kicked"
    if last.match is None:
        return False
    return any(one.user == user for one in matches.so_far(last).entrants) or await is_admin(
        context, last.room
    )


def _require_no_rematch(tables: list[Table], game_id: str) -> None:
    if game_id and any(table.lobby.rematch_of == game_id for table in tables):
        raise Refused(Denial.REMATCH_OPEN)


async def _open(context: Context, wanted: Start | lobby.Again, beside: str) -> Stored[Table] | Screen:
    """The new table, or the question that must be answered first."""
    services, room, game_id = context.services, context.room, context.new_game_id
    for _ in range(ATTEMPTS):
        pointer = await chats.POINTERS.read(services, chats.room_name(room))
        if pointer.value and game_id in pointer.value.games:
            return await games.load(services, game_id)
        others = await _still_live(context, pointer.value)
        tables, latest = [other.value for other in others], pointer.value.game if pointer.value else ""
        if tables and (question := _question(context, tables, wanted, beside, latest)):
            await daily_limit.require_below_limit(services, context.opener, context.receipt)
            return question
        with suppress(Conflict):
            earlier = await GAMES.read(services, game_id)
            if earlier.value and not earlier.value.live:
                raise Refused(Denial.REPEATED)
            await rooms.register_topic(services, room)
            table = _prepare(context, await _blank(context, tables), wanted)
            await daily_limit.count_game(services, context.opener, context.receipt)
            stored = await games.save(services, table, earlier.version)
            await _mark_others(context, others)
            claim = chats.Pointer(game_id, tuple(other.id for other in tables))
            await chats.POINTERS.write(services, chats.room_name(room), claim, pointer.version)
            return stored
    raise Unavailable("contention")


async def _still_live(context: Context, pointer: chats.Pointer | None) -> list[Stored[Table]]:
    """Let the room's games catch up, and end those that have been abandoned."""

    def clear_away(table: Table) -> Table:
        abandoned = table.live and not table.blocks_new_game(context.now())
        return seats.end(table, context.now()) if abandoned else table

    services = context.services
    here = await rooms.games_at(services, context.room, pointer)
    for game_id in here.damaged:
        # A damaged game stays in the store for the operator, and gives up its place.
        await damaged.announce(services, game_id)
    live = []
    for stored in here.live:
        await update_chat(context, stored)
        stored = await games.amend(services, await games.load(services, stored.value.id), clear_away)
        if stored.value.live:
            live.append(stored)
        else:
            await update_chat(context, stored)
    return live


def _question(
    context: Context, tables: list[Table], wanted: Start | lobby.Again, beside: str, latest: str
) -> Screen | None:
    """What to ask before opening a game beside these. Nothing, once the sender has said yes."""
    rematch_of = wanted.last.id if isinstance(wanted, lobby.Again) else ""
    _require_no_rematch(tables, rematch_of)
    if len(tables) >= MOST_TABLES:
        raise Refused(Denial.ROOM_FULL)
    if context.in_private:
        table = tables[0]
        if (
            not table.guided
            or isinstance(wanted, lobby.Again)
            or context.now() < table.touched_at + DOUBLE_TAP
        ):
            raise Refused(Denial.BUSY)
        return asks.really_drop_lesson(context.t, table.id, wanted)
    if not beside:
        another = taps.Another(latest, rematch_of, context.asker)
        return asks.another_table(context.t, [summary_of(table) for table in tables], another)
    if beside != latest:
        raise Refused(Denial.JUST_OPENED)
    return None


async def _mark_others(context: Context, others: list[Stored[Table]]) -> None:
    """A table that was alone in the room gets its letter."""
    services = context.services

    def in_company(other: Table) -> Table:
        return replace(other, mark=other.mark or rooms.MARKS[0])

    for other in others:
        if in_company(other.value) != other.value:
            await update_chat(context, await games.amend(services, other, in_company))


async def _blank(context: Context, others: list[Table]) -> Table:
    taken = {other.mark or rooms.MARKS[0] for other in others}
    chat = context.message.chat if context.message else None
    return Table(
        id=context.new_game_id,
        room=context.room,
        bot=await context.services.telegram.username(),
        host=0,
        settings=await starting_settings(context),
        touched_at=context.now(),
        mark=next(mark for mark in rooms.MARKS if mark not in taken) if others else "",
        title=group_name(chat.title) if chat else "",
    )


def _prepare(context: Context, table: Table, wanted: Start | lobby.Again) -> Table:
    if isinstance(wanted, lobby.Again):
        return lobby.rematch(table, wanted, context.person)
    if wanted == "lobby":
        # An anonymous admin opens an empty lobby, and the first to join is its host.
        with suppress(Refused):
            table = lobby.join(table, context.person)
        return lobby.add_computer(table) if table.room.private else table
    settings = Settings(language=context.chosen_language or table.settings.language, clock=0, level="easy")
    table = lobby.add_computer(lobby.join(replace(table, settings=settings, guided=True), context.person))
    table = guide.enrol(table, context.person.user, ())
    table = lobby.choose_creature(table, context.person.user if wanted == "creature" else "computer")
    return lobby.begin(table, context.services.new_seed(), context.now())


COMMANDS = (Command("new", new, later("Open a new game"), help=TO_START),)
TAPS = (
    route(start_solo)
    | route(rematch)
    | route(drop_lesson, ends_question=True)
    | route(open_another, ends_question=True)
)
