"""What needs no running game: the manual, replays, records and help."""

from msgspec.structs import replace

import game
from handlers.chat.finding import load_game, room_settings
from handlers.chat.panels import show_page
from handlers.chat.request import Request
from handlers.chat.respond import reply
from handlers.screens import taps
from handlers.screens.lobby import replies, standings
from handlers.storage import chats, records
from handlers.table.names import display_name
from handlers.table.record import Record
from handlers.table.refusal import Denial, Refused
from handlers.table.viewing import scene_for


async def on_tap(request: Request, tap: taps.Manual | taps.Replay) -> None:
    from handlers.screens.manual import manual
    from handlers.screens.story import replay

    if isinstance(tap, taps.Manual):
        request.language = tap.language
        return await show_page(request, tap, manual.page(tap))
    table = (await load_game(request, tap.game)).value
    if table.stage != "over":
        raise Refused(Denial.NOT_OVER)
    return await show_page(
        request, tap, replay.page(scene_for(table, None), game.secrets(table.begun()), tap.page)
    )


async def show_help(request: Request, _: str) -> None:
    settings = await room_settings(request)
    await reply(request, replies.help_text(settings, request.in_private))


async def show_rules(request: Request, query: str) -> None:
    from handlers.screens.manual import manual

    settings = await room_settings(request)
    if query:
        await reply(request, manual.look_up(query, settings.language, settings.edition))
    else:
        await reply(request, manual.page(taps.Manual(settings.language, settings.edition, "")))


async def show_stats(request: Request, _: str) -> None:
    await room_settings(request)
    services, person = request.services, request.person
    own = replace(
        await records.RECORDS.get(services, person.user) or Record(), name=display_name(person.name)
    )
    group = None if request.in_private else await chats.GROUPS.get(services, request.room.chat)
    members = await records.of_group(services, group) if group else []
    await reply(request, standings.standings(request.t, own, group.key if group else 0, members))


async def wait_for_lobby(request: Request, _: str) -> None:
    await room_settings(request)
    if request.in_private:
        raise Refused(Denial.GROUPS_ONLY)
    person = replace(request.person, name=display_name(request.person.name))
    await records.wait_for_lobby(request.services, request.room.chat, person)
    await reply(request, replies.will_call(request.t))


async def forget(request: Request, argument: str) -> None:
    if argument:
        # "/forget it" is a figure of speech, and erasing cannot be undone.
        await show_help(request, argument)
        return
    await room_settings(request)
    assert request.message is not None
    # Telegram's date is in whole seconds, and a game that ended within that second is included.
    await records.forget(request.services, request.person.user, request.message.date + 1)
    await reply(request, replies.forgotten(request.t))
