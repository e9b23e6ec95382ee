"""What belongs to one person across all their chats: /language, /games and /forget."""

import asyncio
from dataclasses import replace

from handlers.chat.incoming.context import Context
from handlers.chat.respond import answer, reply, update_chat
from handlers.chat.routing import Command, route
from handlers.i18n import languages
from handlers.i18n.translator import later
from handlers.screens import taps
from handlers.screens.lobby import asks, personal
from handlers.service import games, statistics
from handlers.storage import accounts
from handlers.storage.repository import NewerFormat, Stored
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.refusal import Denial, Refused
from handlers.table.viewing import scene_for


async def set_language(context: Context) -> None:
    if language := languages.named(context.argument):
        await speak(context, taps.Speak(language))
    else:
        await reply(context, personal.language_menu(context.t, context.argument))


async def speak(context: Context, tap: taps.Speak) -> None:
    """Store the choice, pass it on to the person's games, and confirm it in the new language."""
    services, user, changed = context.services, context.person.user, []
    await accounts.choose_language(services, user, tap.language)
    context = replace(context, chosen_language=tap.language)
    # A table that they have only just joined may not be on their list yet.
    for before in {one.value.id: one for one in (*context.live, *await live_games(context))}.values():
        after = await games.amend(services, before, lambda table: readers.choose(table, user, tap.language))
        if after.version != before.version:
            changed.append(after)
        if context.table and context.table.id == after.value.id:
            context = context.at(after)
    screen = personal.language_chosen(context.t, tap.language)
    await (answer(context, screen.text, alert=True) if context.tap else reply(context, screen))
    for stored in changed:
        await update_chat(context, stored)


async def list_games(context: Context) -> None:
    if not context.in_private:
        # Which other groups someone plays in is nobody else's business.
        await reply(
            context, personal.games_are_private(context.t, await context.services.telegram.username())
        )
        return
    tables = [stored.value for stored in await live_games(context)]
    scenes = [scene_for(table, table.seat_of(context.sender.id)) for table in tables if table.state]
    await reply(context, personal.running_games(context.t, scenes))


async def live_games(context: Context) -> list[Stored[Table]]:
    """A game that was abandoned just expires, so it is taken off the person's list here."""
    services, user, expired = context.services, context.person.user, []

    async def load(game_id: str) -> Stored[Table] | None:
        try:
            return await games.load(services, game_id)
        except (Refused, NewerFormat) as error:
            if isinstance(error, Refused) and error.why is Denial.GONE:
                expired.append(game_id)
            return None

    found = await asyncio.gather(*map(load, (await accounts.ACCOUNTS.get_or_new(services, user)).games))
    if expired:
        await accounts.drop_games(services, user, expired)
    return [stored for stored in found if stored and user in stored.value.members]


async def ask_to_forget(context: Context) -> None:
    await reply(context, asks.really_forget(context.t, context.person.user, int(context.now()) + 1))


async def forget(context: Context, tap: taps.Forget) -> None:
    if tap.user != context.sender.id:
        raise Refused(Denial.NOT_FOR_YOU)
    await statistics.forget(context.services, tap.user, min(tap.asked_at, context.now() + 1))
    notice = context.t(
        "Your record is erased. Your name stays in games and matches you played, for 30 days after their end."
    )
    await answer(context, notice, alert=True)
    await live_games(context)  # This leaves only the games that still exist on their list.


COMMANDS = (
    Command(
        "language",
        set_language,
        later("Choose my own language"),
        takes_text=True,
        ephemeral=True,
        group_name="mylanguage",
        personal=True,
    ),
    Command("games", list_games, later("My running games"), menu="private", read_only=True, personal=True),
    Command("forget", ask_to_forget, later("Erase my record"), ephemeral=True, read_only=True, personal=True),
)
TAPS = route(speak) | route(forget, ends_question=True)
