"""Who may do what: the host's and the admins' rights, and the operator's list of chats."""

from handlers.chat.request import Request
from handlers.messages import Room
from handlers.ports import TelegramFault
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused


async def require_host(request: Request, table: Table) -> None:
    """Refuse anyone but the table's host and the admins of its group."""
    if request.sender.id != table.host and not await is_admin(request, table.room):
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
    """Whether the operator lets the bot play in this chat."""
    allowed = request.services.allowed_chats
    return not allowed or request.room.chat in allowed
