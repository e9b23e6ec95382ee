"""Coming and going: joining late, leaving, and removing a player."""

from collections.abc import Callable

from handlers.chat.authority import act_as_host, require_host, require_member
from handlers.chat.finding import has_named_player, seated
from handlers.chat.incoming import arguments
from handlers.chat.incoming.context import Context
from handlers.chat.respond import act, answer, ask_about_game, reply, update_chat
from handlers.chat.routing import FOR_THE_HOST, TO_START, Command, route
from handlers.delivery import alerts
from handlers.delivery.record import Refresh
from handlers.i18n.translator import later
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.lobby import asks, replies
from handlers.table.model import Table
from handlers.table.people import latecomers, seats
from handlers.table.people.names import display_name
from handlers.table.summary import summary_of
from handlers.table.viewing import scene_for


def _may_join(context: Context, table: Table) -> bool:
    seat = table.seat_of(context.sender.id)
    return table.stage == "lobby" if seat is None else table.players[seat].presence in ("away", "left")


def _named_still_plays(context: Context, table: Table) -> bool:
    return any(table.has_player(user) for user in context.named)


async def join(context: Context) -> None:
    """Sit down in a lobby, take one's own seat back, or ask the host for a computer's."""
    person = context.person
    await require_member(context)
    stored = await act(context, lambda table: latecomers.join(table, person, context.now()))
    await update_chat(context, stored, Refresh("request", context.receipt, person.user))


async def leave(context: Context) -> None:
    await _vacate(context, context.person.user, seats.leave)


async def kick(context: Context) -> None:
    """The player is named, or their message is replied to. Otherwise the host picks from a list."""
    await require_host(context)
    table = context.stored.value
    named = [user for user, _ in table.people if user in context.named]
    if named == [context.sender.id]:
        await _ask_to_kick_self(context)
    elif len(named) == 1:
        await _vacate(context, named[0], seats.kick)
    else:
        unknown = "" if named else name_given(context)
        screen = asks.whom_to_kick(summary_of(table, context.reader), unknown, context.asker)
        await ask_about_game(context, screen)


def name_given(context: Context) -> str:
    """What the command calls the person whom it means, as plain text."""
    author = arguments.author(context)
    name = context.argument or (author.first_name if author else "")
    return name and display_name(name)


async def _ask_to_kick_self(context: Context) -> None:
    """Whoever is removed loses the right to undo it."""
    summary = summary_of(context.stored.value, context.reader)
    await ask_about_game(context, asks.really_kick_self(summary, context.sender.id))


async def _vacate(context: Context, user: int, how: Callable[[Table, int, float], Table]) -> None:
    stored = await act(context, lambda table: how(table, user, context.now()))
    await update_chat(context, stored)
    if stored.value.state is not None and stored.value.seat_of(user) is not None:
        screen = replies.seat_handed_over(summary_of(stored.value), user)
        await reply(context, screen, urgent=user != context.sender.id)


async def remove(context: Context, tap: taps.Kick) -> None:
    if tap.user == context.sender.id and not tap.sure:
        seats.require_live(context.stored.value)
        await require_host(context)
        await _ask_to_kick_self(context)
        await answer(context)
        return
    notice, own_wish = context.t("That player is out."), tap.user == context.sender.id
    await act_as_host(
        context, lambda table: seats.kick(table, tap.user, context.now(), own_wish=own_wish), notice
    )


async def readmit(context: Context, tap: taps.Readmit) -> None:
    notice = context.t("They may now come back, with /join.")
    await act_as_host(context, lambda table: seats.readmit(table, tap.user), notice)


async def admit(context: Context, tap: taps.Admit) -> None:
    await require_host(context)
    t, seat = context.t, tap.seat if tap.seat >= 0 else None
    asking = {person.user: person for person in context.stored.value.asking}
    stored = await act(context, lambda table: latecomers.decide(table, tap.user, seat, context.now()))
    await answer(context, t("Nothing has changed.") if seat is None else t("The seat is theirs."))
    if seat is not None:
        before = stored.value.seats[seat].former[-1].player
        await _tell(context, stored.value, asks.briefing(scene_for(stored.value, None), seat, before))
    elif tap.user in asking:
        await _tell(context, stored.value, asks.declined(summary_of(stored.value), asking[tap.user]))
    await update_chat(context, stored)


async def _tell(context: Context, table: Table, screen: Screen) -> None:
    """Post a message that mentions someone. In the quiet hours it only names them."""
    hushed = not alerts.may_ring(table, context.now(), is_alert=True)
    screen = asks.without_mentions(screen) if hushed else screen
    await reply(context, screen, urgent=True, public=True, silent=hushed)


COMMANDS = (
    Command("join", join, later("Take a seat, even in a running game"), TO_START, "group", (_may_join,)),
    Command("leave", leave, later("Leave; the computer takes your seat"), menu="group", table=(seated,)),
    Command(
        "kick",
        kick,
        later("Give a player's seat to the computer (host or admin)"),
        help=FOR_THE_HOST,
        menu="group",
        table=(has_named_player, _named_still_plays, seated),
        takes_text=True,
    ),
)
TAPS = (
    route(remove, ends_question=True) | route(readmit, ends_question=True) | route(admit, ends_question=True)
)
