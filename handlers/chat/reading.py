"""What needs no running game: the manual, replays, records and help."""

from msgspec.structs import replace

import game
from handlers.chat.errand import Errand
from handlers.chat.panels import show_page
from handlers.screens import taps
from handlers.screens.lobby import replies, standings
from handlers.service import rooms
from handlers.storage import chats, records
from handlers.storage.repository import NewerFormat
from handlers.table.names import display_name
from handlers.table.record import Record
from handlers.table.refusal import Refusal, Refused
from handlers.table.settings import Settings
from handlers.table.viewing import scene_for


async def on_tap(errand: Errand, tap: taps.Manual | taps.Replay) -> None:
    from handlers.screens.manual import manual
    from handlers.screens.story import replay

    if isinstance(tap, taps.Manual):
        errand.language = tap.language
        return await show_page(errand, tap, manual.page(tap))
    table = (await errand.load(tap.game)).value
    if table.stage != "over":
        raise Refused(Refusal.NOT_OVER)
    return await show_page(
        errand, tap, replay.page(scene_for(table, None), game.secrets(table.begun()), tap.page)
    )


async def use_chats_language(errand: Errand) -> Settings:
    """Also gives the room's other settings."""
    try:
        stored = await rooms.current_game(errand.services, errand.room)
    except NewerFormat:
        stored = None
    if stored is not None:
        errand.notice(stored.value)
        settings = stored.value.settings
    else:
        group = await chats.GROUPS.get(errand.services, errand.room.chat)
        settings = (group and group.settings) or Settings(language=errand.language)
    errand.language = settings.language
    return settings


async def show_help(errand: Errand, _: str) -> None:
    settings = await use_chats_language(errand)
    await errand.reply(replies.help_text(settings, errand.in_private))


async def show_rules(errand: Errand, query: str) -> None:
    from handlers.screens.manual import manual

    settings = await use_chats_language(errand)
    if query:
        await errand.reply(manual.look_up(query, settings.language, settings.edition))
    else:
        await errand.reply(manual.page(taps.Manual(settings.language, settings.edition, "")))


async def show_stats(errand: Errand, _: str) -> None:
    await use_chats_language(errand)
    services, person = errand.services, errand.person
    own = replace(
        await records.RECORDS.get(services, person.user) or Record(), name=display_name(person.name)
    )
    group = None if errand.in_private else await chats.GROUPS.get(services, errand.room.chat)
    members = await records.of_group(services, group) if group else []
    await errand.reply(standings.standings(errand.t, own, group.key if group else 0, members))


async def wait_for_lobby(errand: Errand, _: str) -> None:
    await use_chats_language(errand)
    if errand.in_private:
        raise Refused(Refusal.GROUPS_ONLY)
    person = replace(errand.person, name=display_name(errand.person.name))
    await records.wait_for_lobby(errand.services, errand.room.chat, person)
    await errand.reply(replies.will_call(errand.t))


async def forget(errand: Errand, argument: str) -> None:
    if argument:
        # "/forget it" is a figure of speech, and erasing cannot be undone.
        await show_help(errand, argument)
        return
    await use_chats_language(errand)
    assert errand.message is not None
    # Telegram's date is in whole seconds, and a game that ended within that second is included.
    await records.forget(errand.services, errand.person.user, errand.message.date + 1)
    await errand.reply(replies.forgotten(errand.t))
