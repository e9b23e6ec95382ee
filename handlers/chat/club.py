"""What a group keeps between games: its statistics and its waiting list."""

from msgspec.structs import replace

from handlers.chat.finding import group_of, seated, starting_settings
from handlers.chat.incoming import gate
from handlers.chat.incoming.context import Context
from handlers.chat.respond import answer, reply, revise
from handlers.chat.routing import Command, route
from handlers.i18n.translator import Translator, later
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.lobby import replies, standings
from handlers.service import waiting
from handlers.storage.records import CLUBS, RECORDS
from handlers.table.people.club import standings_of
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import Settings


async def wait_for_lobby(context: Context) -> None:
    from handlers.i18n.times import means_off

    if context.in_private:
        raise Refused(Denial.GROUPS_ONLY)
    if not context.argument:
        await _start_waiting(context)
    elif means_off(context.argument):
        await stop_waiting(context, taps.StopWaiting())
    else:
        await reply(context, replies.not_understood(context.t, "nextgame", context.argument))


async def _start_waiting(context: Context) -> None:
    person = replace(context.person, name=display_name(context.person.name))
    await waiting.add(context.services, context.room.chat, person)
    lobby_open = any(one.value.stage == "lobby" and not seated(context, one.value) for one in context.live)
    await reply(context, replies.will_call(context.t, lobby_open))


async def stop_waiting(context: Context, tap: taps.StopWaiting) -> None:
    await waiting.withdraw(context.services, context.room.chat, context.person.user)
    text = context.t("🔕 You are off this group's waiting list. /nextgame puts you back on it.")
    await (answer(context, text, alert=True) if context.tap else reply(context, Screen(text)))


async def show_stats(context: Context) -> None:
    await reply(context, await _stats(context, "all"))


async def turn_stats(context: Context, tap: taps.Stats) -> None:
    if context.in_private:
        raise Refused(Denial.GROUPS_ONLY)
    if not tap.post:
        await answer(context)
        return await revise(context, await _stats(context, tap.page))
    if await gate.was_handled(context):
        raise Refused(Denial.REPEATED)
    club = await CLUBS.get_or_new(context.services, (await group_of(context)).key)
    settings = await starting_settings(context)
    page = standings.group_page(Translator(settings.language), club, tap.page, context.now(), settings.zone)
    t, posted = context.t, await reply(context, Screen(page), public=True)
    await answer(
        context, t("Posted.") if posted else t("I cannot post here just now. Try again in a minute.")
    )
    return await gate.mark_handled(context)


async def _stats(context: Context, page: standings.Page) -> Screen:
    services, person = context.services, context.person
    own = replace(await RECORDS.get_or_new(services, person.user), name=display_name(person.name))
    if context.in_private:
        return standings.own_page(context.t, own)
    group, now = await group_of(context), context.now()
    club, mine = await CLUBS.get_or_new(services, group.key), standings_of(person.user, own, group.key, now)
    return standings.standings(context.t, own, mine, club, page, now, (group.settings or Settings()).zone)


COMMANDS = (
    Command(
        "stats",
        show_stats,
        later("Records, leaderboards and recent games"),
        ephemeral=True,
        group_name="scores",
        read_only=True,
        personal=True,
    ),
    Command(
        "nextgame",
        wait_for_lobby,
        later("Tell me when the next game opens here"),
        menu="group",
        takes_text=True,
        ephemeral=True,
        read_only=True,
    ),
)
TAPS = route(turn_stats) | route(stop_waiting)
