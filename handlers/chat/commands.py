"""Chat commands."""

import re
import unicodedata
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from handlers.chat import hosting, opening, playing, reading
from handlers.chat.errand import Errand
from handlers.delivery.record import Refresh
from handlers.screens import taps
from handlers.screens.lobby import lobby as lobby_screens
from handlers.screens.lobby import replies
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


async def _new(errand: Errand, _: str) -> None:
    await errand.sync(await opening.open_lobby(errand))


async def _join(errand: Errand, _: str) -> None:
    def join(table: Table) -> Table:
        seat = table.seat_of(errand.person.user)
        if table.stage == "playing" and seat is not None and table.players[seat].presence != "here":
            return seats.come_back(table, errand.person.user, errand.now())
        return lobby.join(table, errand.person)

    await errand.sync(await playing.act(errand, await errand.current_game(), join))


async def _begin(errand: Errand, _: str) -> None:
    stored = await errand.current_game()
    await errand.require_host(stored.value)
    await errand.sync(await playing.act(errand, stored, lambda table: hosting.begin(errand, table)))


async def _board(errand: Errand, _: str) -> None:
    stored = await errand.current_game()
    if stored.value.paused_at:
        stored = await playing.act(
            errand, stored, lambda table: playing.wake(table, errand.sender.id, errand.now())
        )
    await errand.sync(stored, Refresh("board", errand.receipt))


async def _leave(errand: Errand, _: str) -> None:
    await _vacate(errand, lambda table, now: seats.leave(table, errand.person.user, now), errand.person.user)


async def _kick(errand: Errand, argument: str) -> None:
    table = (await errand.current_game()).value
    await errand.require_host(table)
    message = errand.message
    replied = message.reply_to_message if message else None
    if argument:
        wanted = display_name(argument).casefold()
        named = [user for user, player in table.people if player.name.casefold() == wanted]
    # In a topic, a message that replies to nothing replies to the one that opened the topic.
    elif replied and replied.sender and replied.message_id != errand.room.topic:
        named = [user for user, _ in table.people if user == replied.sender.id]
    else:
        named = []
    if named:
        await _vacate(errand, lambda table, now: seats.kick(table, named[0], now), named[0])
    else:
        await errand.reply(replies.whom_to_kick(summary_of(table)))


async def _vacate(errand: Errand, edit: Callable[[Table, float], Table], user: int) -> None:
    stored, first_time = await games.change(
        errand.services, await errand.current_game(), lambda t: (edit(t, errand.now()), True), errand.receipt
    )
    await errand.sync(stored)
    if first_time and stored.value.state is not None:
        await errand.reply(replies.seat_handed_over(summary_of(stored.value), user))


async def _end(errand: Errand, _: str) -> None:
    table = (await errand.current_game()).value
    await errand.require_host(table)
    await errand.reply(replies.really_end(summary_of(table)))


async def _settings(errand: Errand, _: str) -> None:
    await errand.reply(lobby_screens.settings(summary_of((await errand.current_game()).value)))


async def _start(errand: Errand, payload: str) -> None:
    if not errand.in_private:
        # A link that adds the bot to a group sends /start with a payload, and the greeting answers that.
        if not payload:
            await reading.show_help(errand, payload)
        return
    match tap := taps.from_payload(payload):
        case taps.Manual() | taps.Replay():
            await reading.on_tap(errand, tap)
        case taps.Hand() | taps.MovePanel():
            # Following a link from the group is asking for the panel here.
            await playing.on_tap(errand, taps.MovePanel(tap.game, "private"))
        case _:
            await reading.use_chats_language(errand)
            await errand.reply(replies.welcome(errand.t, await errand.services.telegram.username()))


COMMANDS: dict[str, Callable[[Errand, str], Awaitable[None]]] = {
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
    "forget": reading.forget,
}
