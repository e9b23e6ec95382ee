"""Decides whether a message is a fresh command that its sender typed for this bot."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from handlers.chat.incoming.context import Context
from handlers.chat.incoming.updates import Message
from handlers.ports import Services, Unavailable
from handlers.storage import chats
from handlers.table import receipts
from handlers.table.refusal import Refused

LATE_AFTER = 300
"""Seconds after which a command may no longer change a table, because its sender has moved on."""

# A second slash makes it a path or a list, such as "/join/leave", which Telegram does not take for a command.
_COMMAND = re.compile(r"\s*/(?![\w@]*/)(\w+)(?:@(\w+))?(.*)", re.ASCII | re.DOTALL)
_QUOTING = ("code", "pre", "blockquote", "expandable_blockquote", "text_link")


class Typed(NamedTuple):
    name: str
    argument: str = ""
    addressed: bool = True
    """It names this bot, or was sent in its private chat."""


async def command_in(services: Services, message: Message) -> Typed | None:
    """The command that the sender typed for this bot, if any. In a private chat, other text asks for help."""
    sender, private = message.sender, message.chat.id > 0
    if sender is None or (sender.is_bot and not message.sender_chat):
        return None
    match = _COMMAND.match(unicodedata.normalize("NFKC", message.text[:256]))
    quoted = any(entity.offset == 0 and entity.type in _QUOTING for entity in message.entities)
    if match is None or quoted or message.forward_origin or message.via_bot:
        return Typed("help") if private and message.text else None
    if match[2] and match[2].lower() != (await services.telegram.username()).lower():
        return None
    return Typed(match[1].lower(), match[3].strip(), private or bool(match[2]))


async def in_present_chat(services: Services, message: Message) -> Message:
    """A group's last messages can arrive after the news that it became a supergroup. They count there."""
    group = await chats.GROUPS.get(services, message.chat.id) if message.chat.type == "group" else None
    if group is None or not group.moved_to:
        return message
    return replace(message, chat=replace(message.chat, id=group.moved_to, type="supergroup"))


def is_late(context: Context) -> bool:
    return context.message is not None and context.began > context.message.date + LATE_AFTER


async def was_handled(context: Context) -> bool:
    handled = await chats.HANDLED.get_or_new(context.services, context.room.chat)
    return receipts.holds(handled.receipts, context.receipt)


async def mark_handled(context: Context) -> None:
    """This comes last, so that a command which failed halfway runs again when Telegram repeats it."""

    def add(handled: chats.Handled) -> chats.Handled:
        return chats.Handled(receipts.added(handled.receipts, context.receipt, context.now()))

    # The command is done. Reporting a failure now would only make Telegram send it again.
    with suppress(Unavailable, Refused):
        await chats.HANDLED.edit(context.services, context.room.chat, add)
