"""Routes an update, and turns each way that it can fail into an answer.

A move in a game goes to `playing.make_move`, which is the place to read on.
Most cold starts are for a move, so the code for anything else is imported only when it is needed.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from handlers.chat import advice, finding, playing
from handlers.chat.incoming import gate
from handlers.chat.incoming.context import Context
from handlers.chat.incoming.updates import CallbackQuery, Message, Update
from handlers.chat.respond import answer, reading_early, reply, update_chat
from handlers.i18n.languages import language_of
from handlers.logs import count, log_bug, logger
from handlers.messages import Screen, escape
from handlers.ports import Services, TelegramFault, Unavailable
from handlers.screens import taps
from handlers.service import games, rooms
from handlers.storage.repository import NewerFormat
from handlers.table.refusal import Denial, Refused


async def handle(services: Services, update: Update) -> bool:
    """Returns False if Telegram should deliver the update again."""
    about = (
        update.callback_query.message if update.callback_query else update.message or update.my_chat_member
    )
    logger.thread_safe_append_keys(update_id=update.update_id, chat=about and about.chat.id)
    try:
        if update.callback_query:
            await _on_tap(services, update.callback_query)
        elif update.message:
            await _on_message(services, update.update_id, update.message)
        elif update.my_chat_member:
            from handlers.chat import groups

            await groups.on_bot_status(services, update.my_chat_member)
        else:
            logger.info("update of an unknown kind ignored")
    except (Unavailable, TelegramFault) as fault:
        logger.warning("update failed", fault=f"{type(fault).__name__}: {fault}")
        if isinstance(fault, Unavailable) or fault.passing:
            count("Faults")
            return False
    except Exception as error:
        # A bug would strike again on a retry, and Telegram holds a group's commands behind a failed one.
        log_bug(error)
    return True


async def _on_tap(services: Services, query: CallbackQuery) -> None:
    sender, tap = query.sender, taps.decode(query.data)
    language = language_of(sender.language_code)
    context = Context(services, sender, query.message, f"tap {query.id}", services.now(), language, query.id)
    game_id = getattr(tap, "game", "")
    async with reading_early(context, tap) as context:
        completed = finding.at_game(context, game_id) if game_id else finding.in_room(context)
        context = await _carry_out(context, completed, partial(_route, tap))
        if context.table and context.table.id not in context.updated:
            # Even a tap that changed nothing brings the board or the ending that the chat is still owed.
            await update_chat(context, await games.load(services, context.table.id))
    if isinstance(tap, taps.Speak | taps.Forget) or (isinstance(tap, taps.Lobby) and tap.verb == "join"):
        from handlers.chat import menus

        await menus.follow_language(context)


async def _route(tap: taps.Tap | None, context: Context) -> None:
    if tap is None:
        raise Refused(Denial.UNKNOWN_BUTTON)
    if isinstance(tap, taps.Move):
        await playing.make_move(context, tap)
    else:
        from handlers.chat.commands import TAPS

        await TAPS.run(context, tap)


async def _on_message(services: Services, update_id: int, message: Message) -> None:
    from handlers.chat import commands, groups, menus

    began, sender = services.now(), message.sender
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        await groups.on_upgrade(services, message)
    elif message.left_chat_member:
        chat = (await gate.in_present_chat(services, message)).chat.id
        await groups.on_departure(services, chat, message.left_chat_member.id)
    elif (
        sender and (typed := await gate.command_in(services, message)) and (command := commands.meant(typed))
    ):
        identity = f"command {message.chat.id} {message.message_id} {message.date} {update_id}"
        message, language = await gate.in_present_chat(services, message), language_of(sender.language_code)
        context = Context(services, sender, message, identity, began, language, argument=typed.argument)
        if not await gate.was_handled(context):
            completed = finding.in_room(context, command.table)
            context = await _carry_out(context, completed, partial(commands.run, command))
            await gate.mark_handled(context)
            await _deliver_what_is_owed(context)
            await menus.follow_language(context)


async def _carry_out(
    context: Context, completed: Awaitable[Context], handler: Callable[[Context], Awaitable[None]]
) -> Context:
    """Run the handler on the completed context, and return that. If either fails, tell the sender why."""
    try:
        context = await completed
        await handler(context)
        return context
    except (Refused, NewerFormat) as error:
        why = finding.denial_of(error)
        logger.info("refused", why=why.name)
    except (Unavailable, TelegramFault):
        raise
    except Exception as error:
        log_bug(error)
        why = Denial.BROKEN
    text = await advice.explain(context, why)
    if context.tap:
        await answer(context, text, alert=why is not Denial.SAME)
    elif why is not Denial.REPEATED:
        await reply(context, Screen(escape(text)))
    return context


async def _deliver_what_is_owed(context: Context) -> None:
    """Any command lets every game in its room catch up, whether or not it was about that game."""
    # The command is done. Reporting a failure now would only make Telegram send it again.
    with suppress(Unavailable, NewerFormat, Refused):
        for stored in (await rooms.games_in(context.services, context.room)).found:
            if stored.value.id not in context.updated:
                await update_chat(context, stored)
