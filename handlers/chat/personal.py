"""What belongs to one person across all their chats: /language and /games."""

from contextlib import suppress

from handlers.chat.finding import room_games, room_settings
from handlers.chat.incoming.request import Request
from handlers.chat.respond import answer, reply, update_chat
from handlers.i18n import languages
from handlers.i18n.languages import Language
from handlers.screens import taps
from handlers.screens.lobby import personal
from handlers.service import games
from handlers.storage import accounts
from handlers.storage.repository import NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.refusal import Refused
from handlers.table.viewing import scene_for


async def set_language(request: Request, typed: str) -> None:
    await room_settings(request)
    if (language := languages.named(typed)) is None:
        await reply(request, personal.language_menu(request.t, typed))
        return
    changed = await _choose(request, language)
    await reply(request, personal.language_chosen(request.t, language))
    for stored in changed:
        await update_chat(request, stored)


async def on_tap(request: Request, tap: taps.Speak) -> None:
    changed = await _choose(request, tap.language)
    await answer(request, personal.language_chosen(request.t, tap.language).text, alert=True)
    for stored in changed:
        await update_chat(request, stored)


async def list_games(request: Request, _: str) -> None:
    await room_settings(request)
    if not request.in_private:
        # Which other groups someone plays in is nobody else's business.
        await reply(
            request, personal.games_are_private(request.t, await request.services.telegram.username())
        )
        return
    tables = [stored.value for stored in await _live_games(request)]
    scenes = [scene_for(table, table.seat_of(request.sender.id)) for table in tables if table.state]
    await reply(request, personal.running_games(request.t, scenes))


async def _choose(request: Request, language: Language) -> list[Stored[Table]]:
    """Store the choice, and pass it on to the person's games. Returns the games that it changed."""
    user, changed = request.person.user, []
    await accounts.choose_language(request.services, user, language)
    request.chosen_language = language
    # /forget empties the person's list, and they may still be playing in this chat.
    here = (await room_games(request)).live if request.message else []
    for before in {stored.value.id: stored for stored in (*here, *await _live_games(request))}.values():
        after = await games.amend(request.services, before, lambda t: readers.choose(t, user, language))
        if after.version != before.version:
            changed.append(after)
    request.table = request.table and readers.choose(request.table, user, language)
    return changed


async def _live_games(request: Request) -> list[Stored[Table]]:
    services, user, found = request.services, request.person.user, []
    for game_id in (await accounts.of(services, user)).games:
        with suppress(Refused, NewerFormat):
            stored = await games.load(services, game_id)
            if user in stored.value.members:
                found.append(stored)
    return found
