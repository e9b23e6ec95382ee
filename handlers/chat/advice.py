"""Words a refusal, with the first piece of advice that the bot would not refuse in its turn."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from handlers.chat.authority import is_served, require_right_to_open
from handlers.chat.finding import group_of
from handlers.chat.incoming.context import Context
from handlers.ports import TelegramFault
from handlers.service import daily_limit, rooms, waiting
from handlers.storage import chats
from handlers.storage.repository import NewerFormat
from handlers.table.people import latecomers
from handlers.table.refusal import Denial, Refused

Advice = Callable[[Context], Awaitable[str]]
"""Gives its sentence. If its command would not work, it gives nothing or raises that command's refusal."""


async def explain(context: Context, why: Denial) -> str:
    """Plain text."""
    for advice in _ADVICE.get(why, ()):
        with suppress(Refused, NewerFormat, TelegramFault):
            if (sentence := await advice(context)) and await is_served(context):
                return f"{context.t(why)}\n{sentence}"
    return context.t(why)


async def _new(context: Context) -> str:
    from handlers.chat.opening import MOST_TABLES

    await require_right_to_open(context)
    services, room, most = context.services, context.room, 1 if context.in_private else MOST_TABLES
    pointer = await chats.POINTERS.get(services, chats.room_name(room))
    # The games are read only if the room lists enough of them to be full.
    may_be_full = pointer is not None and len(pointer.games) >= most
    if may_be_full and len((await rooms.games_at(services, room, pointer)).live) >= most:
        return ""
    # A tap in a game never reads the counts, which every game shares.
    if not context.tap and await daily_limit.reached(services, context.opener, context.receipt):
        return ""
    t = context.t
    return t("Here, /new starts a game against the computer.") if room.private else t("/new opens a table.")


async def _join(context: Context) -> str:
    """For the table in question, or else for its rematch."""
    game, t = context.stored.value.id, context.t
    live = [stored.value for stored in (await rooms.games_in(context.services, context.room)).live]
    table = next((one for one in live if game in (one.id, one.lobby.rematch_of)), None)
    if table is None:
        return ""
    latecomers.join(table, context.person, context.now())
    command = f"/join {table.letter}" if len(live) > 1 else "/join"
    if table.seat_of(context.sender.id) is None:
        return t("{command} asks for a seat.", command=command)
    return t("{command} takes your seat back.", command=command)


async def _nextgame(context: Context) -> str:
    if context.in_private:
        return ""
    waiting.require_space(await group_of(context), context.person.user)
    return context.t("/nextgame tells you when the next lobby opens.")


_ANOTHER_GAME = (_new, _nextgame)
_ADVICE: dict[Denial, tuple[Advice, ...]] = {
    **dict.fromkeys((Denial.GONE, Denial.NO_GAME, Denial.DAMAGED, Denial.OVER), _ANOTHER_GAME),
    **dict.fromkeys((Denial.FULL, Denial.NO_FREE_SEAT, Denial.HELD_A_SEAT), _ANOTHER_GAME),
    **dict.fromkeys((Denial.NOT_SEATED, Denial.NOT_IN_REMATCH), (_join, *_ANOTHER_GAME)),
    **dict.fromkeys((Denial.ADMINS_OPEN, Denial.ROOM_FULL), (_nextgame,)),
    **dict.fromkeys((Denial.GROUPS_ONLY, Denial.JUST_OPENED), (_new,)),
    Denial.MATCH_OVER: _ANOTHER_GAME,
    Denial.BEGUN: (_join, _nextgame),
    Denial.ALREADY_LEFT: (_join,),
}
