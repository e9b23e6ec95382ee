"""Who may do what: the host's and the admins' rights, and the operator's list of chats."""

from collections.abc import Callable

from handlers.chat.finding import group_of
from handlers.chat.incoming.context import Context
from handlers.chat.respond import act, answer, update_chat
from handlers.delivery.record import Refresh
from handlers.messages import Room
from handlers.ports import TelegramFault
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused


async def require_host(context: Context) -> None:
    """Refuse anyone but the table's host and the admins of its group."""
    table = context.stored.value
    seat = table.seat_of(context.sender.id)
    # A removed host keeps the title while nobody can take it over, but not the rights.
    is_removed = seat is not None and table.players[seat].presence == "kicked"
    if (context.sender.id != table.host or is_removed) and not await is_admin(context, table.room):
        raise Refused(Denial.HOST_ONLY)


def require_own_chat(context: Context) -> None:
    """Refuse a button that belongs in the table's chat, if it was tapped in another."""
    if context.message and context.room.chat != context.stored.value.room.chat:
        raise Refused(Denial.GONE)


async def act_as_host(
    context: Context, edit: Callable[[Table], Table], notice: str = "", *refreshes: Refresh
) -> None:
    """Change the table if the sender is its host or an admin, give any notice, and show the result."""
    await require_host(context)
    stored = await act(context, edit)
    if notice:
        await answer(context, notice)
    await update_chat(context, stored, *refreshes)


async def is_admin(context: Context, room: Room) -> bool:
    message = context.message
    if not context.tap and message and message.sender_chat:
        # An anonymous admin posts in the name of the group itself.
        return message.sender_chat.id == room.chat
    try:
        return not room.private and await context.services.telegram.is_admin(room.chat, context.sender.id)
    except TelegramFault as fault:
        if fault.passing:
            raise
        return False


async def is_served(context: Context) -> bool:
    """Whether the operator's list, if there is one, has this chat, or the group that it once was."""
    allowed = context.services.allowed_chats
    return not allowed or context.room.chat in allowed or (await group_of(context)).key in allowed


async def require_right_to_open(context: Context) -> None:
    if not await is_served(context):
        raise Refused(Denial.NOT_ALLOWED)
    if (await group_of(context)).admins_open and not await is_admin(context, context.room):
        raise Refused(Denial.ADMINS_OPEN)


async def require_member(context: Context) -> None:
    """Anyone can read a public group and tap its buttons."""
    if context.tap and context.message:
        await _refuse_outsider(context, context.room)


async def require_member_to_return(context: Context) -> None:
    """Whoever left the game may have left its group too, and still has its buttons in their private chat."""
    table = context.stored.value
    seat = table.seat_of(context.sender.id)
    if table.live and seat is not None and table.players[seat].presence == "left":
        await _refuse_outsider(context, table.room)


async def _refuse_outsider(context: Context, room: Room) -> None:
    if await is_outside(context, room, context.sender.id):
        raise Refused(Denial.NOT_A_MEMBER)


async def is_outside(context: Context, room: Room, user: int) -> bool:
    """Whether the person is known not to be in the group. A failed look-up bars nobody."""
    try:
        return not room.private and await context.services.telegram.is_outside(room.chat, user)
    except TelegramFault:
        return False
