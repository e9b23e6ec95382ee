"""Changes to a group: the bot is added, a member leaves, or the group becomes a supergroup."""

from contextlib import suppress

from msgspec.structs import replace

from handlers.chat.authority import is_served
from handlers.chat.finding import group_of
from handlers.chat.incoming import gate
from handlers.chat.incoming.context import Context
from handlers.chat.incoming.updates import MemberChange, Message
from handlers.chat.respond import catch_up, reply
from handlers.i18n.languages import language_of
from handlers.ports import Services, TelegramFault
from handlers.screens.lobby import replies
from handlers.service import games, rooms, waiting
from handlers.storage import chats
from handlers.table.model import Table
from handlers.table.people import seats

_PRESENT = ("member", "administrator", "restricted")


async def on_bot_status(services: Services, change: MemberChange) -> None:
    """Greet a group that has just added the bot."""
    added = change.new_chat_member.status in _PRESENT and change.old_chat_member.status not in _PRESENT
    if not added or change.chat.type not in ("group", "supergroup"):
        return
    message, language = Message(0, change.chat, change.date), language_of(change.sender.language_code)
    context = Context(
        services, change.sender, message, f"added {change.chat.id} {change.date}", services.now(), language
    )
    group = await group_of(context)
    if group.key != change.chat.id or await gate.was_handled(context):
        return  # An upgrade can look as if the bot had been added to the supergroup.
    if await is_served(context):
        sent = await reply(context, replies.greeting(context.t, await services.telegram.username()))
    else:
        sent = await reply(context, replies.not_allowed(context.t, change.chat.id))
    await chats.edit_group(services, change.chat.id, lambda group: replace(group, greeting=sent))
    await gate.mark_handled(context)


async def on_upgrade(services: Services, message: Message) -> None:
    began, chat = services.now(), message.chat.id
    old, new = message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat
    early = await chats.GROUPS.get(services, new)
    if early and early.key == new and early.greeting:
        # The bot took the upgrade for being added, because that update came first.
        with suppress(TelegramFault):
            await services.telegram.delete(new, early.greeting)
    for stored in await rooms.migrate(services, old, new):
        await catch_up(services, stored, began)


async def on_departure(services: Services, chat: int, user: int) -> None:
    """Whoever leaves the group, or is removed from it, leaves its tables and its waiting list."""
    began = services.now()

    def leave(table: Table) -> Table:
        seated = table.live and table.has_player(user)
        return seats.leave(table, user, services.now()) if seated else table.without_request(user)

    await waiting.remove(services, chat, user)
    for stored in await rooms.live_in_chat(services, chat):
        if stored.value.has_player(user) or any(person.user == user for person in stored.value.asking):
            await catch_up(services, await games.amend(services, stored, leave), began)
