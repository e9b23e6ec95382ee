"""Coming and going: joining late, leaving, removing a player, and pausing."""

from collections.abc import Callable

from handlers.chat.authority import require_host, require_member
from handlers.chat.finding import WhichTable, live_game, load_game
from handlers.chat.incoming.request import Request
from handlers.chat.playing import act
from handlers.chat.respond import answer, reply, update_chat, withdraw_question
from handlers.delivery import alerts
from handlers.delivery.record import Refresh
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.lobby import asks, replies
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import latecomers, lobby, seats
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.summary import summary_of
from handlers.table.viewing import scene_for


async def join(request: Request, _: str) -> None:
    """Sit down in a lobby, take one's own seat back, or ask the host for a computer's."""
    person = request.person

    def may_join(table: Table) -> bool:
        seat = table.seat_of(person.user)
        return table.stage == "lobby" if seat is None else table.players[seat].presence in ("away", "left")

    def edit(table: Table) -> Table:
        seat = table.seat_of(person.user)
        if table.stage != "playing":
            return lobby.join(table, person)
        if seat is None:
            return latecomers.ask(table, person)
        if table.players[seat].presence == "here":
            raise Refused(Denial.SEATED)
        return seats.come_back(table, person.user, request.now())

    await require_member(request)
    stored = await act(request, await live_game(request, may_join), edit)
    if asking := [one for one in stored.value.asking if one.user == person.user]:
        screen = asks.may_they_join(
            scene_for(stored.value, None), asking[0], latecomers.free_seats(stored.value)
        )
        await _tell(request, stored.value, screen, urgent=False)
    await update_chat(request, stored)


async def leave(request: Request, _: str) -> None:
    user = request.person.user
    await _vacate(
        request, await live_game(request), lambda table: seats.leave(table, user, request.now()), user
    )


async def kick(request: Request, argument: str) -> None:
    """The player is named, or their message is replied to. Otherwise the host picks from a list."""
    replied = request.message.reply_to_message if request.message and not request.tap else None
    # In a topic, a message that replies to nothing replies to the one that opened the topic.
    author = replied.sender if replied and replied.message_id != request.room.topic else None
    wanted = display_name(argument).casefold()

    def meant(table: Table) -> list[int]:
        if argument:
            return [user for user, player in table.people if player.name.casefold() == wanted]
        return [user for user, _ in table.people if author and user == author.id]

    try:
        stored = await live_game(request)
    except WhichTable:
        # The buttons of "Which table?" could not carry the name, so the name settles it where it can.
        stored = await live_game(request, lambda table: bool(meant(table)))
    await require_host(request, stored.value)
    if named := meant(stored.value):
        await _vacate(request, stored, lambda table: seats.kick(table, named[0], request.now()), named[0])
    else:
        unknown = argument or (author.first_name if author and not author.is_bot else "")
        screen = asks.whom_to_kick(
            summary_of(stored.value, request.reader), unknown and display_name(unknown)
        )
        await reply(request, screen, urgent=True)


async def _vacate(request: Request, stored: Stored[Table], edit: Callable[[Table], Table], user: int) -> None:
    stored = await act(request, stored, edit)
    await update_chat(request, stored)
    if stored.value.state is not None:
        screen = replies.seat_handed_over(summary_of(stored.value), user)
        await reply(request, screen, urgent=user != request.sender.id)


async def pause(request: Request, _: str) -> None:
    stored = await live_game(request)
    await require_host(request, stored.value)
    stored = await act(request, stored, lambda table: seats.pause(table, request.now()))
    await update_chat(request, stored)
    await reply(request, asks.paused(summary_of(stored.value)), urgent=True)


async def resume(request: Request, _: str) -> None:
    stored = await live_game(request, lambda table: table.paused_by_host)
    await require_host(request, stored.value)
    stored = await act(request, stored, lambda table: seats.resume(table, request.now()))
    await update_chat(request, stored, Refresh("board", request.receipt))


async def on_tap(request: Request, tap: taps.SeatTap) -> None:
    stored = await load_game(request, tap.game)
    await require_host(request, stored.value)

    def edit(table: Table) -> Table:
        match tap:
            case taps.Readmit():
                return seats.readmit(table, tap.user)
            case taps.Admit():
                return latecomers.decide(table, tap.user, tap.seat if tap.seat >= 0 else None, request.now())
            case taps.Resume():
                return seats.resume(table, request.now())

    asking = {person.user: person for person in stored.value.asking}
    stored = await act(request, stored, edit)
    await answer(request, asks.done(request.t, tap))
    if isinstance(tap, taps.Admit) and tap.seat >= 0:
        await _tell(request, stored.value, asks.briefing(scene_for(stored.value, None), tap.seat))
    elif isinstance(tap, taps.Admit) and tap.user in asking:
        await _tell(request, stored.value, asks.declined(summary_of(stored.value), asking[tap.user]))
    await update_chat(
        request, stored, *([Refresh("board", request.receipt)] if isinstance(tap, taps.Resume) else [])
    )
    await withdraw_question(request)


async def _tell(request: Request, table: Table, screen: Screen, *, urgent: bool = True) -> None:
    """Post a message that mentions someone. In the quiet hours it only names them."""
    hushed = not alerts.may_ring(table, request.now(), is_alert=True)
    screen = asks.without_mentions(screen) if hushed else screen
    await reply(request, screen, urgent=urgent, public=True, silent=hushed)
