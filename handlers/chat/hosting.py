"""Taps around the game: the lobby, settings, removing a player, ending, and the rematch."""

from collections.abc import Callable
from contextlib import suppress

from handlers.botapi import TelegramFault
from handlers.chat import opening
from handlers.chat.errand import Errand
from handlers.chat.playing import act
from handlers.screens import lobby as lobby_screens
from handlers.screens import taps
from handlers.storage.shelf import Stored
from handlers.table import lobby, seats
from handlers.table.model import Table
from handlers.table.refusal import Refused, Why
from handlers.table.roll import roll_of

_OPEN_TO_ALL = ("join", "leave", "volunteer")


async def on_tap(errand: Errand, tap: taps.TableTap) -> None:
    stored = await errand.load(tap.game)
    if errand.message and errand.room.chat != stored.value.room.chat:
        raise Refused(Why.GONE)
    if isinstance(tap, taps.Rematch):
        stored = await opening.open_rematch(errand, stored.value)
    else:
        if not (isinstance(tap, taps.Lobby) and tap.verb in _OPEN_TO_ALL):
            await errand.require_host(stored.value)
        stored = await act(errand, stored, _edit(errand, tap))
    errand.language = stored.value.settings.language
    await errand.answer(lobby_screens.done(errand.t, tap, stored.value.settings))
    await errand.sync(stored)
    await _tidy(errand, stored, tap)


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


async def _tidy(errand: Errand, stored: Stored[Table], tap: taps.TableTap) -> None:
    """A question of the bot's that has had its answer goes away. The lobby itself is kept up by `sync`."""
    message, telegram, table = errand.message, errand.services.telegram, stored.value
    if message is None or not isinstance(tap, taps.Kick | taps.End | taps.Set):
        return
    whispered = message.ephemeral_message_id
    with suppress(TelegramFault):
        if isinstance(tap, taps.Set):
            if whispered is not None:
                screen = lobby_screens.settings(roll_of(table))
                await telegram.edit_whisper(message.chat.id, errand.sender.id, whispered, screen)
            elif table.stage == "playing" and not _is_lobby(errand):
                await telegram.delete(message.chat.id, message.message_id)
        elif whispered is None:
            await telegram.delete(message.chat.id, message.message_id)
        else:
            await telegram.delete_whisper(message.chat.id, errand.sender.id, whispered)


def _is_lobby(errand: Errand) -> bool:
    return any(isinstance(tap, taps.Lobby) for tap in errand.buttons())
