"""Pages to read: the manual, the story so far, and the replay."""

from msgspec.structs import replace

import game
from handlers.chat.finding import settings_here
from handlers.chat.incoming.context import Context
from handlers.chat.panels import show_page
from handlers.chat.respond import reply
from handlers.chat.routing import Command, route
from handlers.i18n.translator import later
from handlers.screens import taps
from handlers.table.refusal import Denial, Refused
from handlers.table.viewing import scene_for


async def look_up_rule(context: Context) -> None:
    from handlers.screens.manual import manual

    table, edition = context.table, (await settings_here(context)).edition
    playing = table and table.stage == "playing" and table.seat_of(context.sender.id) is not None
    game_id = table.id if table and playing else ""
    await reply(context, manual.look_up(context.argument, context.reader, edition, game_id))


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
    scene = scene_for(table, seat if context.in_private else None, language=context.reader)
    await show_page(context, tap, so_far.page(scene, tap, seated=seat is not None))


async def show_replay(context: Context, tap: taps.Replay) -> None:
    from handlers.screens.story import replay

    table = context.stored.value
    if table.stage != "over":
        raise Refused(Denial.NOT_OVER)
    scene = scene_for(table, None, language=context.reader)
    await show_page(context, tap, replay.page(scene, game.secrets(table.begun()), tap.page))


COMMANDS = (
    Command(
        "rules",
        look_up_rule,
        later("Look up a rule, place or card"),
        help=later("The manual; /rules jungle looks one thing up"),
        ephemeral=True,
        read_only=True,
    ),
)
TAPS = route(show_manual) | route(show_story) | route(show_replay)
