"""/timezone and /quiet. They belong to the group, so they change all its tables at once."""

from collections.abc import Callable

from msgspec.structs import replace

from handlers.chat.authority import is_admin
from handlers.chat.finding import room_settings, starting_settings
from handlers.chat.incoming.request import Request
from handlers.chat.respond import reply, update_chat
from handlers.messages import Room
from handlers.screens.lobby import quiet_hours
from handlers.service import games, rooms
from handlers.storage import chats
from handlers.table import quiet
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings


async def set_zone(request: Request, typed: str) -> None:
    from handlers.i18n import times

    settings = await room_settings(request)
    if not typed:
        await reply(request, quiet_hours.status(request.t, settings, request.now()))
    elif zone := times.zone_named(typed):
        await _change(request, lambda old: replace(old, zone=zone))
    else:
        await reply(request, quiet_hours.unknown_zone(request.t, typed, times.zones_like(typed)))


async def set_hours(request: Request, typed: str) -> None:
    from handlers.i18n import times

    settings, hours = await room_settings(request), times.hours_in(typed)
    if not typed:
        await reply(request, quiet_hours.status(request.t, settings, request.now()))
    elif hours is None and not times.means_off(typed):
        await reply(request, quiet_hours.unreadable_hours(request.t, typed))
    elif hours and (hours[1] - hours[0]) % (24 * 60) > quiet.LONGEST:
        await reply(request, quiet_hours.too_long(request.t, hours))
    else:
        await _change(request, lambda old: replace(old, quiet=hours))


async def _change(request: Request, edit: Callable[[Settings], Settings]) -> None:
    services, room = request.services, request.room
    live = [
        *(await rooms.games_in(services, Room(room.chat))).live,
        *await rooms.games_in_topics(services, room.chat),
    ]
    hosts = [stored.value.host for stored in live]
    if not (room.private or request.sender.id in hosts or await is_admin(request, room)):
        raise Refused(Denial.HOST_ONLY)
    first = await starting_settings(request)
    group = await chats.edit_group(
        services, room.chat, lambda g: replace(g, settings=edit(g.settings or first))
    )
    settings = group.settings or first
    changed = [
        await games.amend(
            services, stored, lambda table: seats.adopt_quiet_hours(table, settings, request.now())
        )
        for stored in live
    ]
    await reply(request, quiet_hours.status(request.t, settings, request.now()), urgent=True)
    for stored in changed:
        await update_chat(request, stored)
