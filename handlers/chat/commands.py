"""Gathers every module's commands and taps, and runs a command. /start and /help lead to the others."""

from dataclasses import replace

from handlers.chat import (
    club,
    hosting,
    matches,
    opening,
    personal,
    playing,
    reading,
    reviewing,
    seating,
    settings,
)
from handlers.chat.authority import is_served
from handlers.chat.finding import at_game, has_named_player
from handlers.chat.incoming import gate
from handlers.chat.incoming.context import Context
from handlers.chat.respond import answer, ask_about_game, is_first_of_backlog, reply, update_chat
from handlers.chat.routing import Command, route
from handlers.i18n.translator import later
from handlers.screens import taps
from handlers.screens.lobby import asks, replies
from handlers.screens.lobby.personal import GAMES_PAYLOAD
from handlers.service import statistics
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person
from handlers.table.summary import summary_of


def listed(*, private: bool) -> list[Command]:
    """The commands in a private chat's menu, or in a group's."""
    return [one for one in COMMANDS.values() if one.menu in ("both", "private" if private else "group")]


def meant(typed: gate.Typed) -> Command | None:
    """An unknown command gets help, unless it names no bot and so may be another's."""
    if typed.name == "start" and typed.argument:
        return _LINK
    return _BY_ANY_NAME.get(typed.name, _UNKNOWN if typed.addressed else None)


async def run(command: Command, context: Context) -> None:
    if not (command.personal and context.in_private) and not await is_served(context):
        await reply(context, replies.not_allowed(context.t, context.room.chat))
        return
    if gate.is_late(context) and not command.read_only:
        raise Refused(Denial.LATE_COMMAND if await is_first_of_backlog(context) else Denial.REPEATED)
    await statistics.rename(context.services, Person(context.sender.id, context.sender.first_name))
    if not command.takes_text and any(map(str.isalnum, context.argument)):
        name, lettered = command.listed_as(private=context.in_private), len(context.live) > 1
        screen = replies.not_understood(context.t, name, context.argument, lettered and bool(command.table))
        await reply(context, screen)
    elif context.undecided:
        tables = [stored.value for stored in context.live]
        having = [table for table in tables if has_named_player(context, table)]
        unknown = seating.name_given(context) if has_named_player in command.table and not having else ""
        summaries = [summary_of(table) for table in having or tables]
        screen = asks.which_table(context.t, summaries, command.name, context.asker, context.named, unknown)
        await ask_about_game(context, screen)
    else:
        await command.run(context)


async def run_at_table(context: Context, tap: taps.AtTable) -> None:
    """The answer to "Which table?". The tapper counts as the command's sender."""
    command, table = COMMANDS.get(tap.command), context.stored.value
    if not (command and command.table and await is_served(context)):
        raise Refused(Denial.UNKNOWN_BUTTON)
    if not table.live or table.room != context.room:
        raise Refused(Denial.OVER)
    await command.run(replace(context, named=frozenset([tap.player])))
    await answer(context)


async def dismiss(context: Context, tap: taps.Dismiss) -> None:
    await answer(context, context.t("Nothing has changed."))


async def show_help(context: Context) -> None:
    private = context.in_private
    others = [one for one in listed(private=private) if one is not _HELP]
    meanings = {one.listed_as(private=private): one.help or one.description for one in others}
    await reply(context, replies.help_text(context.t, meanings, await reading.manual_for(context)))


async def help_with(context: Context) -> None:
    """The list of commands, or the manual's entry for any other word that follows /help."""
    word = context.argument.removeprefix("/").lower()
    await (reading.look_up_rule if word and word not in _BY_ANY_NAME else show_help)(context)


async def start(context: Context) -> None:
    if context.in_private:
        await reply(context, replies.welcome(context.t, await context.services.telegram.username()))
    else:
        await show_help(context)


async def follow_link(context: Context) -> None:
    """A link to the bot sends /start with a payload. If it added the bot to a group, the greeting answers."""
    if not context.in_private:
        return
    tap = taps.from_payload(context.argument)
    if isinstance(tap, taps.Hand | taps.MovePanel):
        # Following a link from the group is asking for the panel here.
        tap = taps.MovePanel(tap.game, "private")
    if isinstance(tap, taps.MovePanel | taps.Manual | taps.Replay | taps.Shared | taps.Story | taps.Review):
        context = await at_game(context, tap.game) if tap.game else context
        await TAPS.run(context, tap)
        if context.table and context.table.live and context.table.id not in context.updated:
            await update_chat(context, context.stored)
    else:
        await (personal.list_games(context) if context.argument == GAMES_PAYLOAD else start(context))


_START = Command("start", start, later("Learn the game by playing"), menu="private", read_only=True)
_LINK = replace(_START, run=follow_link, takes_text=True, read_only=False, personal=True)
_HELP = Command("help", help_with, later("How to use this bot"), takes_text=True, read_only=True)
_UNKNOWN = replace(_HELP, run=show_help)

_MODULES = (opening, seating, hosting, playing, settings, reading, club, personal)
COMMANDS: dict[str, Command] = {
    one.name: one for one in (_START, *(one for module in _MODULES for one in module.COMMANDS), _HELP)
}
"""In the order of the menus."""
_BY_ANY_NAME = COMMANDS | {one.group_name: one for one in COMMANDS.values() if one.group_name}

TAPS = (
    (opening.TAPS | seating.TAPS | hosting.TAPS | matches.TAPS | playing.TAPS)
    | (settings.TAPS | reading.TAPS | club.TAPS | personal.TAPS)
    | reviewing.TAPS
    | route(run_at_table, ends_question=True)
    | route(dismiss, ends_question=True)
)
