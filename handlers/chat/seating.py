"""Coming and going: joining late, leaving, and removing a player."""

from collections.abc import Callable

from handlers.chat.authority import act_as_host, require_host, require_member
from handlers.chat.finding import seated
from handlers.chat.incoming.context import Context
from handlers.chat.incoming.updates import User
from handlers.chat.respond import act, answer, reply, update_chat
from handlers.chat.routing import FOR_THE_HOST, TO_START, Command, route
from handlers.delivery import alerts
from handlers.i18n.translator import later
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.lobby import asks, replies
from handlers.table.model import Table
from handlers.table.people import latecomers, lobby, seats
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.summary import summary_of
from handlers.table.viewing import scene_for


def _may_join(context: Context, table: Table) -> bool:
    seat = table.seat_of(context.sender.id)
    return table.stage == "lobby" if seat is None else table.players[seat].presence in ("away", "left")


async def join(context: Context) -> None:
    """Sit down in a lobby, take one's own seat back, or ask the host for a computer's."""
    person = context.person

    def edit(table: Table) -> Table:
        seat = table.seat_of(person.user)
        if table.stage != "playing":
            return lobby.join(table, person)
        if seat is None:
            return latecomers.ask(table, person)
        if table.players[seat].presence == "here":
            raise Refused(Denial.SEATED)
        return seats.come_back(table, person.user, context.now())

    await require_member(context)
    stored = await act(context, edit)
    if asking := [one for one in stored.value.asking if one.user == person.user]:
        screen = asks.may_they_join(
            scene_for(stored.value, None), asking[0], latecomers.free_seats(stored.value)
        )
        await _tell(context, stored.value, screen, urgent=False)
    await update_chat(context, stored)


async def leave(context: Context) -> None:
    await _vacate(context, context.person.user, seats.leave)


async def kick(context: Context) -> None:
    """The player is named, or their message is replied to. Otherwise the host picks from a list."""
    await require_host(context)
    table, author = context.stored.value, _author(context)
    if user := _named(context, table):
        await _vacate(context, user, seats.kick)
    else:
        unknown = context.argument or (author.first_name if author and not author.is_bot else "")
        screen = asks.whom_to_kick(summary_of(table, context.reader), unknown and display_name(unknown))
        await reply(context, screen, urgent=True)


def _author(context: Context) -> User | None:
    replied = context.replied
    # In a topic, a message that replies to nothing replies to the one that opened the topic.
    return replied.sender if replied and replied.message_id != context.room.topic else None


def _named(context: Context, table: Table) -> int | None:
    """The player of this table whom the command names or replies to."""
    if context.argument:
        name = display_name(context.argument).casefold()
        return next((user for user, player in table.people if player.name.casefold() == name), None)
    author = _author(context)
    return author.id if author and table.seat_of(author.id) is not None else None


async def _vacate(context: Context, user: int, how: Callable[[Table, int, float], Table]) -> None:
    stored = await act(context, lambda table: how(table, user, context.now()))
    await update_chat(context, stored)
    if stored.value.state is not None:
        screen = replies.seat_handed_over(summary_of(stored.value), user)
        await reply(context, screen, urgent=user != context.sender.id)


async def remove(context: Context, tap: taps.Kick) -> None:
    notice = context.t("That player is out.")
    await act_as_host(context, lambda table: seats.kick(table, tap.user, context.now()), notice)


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
        await _tell(context, stored.value, asks.briefing(scene_for(stored.value, None), seat))
    elif tap.user in asking:
        await _tell(context, stored.value, asks.declined(summary_of(stored.value), asking[tap.user]))
    await update_chat(context, stored)


async def _tell(context: Context, table: Table, screen: Screen, *, urgent: bool = True) -> None:
    """Post a message that mentions someone. In the quiet hours it only names them."""
    hushed = not alerts.may_ring(table, context.now(), is_alert=True)
    screen = asks.without_mentions(screen) if hushed else screen
    await reply(context, screen, urgent=urgent, public=True, silent=hushed)


COMMANDS = (
    Command("join", join, later("Take a seat, even in a running game"), TO_START, "group", (_may_join,)),
    Command("leave", leave, later("Leave; the computer takes your seat"), menu="group", table=(seated,)),
    Command(
        "kick",
        kick,
        later("Give a player's seat to the computer (host or admin)"),
        help=FOR_THE_HOST,
        menu="group",
        # The buttons of "Which table?" could not carry the name, so the name settles it where it can.
        table=(seated, lambda context, table: _named(context, table) is not None),
    ),
)
TAPS = (
    route(remove, ends_question=True) | route(readmit, ends_question=True) | route(admit, ends_question=True)
)
