"""/settings for a table or for a chat's next games, and /timezone and /quiet for all its tables at once."""

from msgspec.structs import replace

from handlers.chat.authority import act_as_host, is_admin, require_host
from handlers.chat.finding import group_of, seated, settings_here, starting_settings
from handlers.chat.incoming.context import Context
from handlers.chat.respond import act, answer, reply, revise, update_chat, withdraw_question
from handlers.chat.routing import FOR_THE_HOST, Command, route
from handlers.i18n.languages import Language
from handlers.i18n.translator import Translator, later
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.lobby import quiet_hours
from handlers.screens.lobby import settings as screens
from handlers.service import games, rooms
from handlers.storage import chats
from handlers.table.people import lobby, seats
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import PAGES, Page, changed, lasting
from handlers.table.summary import summary_of


async def show(context: Context) -> None:
    if context.found is Denial.NO_GAME:
        await reply(context, await _for_next_games(context, Page.MAIN))
    else:
        await reply(context, screens.on_request(summary_of(context.stored.value, context.reader)))


async def set_for_table(context: Context, tap: taps.Set) -> None:
    await require_host(context)
    stored = await act(context, lambda table: seats.change_setting(table, tap.name, tap.value, context.now()))
    context, offered = context.at(stored), context.buttons()
    await answer(context, screens.explained(context.t, stored.value.settings, tap.name))
    await update_chat(context, stored)
    # The lobby has these buttons too. A reply to /settings goes once it is used.
    if tap in offered and not any(isinstance(other, taps.Lobby) for other in offered):
        await withdraw_question(context)


async def turn_page(context: Context, tap: taps.SettingsPage) -> None:
    """The lobby's page is the host's to turn. Anyone may read on in a reply to /settings."""
    if any(isinstance(other, taps.Lobby) for other in context.buttons()):
        await act_as_host(context, lambda table: lobby.show_settings(table, tap.page))
    else:
        _require_offered(context, tap)
        seats.require_live(context.stored.value)
        await revise(
            context, screens.on_request(summary_of(context.stored.value, _reader(context)), tap.page)
        )
    await answer(context)


def _require_offered(context: Context, tap: taps.Tap) -> None:
    """A client can send any data from any message, and that must not get a board overwritten."""
    if tap not in context.buttons():
        raise Refused(Denial.STALE)


def _reader(context: Context) -> Language:
    """A page that the whole group sees stays in the group's language, whoever turns it."""
    return context.reader if context.in_private or context.ephemeral else context.language


async def set_for_group(context: Context, tap: taps.GroupSet) -> None:
    if tap.name:
        await _change_group(context, tap)
        page = PAGES.get(tap.name, Page.MAIN)
    else:
        _require_offered(context, tap)
        page = Page(tap.value or Page.MAIN)
    await answer(context)
    await revise(context, await _for_next_games(context, page))


async def _change_group(context: Context, tap: taps.GroupSet) -> None:
    if not context.in_private and not await is_admin(context, context.room):
        raise Refused(Denial.ADMINS_ONLY)
    first = await starting_settings(context)

    def edit(group: chats.Group) -> chats.Group:
        if tap.name == "admins_open" and not context.in_private:
            return replace(group, admins_open=tap.value == "1")
        settings = changed(group.settings or first, tap.name, tap.value)
        if settings is None or settings != lasting(settings):
            raise Refused(Denial.UNKNOWN_BUTTON)
        return replace(group, settings=settings)

    await chats.edit_group(
        context.services, context.room.chat, lambda group: edit(group).chosen([tap.name], context.now())
    )


async def _for_next_games(context: Context, page: Page) -> Screen:
    settings, group = await starting_settings(context), await group_of(context)
    admins_open = None if context.in_private else group.admins_open
    return screens.for_next_games(Translator(_reader(context)), settings, admins_open, page)


async def set_zone(context: Context) -> None:
    from handlers.i18n import times

    typed = context.argument
    if not typed:
        await reply(context, quiet_hours.status(context.t, await settings_here(context), context.now()))
    elif zone := times.zone_named(typed):
        await _change_everywhere(context, zone=zone)
    else:
        await reply(context, quiet_hours.unknown_zone(context.t, typed, times.zones_like(typed)))


async def set_hours(context: Context) -> None:
    from handlers.i18n import times

    typed, hours = context.argument, times.hours_in(context.argument)
    if not typed:
        await reply(context, quiet_hours.status(context.t, await settings_here(context), context.now()))
    elif hours is None and not times.means_off(typed):
        await reply(context, quiet_hours.unreadable_hours(context.t, typed))
    elif hours and quiet_hours.is_too_long(hours):
        await reply(context, quiet_hours.too_long(context.t, hours))
    else:
        await _change_everywhere(context, quiet=hours)


async def pick_hours(context: Context, tap: taps.Quiet) -> None:
    hours = None if tap.begins == tap.ends else (tap.begins, tap.ends)
    if hours and quiet_hours.is_too_long(hours):
        raise Refused(Denial.UNKNOWN_BUTTON)
    await _change_everywhere(context, quiet=hours)


async def _change_everywhere(context: Context, **values: object) -> None:
    services, room = context.services, context.room
    live = await rooms.live_in_chat(services, room.chat)
    hosts = [stored.value.host for stored in live]
    if not (room.private or context.sender.id in hosts or await is_admin(context, room)):
        raise Refused(Denial.HOST_ONLY)
    first = await starting_settings(context)
    group = await chats.choose_settings(services, room.chat, first, **values)
    settings = group.settings or first
    for stored in live:
        await update_chat(context, stored)  # Any outage is given back before the clocks are set anew.
    adopted = [
        await games.amend(
            services, stored, lambda table: seats.adopt_quiet_hours(table, settings, context.now())
        )
        for stored in live
    ]
    status = quiet_hours.status(context.t, settings, context.now())
    await answer(context)
    # A client can send any data from any message, and that must not get a board overwritten.
    in_place = context.tap and any(isinstance(tap, taps.Quiet) for tap in context.buttons())
    await (revise(context, status) if in_place else reply(context, status, urgent=True))
    for stored in adopted:
        await update_chat(context, stored)


_QUIET = later("Quiet hours for slow games")
COMMANDS = (
    Command(
        "settings",
        show,
        later("Language, clock and other settings"),
        help=FOR_THE_HOST,
        table=(seated,),
        read_only=True,
    ),
    Command("quiet", set_hours, _QUIET, menu="group", takes_text=True, ephemeral=True),
    Command("timezone", set_zone, later("Time zone of the quiet hours"), _QUIET, "group", takes_text=True),
)
TAPS = route(set_for_table) | route(turn_page) | route(set_for_group) | route(pick_hours)
