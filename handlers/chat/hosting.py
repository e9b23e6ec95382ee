"""Running a table: its lobby, and beginning, pausing and ending its game."""

from collections.abc import Callable

from handlers.chat.authority import act_as_host, require_host, require_member, require_own_chat
from handlers.chat.finding import seated
from handlers.chat.incoming.context import Context
from handlers.chat.respond import act, answer, ask_about_game, update_chat
from handlers.chat.routing import FOR_THE_HOST, TO_START, Command, route
from handlers.delivery.record import Refresh
from handlers.i18n.translator import later
from handlers.screens import taps
from handlers.screens.lobby import asks
from handlers.service import statistics
from handlers.table.model import Table
from handlers.table.people import lobby, seats
from handlers.table.settings import Page
from handlers.table.summary import summary_of


async def use_lobby(context: Context, tap: taps.Lobby) -> None:
    require_own_chat(context)
    if tap.verb not in ("join", "leave", "volunteer"):
        await require_host(context)
    elif tap.verb != "leave" and not seated(context, context.stored.value):
        await require_member(context)
        await statistics.rename(context.services, context.person)
    edit, notice = _lobby_action(context, tap.verb)
    stored = await act(context, edit)
    await answer(context, context.at(stored).t(notice))
    await update_chat(context, stored)


def _lobby_action(context: Context, verb: taps.LobbyVerb) -> tuple[Callable[[Table], Table], str]:
    """What a button of the lobby does to the table, and what its tapper is told."""

    def leave(table: Table) -> Table:
        lobby.require_lobby(table)
        return seats.leave(table, context.person.user, context.now())

    match verb:
        case "join":
            return lambda table: lobby.join(table, context.person), later("You are in.")
        case "leave":
            return leave, later("You have left the lobby.")
        case "volunteer":
            return lambda table: lobby.volunteer(table, context.person), later("You will be the Creature.")
        case "random":
            return lambda t: lobby.choose_creature(t, verb), later("The Creature will be picked at random.")
        case "computer":
            return lambda t: lobby.choose_creature(t, verb), later("The computer will be the Creature.")
        case "add":
            return lobby.add_computer, later("A computer player has joined.")
        case "remove":
            return lobby.remove_computer, later("A computer player has left.")
        case "settings" | "done":
            return lambda table: lobby.show_settings(table, Page.MAIN if verb == "settings" else None), ""
        case "begin":
            seed = context.services.new_seed
            return lambda table: lobby.begin(table, seed(), context.now()), later("The hunt begins!")


def _in_lobby(context: Context, table: Table) -> bool:
    return table.stage == "lobby" and seated(context, table)


def _paused(context: Context, table: Table) -> bool:
    return table.pause is not None


def _paused_by_host(context: Context, table: Table) -> bool:
    return table.paused_by_host


async def begin(context: Context) -> None:
    await act_as_host(context, _lobby_action(context, "begin")[0])


async def pause(context: Context) -> None:
    # Any outage must be given back first, or the clocks would stop with it counted off.
    await update_chat(context, context.stored)
    await act_as_host(context, lambda table: seats.pause(table, context.now()))


async def resume(context: Context, notice: str = "") -> None:
    table, user, board = context.stored.value, context.sender.id, Refresh("board", context.receipt)
    if table.pause and not table.paused_by_host and seated(context, table):
        # Any player's tap ends a pause that nobody asked for, and so does their /resume.
        stored = await act(context, lambda table: seats.wake(table, user, context.now()))
        await answer(context, notice)
        await update_chat(context, stored, board)
    else:
        await act_as_host(context, lambda table: seats.resume(table, user, context.now()), notice, board)


async def resume_by_button(context: Context, tap: taps.Resume) -> None:
    await resume(context, context.t("The game goes on."))


async def ask_to_end(context: Context) -> None:
    await require_host(context)
    summary = summary_of(context.stored.value, context.reader)
    await ask_about_game(context, asks.really_end(summary, context.asker))


async def end(context: Context, tap: taps.End) -> None:
    seats.require_live(context.stored.value)
    if tap.sure == "yes":
        await act_as_host(
            context, lambda table: seats.end(table, context.now()), context.t("The game is stopped.")
        )
    else:
        await act_as_host(context, lambda table: table, context.t("The game goes on."))


COMMANDS = (
    Command("begin", begin, later("Begin the game (host or admin)"), TO_START, "group", (_in_lobby,)),
    Command("pause", pause, later("Stop the clocks (host or admin)"), FOR_THE_HOST, table=(seated,)),
    Command(
        "resume",
        resume,
        later("Go on after a pause (host or admin)"),
        FOR_THE_HOST,
        table=(_paused, _paused_by_host, seated),
    ),
    Command("end", ask_to_end, later("End the game early"), FOR_THE_HOST, table=(seated,)),
)
TAPS = route(use_lobby) | route(resume_by_button) | route(end, ends_question=True)
