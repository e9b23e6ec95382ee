"""Routes an update, and turns each way that it can fail into an answer.

A move in a game goes to `playing.make_move`, which is the place to read on.
Most cold starts are for a move, so the code for anything else is imported only when it is needed.
"""

from contextlib import suppress

from handlers.chat import playing
from handlers.chat.finding import look_up_language
from handlers.chat.incoming import gate
from handlers.chat.incoming.request import Request
from handlers.chat.incoming.updates import CallbackQuery, Message, Update
from handlers.chat.respond import answer, reading_early, reply, update_chat
from handlers.i18n.languages import language_of
from handlers.logs import count, log_bug, logger
from handlers.messages import Screen, escape
from handlers.ports import Services, TelegramFault, Unavailable
from handlers.screens import taps
from handlers.screens.lobby import replies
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
    language = language_of(query.sender.language_code)
    request = Request(
        services, query.sender, query.message, f"tap {query.id}", services.now(), language, query.id
    )
    tap = taps.decode(query.data)
    async with reading_early(request, tap):
        await _handle_tap(request, tap)
        if request.table and request.table.id not in request.updated:
            # Even a tap that changed nothing brings the board or the ending that the chat is still owed.
            await update_chat(request, await games.load(services, request.table.id))


async def _handle_tap(request: Request, tap: taps.Tap | None) -> None:
    try:
        if tap is None:
            raise Refused(Denial.UNKNOWN_BUTTON)
        await (playing.make_move(request, tap) if isinstance(tap, taps.Move) else _route(request, tap))
    except (Refused, NewerFormat) as error:
        why = _why(error)
        if request.table is None:
            await look_up_language(request)
        await answer(request, replies.refusal(request.t, why), alert=why is not Denial.SAME)
    except (Unavailable, TelegramFault):
        raise
    except Exception:
        await answer(request, replies.refusal(request.t, Denial.BROKEN), alert=True)
        raise


async def _route(request: Request, tap: taps.Tap) -> None:
    """Handle a tap that is not a move."""
    from handlers.chat import club, commands, hosting, opening, personal, reading, seating

    match tap:
        case taps.Manual() | taps.Replay() | taps.Story():
            await reading.on_tap(request, tap)
        case taps.Back():
            await playing.on_tap(request, taps.Hand(tap.game))
        case taps.Speak():
            await personal.on_tap(request, tap)
        case taps.Solo() | taps.Rematch() | taps.Another() | taps.DropLesson():
            await opening.on_tap(request, tap)
        case taps.Readmit() | taps.Admit() | taps.Resume():
            await seating.on_tap(request, tap)
        case taps.Forget() | taps.Stats() | taps.GroupSet():
            await club.on_tap(request, tap)
        case taps.AtTable() | taps.Dismiss():
            await commands.on_tap(request, tap)
        case taps.Lobby() | taps.Set() | taps.Kick() | taps.End():
            await hosting.on_tap(request, tap)
        case taps.Hand() | taps.Hint() | taps.MovePanel():
            await playing.on_tap(request, tap)


async def _on_message(services: Services, update_id: int, message: Message) -> None:
    from handlers.chat import commands, groups

    began, sender = services.now(), message.sender
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        await groups.on_upgrade(services, message)
    elif message.left_chat_member:
        chat = (await gate.in_present_chat(services, message)).chat.id
        await groups.on_departure(services, chat, message.left_chat_member.id)
    # An unknown command that names no bot may be another bot's.
    elif (
        sender
        and (command := await gate.command_in(services, message))
        and (command.addressed or command.name in commands.COMMANDS)
    ):
        identity = f"command {message.chat.id} {message.message_id} {message.date} {update_id}"
        message = await gate.in_present_chat(services, message)
        request = Request(services, sender, message, identity, began, language_of(sender.language_code))
        if not await gate.was_handled(request):
            await _on_command(request, command)
            await gate.mark_handled(request)
            await _deliver_what_is_owed(request)


async def _on_command(request: Request, command: gate.Command) -> None:
    from handlers.chat import commands

    try:
        await look_up_language(request)
        await commands.run(request, command)
    except (Refused, NewerFormat) as error:
        if (why := _why(error)) is not Denial.REPEATED:
            await reply(request, Screen(escape(replies.refusal(request.t, why))))
    except (Unavailable, TelegramFault):
        raise
    except Exception as error:
        log_bug(error)
        await reply(request, Screen(escape(replies.refusal(request.t, Denial.BROKEN))))


async def _deliver_what_is_owed(request: Request) -> None:
    """Any command lets every game in its room catch up, whether or not it was about that game."""
    # The command is done. Reporting a failure now would only make Telegram send it again.
    with suppress(Unavailable, NewerFormat, Refused):
        for stored in (await rooms.games_in(request.services, request.room)).found:
            if stored.value.id not in request.updated:
                await update_chat(request, stored)


def _why(error: Refused | NewerFormat) -> Denial:
    why = error.why if isinstance(error, Refused) else Denial.NEWER_FORMAT
    logger.info("refused", why=why.name)
    return why
