"""Who may do what: the host's and the admins' rights, and the operator's list of chats."""

from handlers.chat.incoming.request import Request
from handlers.messages import Room
from handlers.ports import TelegramFault
from handlers.storage import chats
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused


async def require_host(request: Request, table: Table) -> None:
    """Refuse anyone but the table's host and the admins of its group."""
    seat = table.seat_of(request.sender.id)
    # A removed host keeps the title while nobody can take it over, but not the rights.
    is_removed = seat is not None and table.players[seat].presence == "kicked"
    if (request.sender.id != table.host or is_removed) and not await is_admin(request, table.room):
        raise Refused(Denial.HOST_ONLY)


async def is_admin(request: Request, room: Room) -> bool:
    message = request.message
    if not request.tap and message and message.sender_chat:
        # An anonymous admin posts in the name of the group itself.
        return message.sender_chat.id == room.chat
    try:
        return not room.private and await request.services.telegram.is_admin(room.chat, request.sender.id)
    except TelegramFault as fault:
        if fault.passing:
            raise
        return False


def is_listed(request: Request) -> bool:
    """Whether the operator's list, if there is one, has this chat's id."""
    allowed = request.services.allowed_chats
    return not allowed or request.room.chat in allowed


async def is_served(request: Request) -> bool:
    """Whether the bot plays here. A listed group that became a supergroup has a new id."""
    if is_listed(request):
        return True
    group = await chats.GROUPS.get(request.services, request.room.chat)
    return group is not None and group.key in request.services.allowed_chats


async def require_member(request: Request) -> None:
    """Anyone can read a public group and tap its buttons."""
    if request.tap and request.message:
        await _refuse_outsider(request, request.room)


async def require_member_to_return(request: Request, table: Table) -> None:
    """Whoever left the game may have left its group too, and still has its buttons in their private chat."""
    seat = table.seat_of(request.sender.id)
    if table.live and seat is not None and table.players[seat].presence == "left":
        await _refuse_outsider(request, table.room)


async def _refuse_outsider(request: Request, room: Room) -> None:
    if await is_outside(request, room, request.sender.id):
        raise Refused(Denial.NOT_A_MEMBER)


async def is_outside(request: Request, room: Room, user: int) -> bool:
    """Whether the person is known not to be in the group. A failed look-up bars nobody."""
    try:
        return not room.private and await request.services.telegram.is_outside(room.chat, user)
    except TelegramFault:
        return False
