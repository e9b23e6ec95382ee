"""What needs no running game: the manual, replays and help."""

from contextlib import suppress
from typing import cast

from msgspec.structs import replace

import game
from handlers.chat.finding import load_game, look_up_language, room_settings
from handlers.chat.incoming.request import Request
from handlers.chat.panels import show_page
from handlers.chat.respond import reply, update_chat
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.storage.repository import NewerFormat
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.viewing import scene_for


async def on_tap(request: Request, tap: taps.Manual | taps.Replay | taps.Story) -> None:
    """Loading the game gives an absent player their seat back, so its messages are updated afterwards."""
    stored = None
    if isinstance(tap, taps.Manual):
        request.language = tap.language
        # The manual outlives the game whose board or hand linked to it.
        with suppress(Refused, NewerFormat):
            stored = await load_game(request, tap.game) if tap.game else None
        await _show_manual(request, tap)
    else:
        stored = await load_game(request, tap.game)
        await _show_past(request, tap, stored.value)
    if stored and stored.value.live:
        await update_chat(request, stored)


async def _show_manual(request: Request, tap: taps.Manual) -> None:
    from handlers.screens.manual import manual

    message = request.message
    # A button on a message that the sender alone sees carries their language already.
    if not (request.tap and message and (request.in_private or message.ephemeral_message_id is not None)):
        await look_up_language(request)
        tap = replace(tap, language=request.reader)
    await show_page(request, tap, manual.page(tap))


async def _show_past(request: Request, tap: taps.Replay | taps.Story, table: Table) -> None:
    from handlers.screens.story import replay, so_far

    if isinstance(tap, taps.Story):
        if table.state is None:
            raise Refused(Denial.UNKNOWN_BUTTON)
        # A page is sent into the group, where no secret may go, so there it tells only what is public.
        seat = table.seat_of(request.sender.id) if table.live else None
        scene = scene_for(table, seat if request.in_private else None, language=request.reader)
        return await show_page(
            request, cast(taps.Replay, tap), so_far.page(scene, tap, seated=seat is not None)
        )
    if table.stage != "over":
        raise Refused(Denial.NOT_OVER)
    return await show_page(
        request,
        tap,
        replay.page(scene_for(table, None, language=request.reader), game.secrets(table.begun()), tap.page),
    )


async def show_help(request: Request, _: str) -> None:
    settings = await room_settings(request)
    await reply(request, replies.help_text(replace(settings, language=request.reader), request.in_private))


async def show_rules(request: Request, query: str) -> None:
    from handlers.screens.manual import manual

    settings = await room_settings(request)
    table = request.table
    playing = table and table.stage == "playing" and table.seat_of(request.sender.id) is not None
    game_id = table.id if table and playing else ""
    await reply(request, manual.look_up(query, request.reader, settings.edition, game_id))
