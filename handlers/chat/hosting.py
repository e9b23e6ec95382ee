"""Taps around the game: the lobby, settings, removing a player, ending, and the rematch."""

from collections.abc import Callable
from contextlib import suppress

from handlers.chat import opening
from handlers.chat.errand import Errand
from handlers.chat.playing import act
from handlers.ports import TelegramFault
from handlers.screens import taps
from handlers.screens.lobby import lobby as lobby_screens
from handlers.table import lobby, seats
from handlers.table.model import Table
from handlers.table.refusal import Refusal, Refused
from handlers.table.summary import summary_of

_OPEN_TO_ALL = ("join", "leave", "volunteer")


async def on_tap(errand: Errand, tap: taps.TableTap) -> None:
    stored = await errand.load(tap.game)
    if errand.message and errand.room.chat != stored.value.room.chat:
        raise Refused(Refusal.GONE)
    if isinstance(tap, taps.Rematch):
        stored = await opening.open_rematch(errand, stored.value)
    else:
        if not (isinstance(tap, taps.Lobby) and tap.verb in _OPEN_TO_ALL):
            await errand.require_host(stored.value)
        stored = await act(errand, stored, _edit(errand, tap))
    errand.language = stored.value.settings.language
    await errand.answer(lobby_screens.done(errand.t, tap, stored.value.settings))
    await errand.sync(stored)
    await _tidy(errand, stored.value, tap)


def begin(errand: Errand, table: Table) -> Table:
    return lobby.begin(table, errand.services.new_seed(), errand.now())


def _edit(errand: Errand, tap: taps.Lobby | taps.Set | taps.Kick | taps.End) -> Callable[[Table], Table]:
    match tap:
        case taps.Set():
            return lambda table: seats.change_setting(table, tap.name, tap.value, errand.now())
        case taps.Kick():
            return lambda table: seats.kick(table, tap.user, errand.now())
        case taps.End():
            return lambda table: seats.end(table, errand.now()) if tap.sure == "yes" else table

    def leave_lobby(table: Table) -> Table:
        lobby.require_lobby(table)
        return seats.leave(table, errand.person.user, errand.now())

    edits: dict[str, Callable[[Table], Table]] = {
        "join": lambda table: lobby.join(table, errand.person),
        "leave": leave_lobby,
        "volunteer": lambda table: lobby.volunteer(table, errand.person),
        "random": lambda table: lobby.choose_creature(table, "random"),
        "computer": lambda table: lobby.choose_creature(table, "computer"),
        "add": lobby.add_computer,
        "remove": lobby.remove_computer,
        "begin": lambda table: begin(errand, table),
    }
    return edits[tap.verb]


async def _tidy(errand: Errand, table: Table, tap: taps.TableTap) -> None:
    """The reply to /settings, /kick or /end goes away once it is used. Private settings stay, up to date."""
    message, telegram, offered = errand.message, errand.services.telegram, errand.buttons()
    if not (message and offered and all(isinstance(b, taps.Kick | taps.End | taps.Set) for b in offered)):
        return
    chat, user, whispered = message.chat.id, errand.sender.id, message.ephemeral_message_id
    with suppress(TelegramFault):
        if whispered is None:
            await telegram.delete(chat, message.message_id)
        elif isinstance(tap, taps.Set):
            await telegram.edit_whisper(chat, user, whispered, lobby_screens.settings(summary_of(table)))
        else:
            await telegram.delete_whisper(chat, user, whispered)
