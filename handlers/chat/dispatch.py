"""Routes an update, and turns each way that it can fail into an answer."""

from handlers.catchup import catch_up
from handlers.chat import commands, hosting, opening, personal, playing, reading
from handlers.chat.authority import is_listed
from handlers.chat.finding import look_up_language
from handlers.chat.request import Request
from handlers.chat.respond import answer, reply, update_chat
from handlers.chat.updates import CallbackQuery, MemberChange, Message, Update
from handlers.i18n.languages import language_of
from handlers.logs import count, log_bug, logger
from handlers.messages import Screen, escape
from handlers.ports import Services, TelegramFault, Unavailable
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.service import games, rooms
from handlers.storage import chats
from handlers.storage.repository import NewerFormat
from handlers.table.refusal import Denial, Refused

_PRESENT = ("member", "administrator", "restricted")


async def handle(services: Services, update: Update) -> bool:
    """Returns False if Telegram should deliver the update again."""
    try:
        if update.callback_query:
            await _on_tap(services, update.callback_query)
        elif update.message:
            await _on_message(services, update.update_id, update.message)
        elif update.my_chat_member:
            await _on_membership(services, update.my_chat_member)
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
    try:
        match tap := taps.decode(query.data):
            case None:
                raise Refused(Denial.UNKNOWN_BUTTON)
            case _ if isinstance(tap, taps.Move):
                await playing.make_move(request, tap)
            case taps.Manual() | taps.Replay() | taps.Story():
                await reading.on_tap(request, tap)
            case taps.Back():
                await playing.on_tap(request, taps.Hand(tap.game))
            case taps.Speak():
                await personal.on_tap(request, tap)
            case taps.Solo():
                await _start_alone(request, tap)
            case taps.Lobby() | taps.Set() | taps.Kick() | taps.End() | taps.Rematch():
                await hosting.on_tap(request, tap)
            case _:
                await playing.on_tap(request, tap)
    except (Refused, NewerFormat) as error:
        why = _why(error)
        if request.table is None:
            await look_up_language(request)
        await answer(request, replies.refusal(request.t, why), alert=why is not Denial.SAME)
        if request.table:
            # The button may be out of date because the chat is still owed a board or the ending.
            await update_chat(request, await games.load(services, request.table.id))
    except (Unavailable, TelegramFault):
        raise
    except Exception:
        await answer(request, replies.refusal(request.t, Denial.BROKEN), alert=True)
        raise


async def _start_alone(request: Request, tap: taps.Solo) -> None:
    if not request.in_private or not is_listed(request):
        raise Refused(Denial.UNKNOWN_BUTTON if is_listed(request) else Denial.NOT_ALLOWED)
    await look_up_language(request)
    stored = await (
        opening.open_lobby(request) if tap.kind == "lobby" else opening.open_guided(request, tap.kind)
    )
    await answer(request)
    await update_chat(request, stored)


async def _on_message(services: Services, update_id: int, message: Message) -> None:
    began, chat = services.now(), message.chat.id
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old, new = message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat
        if stored := await rooms.migrate(services, old, new):
            await catch_up(services, stored, began)
        return
    command = commands.parse(message.text)
    if message.sender is None or not (command or (chat > 0 and message.text)):
        return
    command = command or commands.Command("help", "", "")
    if command.bot and command.bot != (await services.telegram.username()).lower():
        return
    # An unknown command that names no bot may be another bot's.
    run = commands.COMMANDS.get(command.name) or (reading.show_help if command.bot or chat > 0 else None)
    if run is None:
        return
    identity = f"command {chat} {message.message_id} {message.date} {update_id}"
    request = Request(
        services, message.sender, message, identity, began, language_of(message.sender.language_code)
    )
    try:
        await look_up_language(request)
        if is_listed(request) or await _is_exempt(request, command):
            await run(request, command.argument)
        else:
            await reply(request, replies.not_allowed(request.t, chat))
    except (Refused, NewerFormat) as error:
        if (why := _why(error)) is not Denial.REPEATED:
            await reply(request, Screen(escape(replies.refusal(request.t, why))))
    except (Unavailable, TelegramFault):
        raise
    except Exception as error:
        log_bug(error)
        await reply(request, Screen(escape(replies.refusal(request.t, Denial.BROKEN))))


async def _on_membership(services: Services, change: MemberChange) -> None:
    added = change.new_chat_member.status in _PRESENT and change.old_chat_member.status not in _PRESENT
    if added and change.chat.type in ("group", "supergroup"):
        message, language = Message(0, change.chat, change.date), language_of(change.sender.language_code)
        request = Request(services, change.sender, message, "", services.now(), language)
        bot = await services.telegram.username()
        allowed = is_listed(request)
        await reply(
            request,
            replies.greeting(request.t, bot) if allowed else replies.not_allowed(request.t, change.chat.id),
        )


async def _is_exempt(request: Request, command: commands.Command) -> bool:
    """Whether to serve an unlisted chat: a player's private chat, or a listed group under a new id."""
    if request.in_private:
        return command.name in ("forget", "stats", "language", "games") or (
            command.name == "start" and bool(command.argument)
        )
    group = await chats.GROUPS.get(request.services, request.room.chat)
    return group is not None and group.key in request.services.allowed_chats


def _why(error: Refused | NewerFormat) -> Denial:
    why = error.why if isinstance(error, Refused) else Denial.NEWER_FORMAT
    logger.info("refused", why=why.name)
    return why
