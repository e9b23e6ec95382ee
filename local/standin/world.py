"""What Telegram knows: users, chats, messages, taps and the bot's own settings."""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from local.standin.keyboards import Button, Keyboard
from local.standin.quirks import Quirks
from local.standin.wire import Json


@dataclass(eq=False)
class User:
    id: int
    name: str
    language_code: str | None = None
    username: str | None = None
    is_bot: bool = False
    deactivated: bool = False
    device: int = 0
    """Which of their devices they are holding. Set it to pick up another."""

    def to_json(self) -> Json:
        known = {"username": self.username, "language_code": self.language_code}
        return {"id": self.id, "is_bot": self.is_bot, "first_name": self.name} | {
            name: value for name, value in known.items() if value
        }


@dataclass(frozen=True, slots=True)
class Message:
    """A message at one moment. An edit replaces it with another of the same `key`."""

    key: int
    """Unique among all messages, ephemeral ones too, and rising with time."""
    chat_id: int
    sender: User
    sent_at: float
    changed_at: float
    message_id: int = 0
    thread_id: int | None = None
    """Its forum topic."""
    html: str = ""
    text: str = ""
    entities: tuple[Json, ...] = ()
    keyboard: Keyboard = ()
    photo: bytes | None = field(default=None, repr=False)
    ephemeral_id: int | None = None
    only_for: User | None = None
    shown: bool = True
    device: int | None = None
    """The only one of its receiver's devices that an ephemeral message reached; None for all."""
    reply_to: int | None = None
    extra: Json = field(default_factory=dict)
    """Further fields of its JSON, such as a service message's."""

    @property
    def ephemeral(self) -> bool:
        return self.only_for is not None

    @property
    def from_bot(self) -> bool:
        return self.sender.is_bot and "sender_chat" not in self.extra

    @property
    def mentions(self) -> list[int]:
        """The ids of the users that it links to, in order."""
        links = (entity.get("url", "").partition("tg://user?id=")[2] for entity in self.entities)
        return list(dict.fromkeys(int(user) for user in links if user.isdecimal()))

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def button(self, label: str) -> Button:
        """The button with this label, or else the first whose label contains it."""
        matches = [button for button in self.buttons if label in button.text]
        if not matches:
            raise LookupError(f"No button {label!r} among {[button.text for button in self.buttons]}")
        return next((button for button in matches if button.text == label), matches[0])


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    title: str
    forum: bool = False
    members: dict[int, User] = field(default_factory=dict, repr=False)
    admins: list[int] = field(default_factory=list)
    """The first one created the group."""
    bot_status: str = "left"
    """In a private chat: "left" until the user starts the bot, and "kicked" while they block it."""
    can_send_photos: bool = True
    write_error: str | None = None
    """Set while the bot is muted: the text with which its posts are refused."""
    outsiders: dict[int, str] = field(default_factory=dict)
    """Who has "left" or was "kicked", by user id. In a public group they can still tap."""
    migrated_to: int | None = None
    hides_members: bool = False
    """Only an admin bot may look a member up."""
    topics: set[int] = field(default_factory=set)
    messages: dict[int, Message] = field(default_factory=dict, repr=False)
    public_keys: dict[int, int] = field(default_factory=dict, repr=False)
    ephemeral_keys: dict[tuple[int, int], int] = field(default_factory=dict, repr=False)
    last_message_id: int = 0
    last_ephemeral_id: int = 0
    recent_posts: deque[float] = field(default_factory=deque, repr=False)
    held_until: float = 0
    """A send to this chat is being held, and later ones queue behind it."""

    @property
    def private(self) -> bool:
        return self.type == "private"

    def public(self, message_id: int | None) -> Message | None:
        return self.messages.get(self.public_keys.get(message_id or 0, 0))

    def ephemeral(self, user_id: int, ephemeral_id: int) -> Message | None:
        return self.messages.get(self.ephemeral_keys.get((user_id, ephemeral_id), 0))

    def to_json(self) -> Json:
        if self.private:
            names = self.members[self.id].to_json()
            return {"type": "private"} | {
                k: v for k, v in names.items() if k not in ("is_bot", "language_code")
            }
        return {"id": self.id, "type": self.type, "title": self.title} | (
            {"is_forum": True} if self.forum else {}
        )


@dataclass(frozen=True, slots=True)
class CallbackAnswer:
    text: str
    show_alert: bool
    url: str | None
    at: float


@dataclass(slots=True)
class CallbackQuery:
    user_id: int
    chat_id: int
    at: float
    answer: CallbackAnswer | None = None
    device: int = 0


@dataclass(frozen=True, slots=True)
class Alert:
    """A message that made someone's phone ring. An edit never does."""

    user_id: int
    message: Message


@dataclass
class Webhook:
    url: str = ""
    secret_token: str | None = None
    max_connections: int = 40
    allowed_updates: list[str] = field(default_factory=list)
    """Empty for all. It outlives the address, and filters getUpdates too."""
    last_error: tuple[int, str] | None = None
    """The date and the text that getWebhookInfo reports."""


class World:
    def __init__(self, bot: User, clock: Callable[[], float], quirks: Quirks) -> None:
        self.bot = bot
        self.clock = clock
        self.quirks = quirks
        self.lock = threading.Condition()
        """Guards everything here, and is notified after each change."""
        self.revision = 0
        self.chats: dict[int, Chat] = {}
        self.taps: dict[str, CallbackQuery] = {}
        self.updates: deque[Json] = deque()
        self.webhook = Webhook()
        self.commands: dict[tuple[str, str], list[Json]] = {}
        """By scope and language."""
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.photos: dict[str, bytes] = {}
        self.alerts: list[Alert] = []
        self.recent_posts: deque[float] = deque()
        self.overruns: list[float] = []
        """When the bot went over one of the limits."""
        self.serial = itertools.count(1)

    def touch(self) -> None:
        self.revision += 1
        self.lock.notify_all()

    def post(self, chat: Chat, sender: User, only_for: User | None = None, **content: object) -> Message:
        key, now = next(self.serial), self.clock()
        if only_for:
            content["ephemeral_id"] = number = self._ephemeral_id(chat, only_for)
            chat.ephemeral_keys[only_for.id, number] = key
        else:
            content["message_id"] = chat.last_message_id = chat.last_message_id + 1
            chat.public_keys[chat.last_message_id] = key
        chat.messages[key] = Message(key, chat.id, sender, now, now, only_for=only_for, **content)  # type: ignore[arg-type]
        self.touch()
        return chat.messages[key]

    def _ephemeral_id(self, chat: Chat, receiver: User) -> int:
        if self.quirks.ephemeral_ids_reused:
            return next(number for number in itertools.count(1) if not chat.ephemeral(receiver.id, number))
        chat.last_ephemeral_id += 1
        while chat.ephemeral(receiver.id, chat.last_ephemeral_id):
            chat.last_ephemeral_id += 1
        return chat.last_ephemeral_id

    def message_json(self, message: Message, *, with_reply: bool = True) -> Json:
        chat = self.chats[message.chat_id]
        fields: Json = {
            "message_id": message.message_id,
            "from": message.sender.to_json(),
            "chat": chat.to_json(),
            "date": int(message.sent_at),
            **message.extra,
        }
        if message.changed_at != message.sent_at:
            fields["edit_date"] = int(message.changed_at)
        if message.only_for:
            receiver = message.only_for if message.from_bot else self.bot
            fields |= {"ephemeral_message_id": message.ephemeral_id, "receiver_user": receiver.to_json()}
        if message.thread_id:
            fields |= {"message_thread_id": message.thread_id, "is_topic_message": True}
        # Within a topic, a message that replies to nothing replies to the one that opened the topic.
        replied = chat.public(message.reply_to or message.thread_id)
        if with_reply and replied and replied.key != message.key:
            fields["reply_to_message"] = self.message_json(replied, with_reply=False)
            if chat.type == "supergroup":
                fields.setdefault("message_thread_id", replied.message_id)
        if message.text:
            fields["caption" if message.photo else "text"] = message.text
        if message.entities:
            fields["caption_entities" if message.photo else "entities"] = [*map(dict, message.entities)]
        if message.keyboard:
            rows = [[button.to_json() for button in row] for row in message.keyboard]
            fields["reply_markup"] = {"inline_keyboard": rows}
        return fields

    def member_json(self, chat: Chat, user: User) -> Json:
        if user is self.bot:
            status = "restricted" if chat.write_error and chat.bot_status == "member" else chat.bot_status
        elif user.id not in chat.members:
            status = chat.outsiders.get(user.id, "left")
        elif user.id in chat.admins:
            status = "creator" if user.id == chat.admins[0] else "administrator"
        else:
            status = "member"
        return {"user": user.to_json(), "status": status, **_STATUS_FIELDS.get(status, {})}

    def command_menu(self, user: User, chat: Chat) -> list[Json]:
        """The list of the narrowest scope that has one, in the user's language if there is one."""
        scopes = [
            f"chat_member {chat.id} {user.id}",
            f"chat {chat.id}",
            "all_private_chats" if chat.private else "all_group_chats",
            "default",
        ]
        languages = ((user.language_code or "")[:2], "")
        menus = (self.commands.get((scope, code)) for scope in scopes for code in languages)
        return next(filter(None, menus), [])


_ADMIN_RIGHTS = (
    *("can_manage_chat", "can_delete_messages", "can_manage_video_chats", "can_restrict_members"),
    *("can_promote_members", "can_change_info", "can_invite_users"),
    *("can_post_stories", "can_edit_stories", "can_delete_stories"),
)
_MEMBER_RIGHTS = (
    *("can_send_messages", "can_send_audios", "can_send_documents", "can_send_photos", "can_send_videos"),
    *("can_send_video_notes", "can_send_voice_notes", "can_send_polls", "can_send_other_messages"),
    *("can_add_web_page_previews", "can_change_info", "can_invite_users", "can_pin_messages"),
    *("can_manage_topics", "can_edit_tag", "can_react_to_messages"),
)
_STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False, **dict.fromkeys(_ADMIN_RIGHTS, True)},
    "restricted": {"is_member": True, "until_date": 0, **dict.fromkeys(_MEMBER_RIGHTS, False)},
    "kicked": {"until_date": 0},
}
