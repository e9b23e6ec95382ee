"""The methods that act in a chat: sending, editing, deleting, answering taps and asking about members."""

from collections.abc import Callable
from dataclasses import replace

from local.standin import content, rates
from local.standin.keyboards import start_payload
from local.standin.wire import ApiError, Json, bad_request, forbidden, optional, required, utf16_length
from local.standin.world import Alert, CallbackAnswer, Chat, Message, User, World

MAX_EPHEMERAL_EDIT = 1024
MAX_ANSWER = 200
MAX_MENTIONS = 5
EPHEMERAL_WINDOW = 15
DELETE_WINDOW = 48 * 3600

_TAP_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


def send_message(world: World, params: Json) -> Json:
    return _send(world, _chat(world, params), params, content.text(params))


def send_photo(world: World, params: Json) -> Json:
    chat = _chat(world, params)
    _require_photos(chat)
    return _send(world, chat, params, content.photo(world, params))


def edit_message_text(world: World, params: Json) -> Json:
    chat, message = _own_message(world, params)
    _require_text(message)
    return _edit(world, chat, message, content.text(params))


def edit_message_caption(world: World, params: Json) -> Json:
    chat, message = _own_message(world, params)
    _require_caption(message)
    return _edit(world, chat, message, content.caption(params))


def edit_message_media(world: World, params: Json) -> Json:
    """A text can become a photo this way. Nothing turns a photo into a text."""
    chat, message = _own_message(world, params)
    _require_photos(chat)
    return _edit(world, chat, message, content.media(world, params))


def delete_message(world: World, params: Json) -> bool:
    chat = _chat(world, params)
    message = chat.public(required(params, "message_id", int))
    if message is None:
        raise bad_request("message to delete not found")
    allowed = message.sender is world.bot or chat.private or chat.bot_status == "administrator"
    if not allowed or world.clock() - message.sent_at > DELETE_WINDOW:
        raise bad_request("message can't be deleted")
    del chat.messages[message.key]
    return True


def edit_ephemeral_message_text(world: World, params: Json) -> bool:
    chat, message = _own_ephemeral(world, params)
    _require_text(message)
    limit = MAX_EPHEMERAL_EDIT if world.quirks.ephemeral_edit_limit else content.MAX_TEXT
    return _edit_ephemeral(world, chat, message, content.text(params, limit))


def edit_ephemeral_message_caption(world: World, params: Json) -> bool:
    chat, message = _own_ephemeral(world, params)
    _require_caption(message)
    return _edit_ephemeral(world, chat, message, content.caption(params))


def edit_ephemeral_message_media(world: World, params: Json) -> bool:
    chat, message = _own_ephemeral(world, params)
    _require_photos(chat)
    if not world.quirks.ephemeral_edit_uploads and any(isinstance(v, bytes) for v in params.values()):
        raise bad_request("a new file can't be uploaded")
    return _edit_ephemeral(world, chat, message, content.media(world, params))


def delete_ephemeral_message(world: World, params: Json) -> bool:
    chat, message = _own_ephemeral(world, params)
    if message:
        del chat.messages[message.key]
    return True


def answer_callback_query(world: World, params: Json) -> bool:
    tap, now = world.taps.get(str(params.get("callback_query_id"))), world.clock()
    if tap is None or tap.answer or now - tap.at > world.quirks.answer_within:
        raise bad_request(_TAP_TOO_OLD)
    text, url = optional(params, "text", str) or "", optional(params, "url", str)
    if utf16_length(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and not start_payload(url, world.bot.username or ""):
        raise bad_request("URL_INVALID")
    tap.answer = CallbackAnswer(text, bool(optional(params, "show_alert", bool)), url, now)
    return True


def get_chat_member(world: World, params: Json) -> Json:
    chat, user_id = _chat(world, params), required(params, "user_id", int)
    if user_id == world.bot.id:
        return world.member_json(chat, world.bot)
    if chat.hides_members and chat.bot_status != "administrator":
        raise bad_request("CHAT_ADMIN_REQUIRED")
    if user_id < 0 or user_id not in world.chats:
        raise bad_request("user not found")
    return world.member_json(chat, world.chats[user_id].members[user_id])


def get_chat_administrators(world: World, params: Json) -> list[Json]:
    chat = _chat(world, params)
    if chat.private:
        raise bad_request("there are no administrators in the private chat")
    return [world.member_json(chat, chat.members[user]) for user in chat.admins if user in chat.members]


def _chat(world: World, params: Json) -> Chat:
    """The chat that the call names, if the bot may act in it."""
    chat = world.chats.get(required(params, "chat_id", int))
    if chat is None:
        raise bad_request("chat not found")
    if chat.migrated_to:
        raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to)
    if chat.private and chat.members[chat.id].deactivated:
        raise forbidden("user is deactivated")
    if chat.bot_status == "kicked":
        raise forbidden(
            "bot was blocked by the user" if chat.private else f"bot was kicked from the {chat.type} chat"
        )
    if chat.bot_status == "left" and chat.private:
        raise forbidden("bot can't initiate conversation with a user")
    if chat.bot_status == "left":
        raise forbidden(f"bot is not a member of the {chat.type} chat")
    return chat


def _require_photos(chat: Chat) -> None:
    if not chat.can_send_photos:
        raise bad_request(chat.write_error or "not enough rights to send photos to the chat")


def _require_text(message: Message | None) -> None:
    if message and message.photo:
        raise bad_request("there is no text in the message to edit")


def _require_caption(message: Message | None) -> None:
    if message and not message.photo:
        raise bad_request("there is no caption in the message to edit")


def _send(world: World, chat: Chat, params: Json, fields: Json) -> Json:
    if chat.write_error:
        raise bad_request(chat.write_error)
    thread_id = optional(params, "message_thread_id", int)
    if thread_id and thread_id not in chat.topics:
        raise bad_request("message thread not found")
    receiver = _receiver(world, chat, params)
    rates.spend(world, chat, ephemeral=receiver is not None)
    if receiver and world.quirks.ephemeral_one_device and chat.bot_status != "administrator":
        tap = world.taps.get(str(params["ephemeral_message_parameters"].get("callback_query_id")))
        fields["device"] = tap.device if tap else receiver.device
    shown = not (receiver and world.quirks.ephemeral_invisible)
    message = world.post(chat, world.bot, receiver, thread_id=thread_id, shown=shown, **fields)
    world.alerts += [Alert(user, message) for user in _alerted(chat, message, params)]
    return world.message_json(message)


def _alerted(chat: Chat, message: Message, params: Json) -> list[int]:
    """Whom a new message notifies: the owner of a private chat, or the first few that it mentions."""
    if chat.private:
        return [] if optional(params, "disable_notification", bool) else [chat.id]
    if message.ephemeral:
        return []
    return [user for user in message.mentions[:MAX_MENTIONS] if user in chat.members]


def _receiver(world: World, chat: Chat, params: Json) -> User | None:
    """The only one to see the message, if it is ephemeral and the bot may send it."""
    ephemeral = optional(params, "ephemeral_message_parameters", dict)
    reply = optional(params, "reply_parameters", dict) or {}
    if world.quirks.ephemeral_ignored:
        return None
    if ephemeral is None:
        if "ephemeral_message_id" in reply:
            raise bad_request("a reply to an ephemeral message must be ephemeral")
        return None
    if chat.private:
        raise bad_request("ephemeral messages can be sent only to groups")
    if world.quirks.ephemeral_error:
        raise bad_request(world.quirks.ephemeral_error)
    receiver = chat.members.get(required(ephemeral, "receiver_user_id", int))
    if receiver is None:
        raise bad_request("USER_NOT_PARTICIPANT")
    oldest = world.clock() - EPHEMERAL_WINDOW
    if "callback_query_id" in ephemeral:
        tap = world.taps.get(str(ephemeral["callback_query_id"]))
        if tap is None or (tap.user_id, tap.chat_id) != (receiver.id, chat.id) or tap.at < oldest:
            raise bad_request(_TAP_TOO_OLD)
        if tap.answer and world.quirks.answer_spends_tap:
            raise bad_request(_TAP_TOO_OLD)
    elif "ephemeral_message_id" in reply:
        command = chat.ephemeral(receiver.id, required(reply, "ephemeral_message_id", int))
        if command is None or command.sender is not receiver or command.sent_at < oldest:
            raise bad_request("message to be replied not found")
    elif chat.bot_status != "administrator":
        raise bad_request("BOT_NOT_ADMIN")
    return receiver


def _own_message(world: World, params: Json) -> tuple[Chat, Message]:
    chat = _chat(world, params)
    message = chat.public(required(params, "message_id", int))
    if message is None:
        raise bad_request(world.quirks.missing_message_error)
    if message.sender is not world.bot:
        raise bad_request("message can't be edited")
    return chat, message


def _own_ephemeral(world: World, params: Json) -> tuple[Chat, Message | None]:
    if world.quirks.ephemeral_ignored:
        raise ApiError(404, "Not Found")
    chat = _chat(world, params)
    message = chat.ephemeral(
        required(params, "receiver_user_id", int), required(params, "ephemeral_message_id", int)
    )
    if message is None and world.quirks.vanished_error:
        raise ApiError(400, world.quirks.vanished_error)
    if message and message.sender is not world.bot:
        raise bad_request("message can't be edited")
    return chat, message


def _edit_ephemeral(world: World, chat: Chat, message: Message | None, fields: Json) -> bool:
    if message and world.quirks.ephemeral_edits_expire and world.clock() > message.sent_at + EPHEMERAL_WINDOW:
        raise bad_request("MESSAGE_EDIT_TIME_EXPIRED")
    if message is None or world.quirks.ephemeral_invisible:
        rates.spend(world, chat, ephemeral=True)
    else:
        _edit(world, chat, message, fields)
    return True


def _edit(world: World, chat: Chat, message: Message, fields: Json) -> Json:
    if chat.write_error and not world.quirks.muted_bot_can_edit:
        raise bad_request(chat.write_error)
    rates.spend(world, chat, ephemeral=message.ephemeral)
    if all(getattr(message, name) == value for name, value in fields.items() if name != "html"):
        raise bad_request("message is not modified: the new content and reply markup are the same")
    chat.messages[message.key] = edited = replace(message, changed_at=world.clock(), **fields)
    return world.message_json(edited)


CHAT_METHODS: dict[str, Callable[[World, Json], object]] = {
    "sendMessage": send_message,
    "sendPhoto": send_photo,
    "editMessageText": edit_message_text,
    "editMessageCaption": edit_message_caption,
    "editMessageMedia": edit_message_media,
    "deleteMessage": delete_message,
    "editEphemeralMessageText": edit_ephemeral_message_text,
    "editEphemeralMessageCaption": edit_ephemeral_message_caption,
    "editEphemeralMessageMedia": edit_ephemeral_message_media,
    "deleteEphemeralMessage": delete_ephemeral_message,
    "answerCallbackQuery": answer_callback_query,
    "getChatMember": get_chat_member,
    "getChatAdministrators": get_chat_administrators,
}
