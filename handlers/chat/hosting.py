"""Taps around the game: the lobby, settings, removing a player, and ending."""

from collections.abc import Callable
from contextlib import suppress

from handlers.chat.authority import require_host, require_member
from handlers.chat.finding import attach, load_game
from handlers.chat.incoming.request import Request
from handlers.chat.playing import act
from handlers.chat.respond import answer, revise, update_chat, withdraw_question
from handlers.ports import TelegramFault
from handlers.screens import taps
from handlers.screens.lobby import asks
from handlers.screens.lobby import lobby as lobby_screens
from handlers.service import statistics
from handlers.table.model import Table
from handlers.table.people import lobby, seats
from handlers.table.refusal import Denial, Refused
from handlers.table.summary import summary_of

_OPEN_TO_ALL = ("join", "leave", "volunteer")


async def on_tap(request: Request, tap: taps.TableTap) -> None:
    stored = await load_game(request, tap.game)
    if request.message and request.room.chat != stored.value.room.chat:
        raise Refused(Denial.GONE)
    if (
        isinstance(tap, taps.Lobby)
        and tap.verb in ("join", "volunteer")
        and not stored.value.has_player(request.sender.id)
    ):
        await require_member(request)
        await statistics.rename(request.services, request.person)
    if isinstance(tap, taps.End):
        seats.require_live(stored.value)
    if not (isinstance(tap, taps.Lobby) and tap.verb in _OPEN_TO_ALL):
        await require_host(request, stored.value)
    stored = await act(request, stored, _edit(request, tap))
    attach(request, stored.value)
    await answer(request, lobby_screens.done(request.t, tap, stored.value.settings))
    await update_chat(request, stored)
    await _tidy(request, stored.value, tap)


def begin(request: Request, table: Table) -> Table:
    return lobby.begin(table, request.services.new_seed(), request.now())


def _edit(request: Request, tap: taps.Lobby | taps.Set | taps.Kick | taps.End) -> Callable[[Table], Table]:
    match tap:
        case taps.Set():
            return lambda table: seats.change_setting(table, tap.name, tap.value, request.now())
        case taps.Kick():
            return lambda table: seats.kick(table, tap.user, request.now())
        case taps.End():
            return lambda table: seats.end(table, request.now()) if tap.sure == "yes" else table

    def leave_lobby(table: Table) -> Table:
        lobby.require_lobby(table)
        return seats.leave(table, request.person.user, request.now())

    edits: dict[str, Callable[[Table], Table]] = {
        "join": lambda table: lobby.join(table, request.person),
        "leave": leave_lobby,
        "volunteer": lambda table: lobby.volunteer(table, request.person),
        "random": lambda table: lobby.choose_creature(table, "random"),
        "computer": lambda table: lobby.choose_creature(table, "computer"),
        "add": lobby.add_computer,
        "remove": lobby.remove_computer,
        "settings": lambda table: lobby.show_settings(table, True),
        "done": lambda table: lobby.show_settings(table, False),
        "begin": lambda table: begin(request, table),
    }
    return edits[tap.verb]


async def _tidy(request: Request, table: Table, tap: taps.TableTap) -> None:
    """The reply to /settings, /kick or /end goes away once it is used. Private settings stay, up to date."""
    if isinstance(tap, taps.Set) and request.message and request.message.ephemeral_message_id is not None:
        with suppress(TelegramFault):
            await revise(request, asks.table_settings(summary_of(table, request.reader)))
    else:
        await withdraw_question(request)
