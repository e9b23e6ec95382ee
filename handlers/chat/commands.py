"""Chat commands."""

from collections.abc import Awaitable, Callable

from handlers.chat import club, hosting, opening, personal, playing, quiet_hours, reading, seating
from handlers.chat.authority import is_served, require_host
from handlers.chat.finding import WhichTable, live_game, room_settings
from handlers.chat.incoming import gate
from handlers.chat.incoming.request import Request
from handlers.chat.respond import answer, reply, update_chat, withdraw_question
from handlers.delivery.record import Refresh
from handlers.screens import taps
from handlers.screens.lobby import asks, replies
from handlers.screens.lobby.personal import GAMES_PAYLOAD
from handlers.service import rooms, statistics
from handlers.table.model import DAY
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person
from handlers.table.summary import summary_of


async def _begin(request: Request, _: str) -> None:
    stored = await live_game(
        request, lambda table: table.stage == "lobby" and table.has_player(request.sender.id)
    )
    await require_host(request, stored.value)
    await update_chat(
        request, await playing.act(request, stored, lambda table: hosting.begin(request, table))
    )


async def _board(request: Request, _: str) -> None:
    """With no game running, this shows the ending of one that finished today."""
    try:
        stored = await live_game(request)
    except Refused as refusal:
        found = (await rooms.games_in(request.services, request.room)).found
        ended = [one for one in found if one.value.state and one.value.ended_at > request.now() - DAY]
        if refusal.why is not Denial.NO_GAME or not ended:
            raise
        stored = max(ended, key=lambda one: one.value.ended_at)
    if stored.value.pause:
        stored = await playing.mark_present(request, stored)
    await update_chat(request, stored, Refresh("board", request.receipt))


async def _end(request: Request, _: str) -> None:
    table = (await live_game(request)).value
    await require_host(request, table)
    await reply(request, asks.really_end(summary_of(table, request.reader)), urgent=True)


async def _settings(request: Request, _: str) -> None:
    try:
        table = (await live_game(request)).value
    except Refused as refusal:
        if refusal.why is not Denial.NO_GAME:
            raise
        await club.show_settings(request)
    else:
        await reply(request, asks.table_settings(summary_of(table, request.reader)))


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
    "new": opening.new,
    "join": seating.join,
    "begin": _begin,
    "board": _board,
    "leave": seating.leave,
    "kick": seating.kick,
    "pause": seating.pause,
    "resume": seating.resume,
    "end": _end,
    "settings": _settings,
    "start": _start,
    "help": reading.show_help,
    "rules": reading.show_rules,
    "stats": club.show_stats,
    "nextgame": club.wait_for_lobby,
    "language": personal.set_language,
    "games": personal.list_games,
    "timezone": quiet_hours.set_zone,
    "quiet": quiet_hours.set_hours,
    "forget": club.forget,
}

_PERSONAL = ("forget", "stats", "language", "games")
_READ_ONLY = ("help", "rules", "stats", "nextgame", "forget", "settings", "games")
"""These change no table, so they still run when they arrive late."""


async def run(request: Request, command: gate.Command) -> None:
    """An unknown command gets help."""
    name = command.name if command.name in COMMANDS else "help"
    # The players of a listed group need their private chat for hands and for their own record.
    personal = request.in_private and (name in _PERSONAL or (name == "start" and command.argument))
    if not personal and not await is_served(request):
        await reply(request, replies.not_allowed(request.t, request.room.chat))
        return
    if gate.is_late(request) and name not in _READ_ONLY and (name != "start" or command.argument):
        await room_settings(request)
        raise Refused(Denial.LATE_COMMAND)
    await statistics.rename(request.services, Person(request.sender.id, request.sender.first_name))
    try:
        await COMMANDS[name](request, command.argument)
    except WhichTable as doubt:
        await reply(request, asks.which_table(request.t, [summary_of(table) for table in doubt.tables], name))


async def on_tap(request: Request, tap: taps.AtTable | taps.Dismiss) -> None:
    """The answer to a question. A command that is run this way has the tapper as its sender."""
    if isinstance(tap, taps.Dismiss):
        await room_settings(request)
        if tap.user not in (0, request.sender.id):
            raise Refused(Denial.NOT_FOR_YOU)
        await answer(request, asks.done(request.t, tap))
    elif tap.command in COMMANDS and await is_served(request):
        request.chosen_game = tap.game
        await COMMANDS[tap.command](request, "")
        await answer(request)
    else:
        raise Refused(Denial.UNKNOWN_BUTTON)
    await withdraw_question(request)
