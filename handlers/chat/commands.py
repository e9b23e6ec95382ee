"""Chat commands."""

import re
import unicodedata
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from handlers.chat import hosting, opening, personal, playing, reading
from handlers.chat.authority import require_host
from handlers.chat.finding import live_game, room_settings
from handlers.chat.request import Request
from handlers.chat.respond import reply, update_chat
from handlers.delivery.record import Refresh
from handlers.screens import taps
from handlers.screens.lobby import lobby as lobby_screens
from handlers.screens.lobby import replies
from handlers.screens.lobby.personal import GAMES_PAYLOAD
from handlers.service import games
from handlers.table import lobby, seats
from handlers.table.model import Table
from handlers.table.names import display_name
from handlers.table.summary import summary_of

_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(.*)", re.ASCII | re.DOTALL)


class Command(NamedTuple):
    name: str
    bot: str
    argument: str


def parse(text: str) -> Command | None:
    match = _COMMAND.match(unicodedata.normalize("NFKC", text[:256]))
    return match and Command(match[1].lower(), (match[2] or "").lower(), match[3].strip())


async def _new(request: Request, _: str) -> None:
    await update_chat(request, await opening.open_lobby(request))


async def _join(request: Request, _: str) -> None:
    def join(table: Table) -> Table:
        seat = table.seat_of(request.person.user)
        if table.stage == "playing" and seat is not None and table.players[seat].presence != "here":
            return seats.come_back(table, request.person.user, request.now())
        return lobby.join(table, request.person)

    await update_chat(request, await playing.act(request, await live_game(request), join))


async def _begin(request: Request, _: str) -> None:
    stored = await live_game(request)
    await require_host(request, stored.value)
    await update_chat(
        request, await playing.act(request, stored, lambda table: hosting.begin(request, table))
    )


async def _board(request: Request, _: str) -> None:
    stored = await live_game(request)
    if stored.value.paused_at:
        stored = await playing.mark_present(request, stored)
    await update_chat(request, stored, Refresh("board", request.receipt))


async def _leave(request: Request, _: str) -> None:
    await _vacate(
        request, lambda table, now: seats.leave(table, request.person.user, now), request.person.user
    )


async def _kick(request: Request, argument: str) -> None:
    table = (await live_game(request)).value
    await require_host(request, table)
    message = request.message
    replied = message.reply_to_message if message else None
    if argument:
        wanted = display_name(argument).casefold()
        named = [user for user, player in table.people if player.name.casefold() == wanted]
    # In a topic, a message that replies to nothing replies to the one that opened the topic.
    elif replied and replied.sender and replied.message_id != request.room.topic:
        named = [user for user, _ in table.people if user == replied.sender.id]
    else:
        named = []
    if named:
        await _vacate(request, lambda table, now: seats.kick(table, named[0], now), named[0])
    else:
        await reply(request, replies.whom_to_kick(summary_of(table, request.reader)), urgent=True)


async def _vacate(request: Request, edit: Callable[[Table, float], Table], user: int) -> None:
    stored, first_time = await games.change(
        request.services, await live_game(request), lambda t: (edit(t, request.now()), True), request.receipt
    )
    await update_chat(request, stored)
    if first_time and stored.value.state is not None:
        await reply(
            request,
            replies.seat_handed_over(summary_of(stored.value), user),
            urgent=user != request.sender.id,
        )


async def _end(request: Request, _: str) -> None:
    table = (await live_game(request)).value
    await require_host(request, table)
    await reply(request, replies.really_end(summary_of(table, request.reader)), urgent=True)


async def _settings(request: Request, _: str) -> None:
    await reply(request, lobby_screens.settings(summary_of((await live_game(request)).value, request.reader)))


async def _start(request: Request, payload: str) -> None:
    if not request.in_private:
        # A link that adds the bot to a group sends /start with a payload, and the greeting answers that.
        if not payload:
            await reading.show_help(request, payload)
        return
    match tap := taps.from_payload(payload):
        case taps.Manual() | taps.Replay() | taps.Story():
            await reading.on_tap(request, tap)
        case taps.Hand() | taps.MovePanel():
            # Following a link from the group is asking for the panel here.
            await playing.on_tap(request, taps.MovePanel(tap.game, "private"))
        case _ if payload == GAMES_PAYLOAD:
            await personal.list_games(request, payload)
        case _:
            await room_settings(request)
            await reply(request, replies.welcome(request.t, await request.services.telegram.username()))


COMMANDS: dict[str, Callable[[Request, str], Awaitable[None]]] = {
    "new": _new,
    "join": _join,
    "begin": _begin,
    "board": _board,
    "leave": _leave,
    "kick": _kick,
    "end": _end,
    "settings": _settings,
    "start": _start,
    "help": reading.show_help,
    "rules": reading.show_rules,
    "stats": reading.show_stats,
    "nextgame": reading.wait_for_lobby,
    "language": personal.set_language,
    "games": personal.list_games,
    "forget": reading.forget,
}
