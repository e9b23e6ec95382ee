"""What a group keeps between games: its settings, statistics and waiting list."""

from msgspec.structs import replace

from handlers.chat.authority import is_admin
from handlers.chat.finding import group_of, look_up_language, room_settings, starting_settings
from handlers.chat.incoming import gate
from handlers.chat.incoming.request import Request
from handlers.chat.respond import answer, reply, revise, withdraw_question
from handlers.i18n.translator import Translator
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.lobby import asks, replies, standings
from handlers.service import rooms, statistics, waiting
from handlers.storage import chats
from handlers.storage.records import RECORDS
from handlers.table.people.names import display_name
from handlers.table.people.record import Record
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings, changed


async def show_stats(request: Request, _: str) -> None:
    await room_settings(request)
    await reply(request, await _stats(request, "all"))


async def wait_for_lobby(request: Request, _: str) -> None:
    await room_settings(request)
    if request.in_private:
        raise Refused(Denial.GROUPS_ONLY)
    person = replace(request.person, name=display_name(request.person.name))
    await waiting.add(request.services, request.room.chat, person)
    tables = [stored.value for stored in (await rooms.games_in(request.services, request.room)).live]
    lobby_open = any(table.stage == "lobby" and not table.has_player(person.user) for table in tables)
    await reply(request, replies.will_call(request.t, lobby_open))


async def forget(request: Request, _: str) -> None:
    await room_settings(request)
    await reply(request, asks.really_forget(request.t, request.person.user, int(request.now()) + 1))


async def show_settings(request: Request) -> None:
    await reply(request, await _settings(request))


async def on_tap(request: Request, tap: taps.ClubTap) -> None:
    await look_up_language(request)
    await room_settings(request)
    match tap:
        case taps.Forget():
            if tap.user != request.sender.id:
                raise Refused(Denial.NOT_FOR_YOU)
            await statistics.forget(request.services, tap.user, min(tap.asked_at, request.now() + 1))
            await answer(request, replies.forgotten(request.t), alert=True)
            await withdraw_question(request)
        case taps.Stats():
            await _turn_stats(request, tap)
        case taps.GroupSet():
            if not request.in_private and not await is_admin(request, request.room):
                raise Refused(Denial.ADMINS_ONLY)
            if tap.name:
                await _change_setting(request, tap)
            await answer(request)
            await revise(request, await _settings(request))


async def _turn_stats(request: Request, tap: taps.Stats) -> None:
    if request.in_private:
        raise Refused(Denial.GROUPS_ONLY)
    if not tap.post:
        await answer(request)
        return await revise(request, await _stats(request, tap.page))
    if await gate.was_handled(request):
        raise Refused(Denial.REPEATED)
    club = await statistics.club_of(request.services, await group_of(request))
    settings = await starting_settings(request)
    page = standings.group_page(Translator(settings.language), club, tap.page, request.now(), settings.zone)
    posted = await reply(request, Screen(page), public=True)
    await answer(request, standings.posted(request.t, bool(posted)))
    return await gate.mark_handled(request)


async def _stats(request: Request, page: standings.Page) -> Screen:
    services, person = request.services, request.person
    own = replace(await RECORDS.get(services, person.user) or Record(), name=display_name(person.name))
    group = await group_of(request)
    club = None if request.in_private else await statistics.club_of(services, group)
    return standings.standings(request.t, own, club, page, request.now(), (group.settings or Settings()).zone)


async def _settings(request: Request) -> Screen:
    settings, group = await starting_settings(request), await group_of(request)
    return asks.group_settings(request.t, settings, None if request.in_private else group.admins_open)


async def _change_setting(request: Request, tap: taps.GroupSet) -> None:
    first = await starting_settings(request)

    def edit(group: chats.Group) -> chats.Group:
        if tap.name == "admins_open" and not request.in_private:
            return replace(group, admins_open=tap.value == "1")
        settings = changed(group.settings or first, tap.name, tap.value)
        if settings is None:
            raise Refused(Denial.UNKNOWN_BUTTON)
        return replace(group, settings=settings)

    await chats.edit_group(request.services, request.room.chat, edit)
