"""The methods that act in a chat: sending, editing, deleting, answering taps and asking about members."""

import io
import math
from collections.abc import Callable
from dataclasses import replace

from local.standin.keyboards import is_valid_link, parse_keyboard, start_payload
from local.standin.markup import Formatted, parse_html
from local.standin.wire import (
    ApiError,
    Json,
    bad_request,
    forbidden,
    optional,
    required,
    too_many_requests,
    utf16_length,
)
from local.standin.world import CallbackAnswer, Chat, Message, User, World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_EPHEMERAL_EDIT = 1024
MAX_ANSWER = 200
POSTS_A_MINUTE = 20
EPHEMERAL_WINDOW = 15
DELETE_WINDOW = 48 * 3600


def send_message(world: World, params: Json) -> Json:
    chat = _chat(world, params)
    if not chat.can_send_text:
        raise bad_request("not enough rights to send text messages to the chat")
    return _send(world, chat, params, _text_content(params, MAX_TEXT))


def send_photo(world: World, params: Json) -> Json:
    chat = _chat(world, params)
    if not chat.can_send_photos:
        raise bad_request("not enough rights to send photos to the chat")
    content = _content(params, "caption")
    if utf16_length(content["text"]) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    photo = params.get("photo")
    if not isinstance(photo, bytes):
        photo = world.photos.get(required(params, "photo", str))
    if photo is None:
        raise bad_request("wrong file identifier/HTTP URL specified")
    file_id = f"photo{len(world.photos) + 1}"
    size = {"file_id": file_id, "file_unique_id": file_id, "file_size": len(photo), **_dimensions(photo)}
    sent = _send(world, chat, params, content | {"photo": photo, "extra": {"photo": [size]}})
    world.photos[file_id] = photo
    return sent


def edit_message_text(world: World, params: Json) -> Json:
    chat, message = _own_message(world, params)
    if message.photo:
        raise bad_request("there is no text in the message to edit")
    return _edit(world, chat, message, _text_content(params, MAX_TEXT))


def edit_message_reply_markup(world: World, params: Json) -> Json:
    chat, message = _own_message(world, params)
    return _edit(world, chat, message, {"keyboard": parse_keyboard(optional(params, "reply_markup", dict))})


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
    content = _text_content(params, MAX_EPHEMERAL_EDIT if world.quirks.ephemeral_edit_limit else MAX_TEXT)
    if message is None or world.quirks.ephemeral_invisible:
        _spend(world, chat, ephemeral=True)
    else:
        _edit(world, chat, message, content)
    return True


def delete_ephemeral_message(world: World, params: Json) -> bool:
    chat, message = _own_ephemeral(world, params)
    if message:
        del chat.messages[message.key]
    return True


def answer_callback_query(world: World, params: Json) -> bool:
    tap, now = world.taps.get(str(params.get("callback_query_id"))), world.clock()
    if tap is None or tap.answer or now - tap.at > world.quirks.answer_within:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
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
    if user_id < 0 or user_id not in world.chats:
        raise bad_request("user not found")
    return world.member_json(chat, world.chats[user_id].members[user_id])


def leave_chat(world: World, params: Json) -> bool:
    chat = _chat(world, params)
    if chat.private:
        raise bad_request("chat member status can't be changed in private chats")
    chat.bot_status = "left"
    world.post(chat, world.bot, extra={"left_chat_member": world.bot.to_json()})
    return True


def _chat(world: World, params: Json) -> Chat:
    """The chat that the call names, if the bot may act in it."""
    chat = world.chats.get(required(params, "chat_id", int))
    if chat is None:
        raise bad_request("chat not found")
    if chat.migrated_to:
        raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to)
    if chat.deleted:
        raise forbidden("the group chat was deleted")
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


def _content(params: Json, name: str) -> Json:
    source, mode = optional(params, name, str) or "", optional(params, "parse_mode", str)
    if mode and mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    formatted = parse_html(source) if mode else Formatted(source.strip())
    if not all(is_valid_link(entity["url"]) for entity in formatted.entities if "url" in entity):
        raise bad_request("can't parse entities: Wrong URL specified")
    optional(params, "link_preview_options", dict)
    keyboard = parse_keyboard(optional(params, "reply_markup", dict))
    return {"html": source, "text": formatted.plain, "entities": formatted.entities, "keyboard": keyboard}


def _text_content(params: Json, limit: int) -> Json:
    content = _content(params, "text")
    if not content["text"]:
        raise bad_request("message text is empty")
    if utf16_length(content["text"]) > limit:
        raise bad_request("message is too long")
    return content


def _dimensions(photo: bytes) -> Json:
    from PIL import Image

    try:
        width, height = Image.open(io.BytesIO(photo)).size
    except OSError:
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if len(photo) > 10 * 2**20:
        raise bad_request("file is too big for a photo")
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return {"width": width, "height": height}


def _send(world: World, chat: Chat, params: Json, content: Json) -> Json:
    thread_id = optional(params, "message_thread_id", int)
    reply = optional(params, "reply_parameters", dict) or {}
    replied = chat.public(optional(reply, "message_id", int))
    if "message_id" in reply and not replied and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    if replied:
        thread_id = thread_id or replied.thread_id
        content["reply_to"] = replied.message_id
    if thread_id and thread_id not in chat.topics:
        raise bad_request("message thread not found")
    if thread_id in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")
    receiver = _receiver(world, chat, params, reply)
    _spend(world, chat, ephemeral=receiver is not None)
    if receiver is None:
        chat.other_bot_posted_last = False
    shown = not (receiver and world.quirks.ephemeral_invisible)
    return world.message_json(
        world.post(chat, world.bot, receiver, thread_id=thread_id, shown=shown, **content)
    )


def _receiver(world: World, chat: Chat, params: Json, reply: Json) -> User | None:
    """The only one to see the message, if it is ephemeral and the bot may send it."""
    ephemeral = optional(params, "ephemeral_message_parameters", dict)
    if world.quirks.ephemeral_ignored:
        return None
    if ephemeral is None:
        if "ephemeral_message_id" in reply:
            raise bad_request("a reply to an ephemeral message must be ephemeral")
        return None
    if chat.private:
        raise bad_request("ephemeral messages can be sent only to groups")
    receiver = chat.members.get(required(ephemeral, "receiver_user_id", int))
    if receiver is None:
        raise bad_request("USER_NOT_PARTICIPANT")
    oldest = world.clock() - EPHEMERAL_WINDOW
    if "callback_query_id" in ephemeral:
        tap = world.taps.get(str(ephemeral["callback_query_id"]))
        if tap is None or (tap.user_id, tap.chat_id) != (receiver.id, chat.id) or tap.at < oldest:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
    elif "ephemeral_message_id" in reply:
        command = chat.ephemeral(receiver.id, required(reply, "ephemeral_message_id", int))
        if command is None or command.sender is not receiver or command.sent_at < oldest:
            raise bad_request("message to be replied not found")
    elif chat.bot_status != "administrator":
        raise bad_request("not enough rights to send ephemeral messages")
    return receiver


def _own_message(world: World, params: Json) -> tuple[Chat, Message]:
    chat = _chat(world, params)
    message = chat.public(required(params, "message_id", int))
    if message is None:
        raise bad_request("message to edit not found")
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


def _edit(world: World, chat: Chat, message: Message, content: Json) -> Json:
    _spend(world, chat, ephemeral=message.ephemeral)
    if all(getattr(message, name) == value for name, value in content.items() if name != "html"):
        raise bad_request("message is not modified: the new content and reply markup are the same")
    chat.messages[message.key] = edited = replace(message, changed_at=world.clock(), **content)
    return world.message_json(edited)


def _spend(world: World, chat: Chat, *, ephemeral: bool) -> None:
    """Count a send or an edit against the group's rate."""
    if chat.private or (ephemeral and not world.quirks.ephemeral_shares_rate):
        return
    now, recent = world.clock(), chat.recent_posts
    while recent and recent[0] <= now - 60:
        recent.popleft()
    if world.quirks.rate_limit and len(recent) >= POSTS_A_MINUTE:
        raise too_many_requests(max(1, math.ceil(recent[-POSTS_A_MINUTE] + 60 - now)))
    recent.append(now)


CHAT_METHODS: dict[str, Callable[[World, Json], object]] = {
    "sendMessage": send_message,
    "sendPhoto": send_photo,
    "editMessageText": edit_message_text,
    "editMessageReplyMarkup": edit_message_reply_markup,
    "deleteMessage": delete_message,
    "editEphemeralMessageText": edit_ephemeral_message_text,
    "deleteEphemeralMessage": delete_ephemeral_message,
    "answerCallbackQuery": answer_callback_query,
    "getChatMember": get_chat_member,
    "leaveChat": leave_chat,
}
