"""Pages to read: the manual, the story so far, the replay, and a shared game."""

from msgspec.structs import replace

import game
from handlers.chat import personal
from handlers.chat.finding import settings_here
from handlers.chat.incoming.context import Context, taps_on
from handlers.chat.panels import show_page
from handlers.chat.respond import reply
from handlers.chat.routing import Command, route
from handlers.i18n.translator import later
from handlers.screens import taps
from handlers.storage.records import readable_records
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.scene import Occupant, Scene
from handlers.table.viewing import scene_for


async def look_up_rule(context: Context) -> None:
    from handlers.screens.manual import manual

    await reply(context, manual.look_up(context.argument, await manual_for(context)))


async def manual_for(context: Context) -> taps.Manual:
    """The manual in the edition of the sender's table, with a way back to it if they are playing."""
    table, user = context.table, context.sender.id
    if context.in_private:
        # Of their games here and in groups, they mean the one that they reply to, or else last moved in.
        replied = {getattr(tap, "game", "") for tap in taps_on(context.replied)} if context.replied else set()
        own = [stored.value for stored in (*context.live, *await personal.live_games(context))]
        table = max(own, key=lambda one: (one.id in replied, _last_move(one, user)), default=None)
    settings = table.settings if table else await settings_here(context)
    playing = table and table.stage == "playing" and table.seat_of(user) is not None
    return taps.Manual(context.reader, settings.edition, "", table.id if table and playing else "")


def _last_move(table: Table, user: int) -> float:
    """A lobby counts for less than any game that has begun."""
    return max((one.acted_at for who, one in table.people if who == user and table.state), default=-1)


async def show_manual(context: Context, tap: taps.Manual) -> None:
    """The manual outlives the game whose board or hand linked to it, so it needs no table."""
    from handlers.screens.manual import manual

    # A button on a message that the sender alone sees carries their language already.
    if not (context.tap and (context.in_private or context.ephemeral)):
        tap = replace(tap, language=context.reader if context.table else context.own_language or tap.language)
    await show_page(context, tap, manual.page(tap))


async def show_story(context: Context, tap: taps.Story) -> None:
    from handlers.screens.story import so_far

    table = context.stored.value
    if table.state is None:
        raise Refused(Denial.UNKNOWN_BUTTON)
    # A page is sent into the group, where no secret may go, so there it tells only what is public.
    seat = table.seat_of(context.sender.id) if table.live else None
    viewer = seat if context.in_private else None
    scene = scene_for(table, viewer, language=context.reader) if table.live else await past_scene(context)
    await show_page(context, tap, so_far.page(scene, tap, seated=seat is not None))


async def show_replay(context: Context, tap: taps.Replay) -> None:
    from handlers.screens.story import replay

    table = context.stored.value
    if table.stage != "over":
        raise Refused(Denial.NOT_OVER)
    await show_page(
        context, tap, replay.page(await past_scene(context), game.secrets(table.begun()), tap.page)
    )


async def show_shared(context: Context, tap: taps.Shared) -> None:
    """A game that is running, was stopped, has expired or never was gets one and the same answer."""
    from handlers.screens.story import shared

    table = context.table
    if table is None or table.stage != "over":
        raise Refused(Denial.NO_REPLAY)
    await show_page(context, tap, shared.cover(await past_scene(context), int(table.expires(context.now()))))


async def past_scene(context: Context) -> Scene:
    """A game that has ended, for anyone to read. It does not name those who have since sent /forget."""
    table = context.stored.value
    records = await readable_records(context.services, table.everyone)
    # A record that cannot be read may be one of an erasure.
    forgotten = table.everyone.keys() - {
        user for user, record in records.items() if record.forgotten_at < table.ended_at
    }

    def shown(one: Occupant) -> Occupant:
        name = context.t("Anonymous") if one.user in forgotten else one.name
        return replace(one, name=name, former=tuple(map(shown, one.former)))

    scene = scene_for(table, None, language=context.reader)
    return replace(scene, seats=tuple(map(shown, scene.seats)))


COMMANDS = (
    Command(
        "rules",
        look_up_rule,
        later("Look up a rule, place or card"),
        help=later("The manual; add a word to look it up"),
        takes_text=True,
        ephemeral=True,
        group_name="manual",
        read_only=True,
    ),
)
TAPS = route(show_manual) | route(show_story) | route(show_replay) | route(show_shared)
