"""The parts of a Telegram update that the bot reads, checked once on the way in."""

from __future__ import annotations

from typing import Annotated

import msgspec

from handlers.table.people.names import is_blank

Id = Annotated[int, msgspec.Meta(gt=-(2**53), lt=2**53)]


class User(msgspec.Struct):
    id: Id
    is_bot: bool = False
    first_name: str = ""
    language_code: str | None = None
    username: str = ""

    def __post_init__(self) -> None:
        if self.username and is_blank(self.first_name):
            self.first_name = self.username


class Chat(msgspec.Struct):
    id: Id
    type: str = ""
    is_forum: bool = False
    title: str = ""


class Button(msgspec.Struct):
    callback_data: str | None = None


class Markup(msgspec.Struct):
    inline_keyboard: tuple[tuple[Button, ...], ...] = ()


class Replied(msgspec.Struct, rename={"sender": "from"}):
    message_id: Id
    sender: User | None = None
    reply_markup: Markup | None = None


class Entity(msgspec.Struct):
    type: str
    offset: int = 0
    user: User | None = None
    """Who is mentioned, if they have no username."""


class Origin(msgspec.Struct):
    """Where a forwarded message came from. Only its presence matters."""


class Message(msgspec.Struct, rename={"sender": "from"}):
    message_id: Id
    chat: Chat
    date: Id = 0
    """0 when a tapped message is inaccessible."""
    sender: User | None = None
    sender_chat: Chat | None = None
    text: str = ""
    is_topic_message: bool = False
    message_thread_id: Id = 0
    ephemeral_message_id: Id | None = None
    reply_to_message: Replied | None = None
    reply_markup: Markup | None = None
    entities: tuple[Entity, ...] = ()
    forward_origin: Origin | None = None
    via_bot: User | None = None
    left_chat_member: User | None = None
    migrate_to_chat_id: Id = 0
    migrate_from_chat_id: Id = 0


class CallbackQuery(msgspec.Struct, rename={"sender": "from"}):
    id: str
    sender: User
    message: Message | None = None
    data: str = ""


class Member(msgspec.Struct):
    status: str


class MemberChange(msgspec.Struct, rename={"sender": "from"}):
    chat: Chat
    sender: User
    date: Id
    old_chat_member: Member
    new_chat_member: Member


class Update(msgspec.Struct):
    update_id: int
    message: Message | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: MemberChange | None = None


def parse(body: bytes) -> Update | None:
    try:
        return msgspec.json.decode(body, type=Update)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
