"""The other side of the stand-in: what people do in Telegram, and what they see."""

import functools
import html
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from local.standin.api import BotApi
from local.standin.keyboards import Button, start_payload
from local.standin.wire import Json, utf16_length
from local.standin.world import CallbackAnswer, CallbackQuery, Chat, Message, User

ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL = User(136817688, "Channel", username="Channel_Bot", is_bot=True)

_COMMAND = re.compile(r"(?<![\w/<>])/([A-Za-z0-9_]{1,64})(?:@([A-Za-z0-9_]{3,32}))?(?![\w/<>])")

P = ParamSpec("P")
T = TypeVar("T")


def _change(act: Callable[Concatenate["People", P], T]) -> Callable[Concatenate["People", P], T]:
    @functools.wraps(act)
    def locked(people: "People", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with people.world.lock:
            people.world.touch()
            return act(people, *args, **kwargs)

    return locked


class People:
    """Each act returns the Update, or the list of them, that it causes.

    With `queue` they also wait for getUpdates, except those that privacy mode or `allowed_updates`
    would keep from the bot.
    """

    def __init__(self, api: BotApi, *, queue: bool = False) -> None:
        self.world = api.world
        self.queue = queue

    @_change
    def user(self, name: str, language_code: str | None = "en") -> User:
        user = User(7_000_000_000 + next(self.world.serial), name, language_code)
        self.world.chats[user.id] = Chat(user.id, "private", name, members={user.id: user})
        return user

    def private_chat(self, user: User) -> Chat:
        return self.world.chats[user.id]

    @_change
    def group(
        self,
        title: str = "Friends",
        members: Iterable[User] = (),
        admins: Iterable[User] = (),
        *,
        forum: bool = False,
        supergroup: bool = True,
        with_bot: bool = True,
    ) -> Chat:
        """`with_bot` puts the bot in without an update. Only a basic group can be upgraded."""
        supergroup, admins = supergroup or forum, list(admins)
        chat_id = -(1_002_000_000_000 if supergroup else 4_000_000_000) - next(self.world.serial)
        chat = self.world.chats[chat_id] = Chat(
            chat_id, "supergroup" if supergroup else "group", title, forum
        )
        chat.members = {user.id: user for user in (*admins, *members)}
        chat.admins = [user.id for user in admins]
        chat.bot_status = "member" if with_bot else "left"
        return chat

    @_change
    def topic(self, chat: Chat) -> int:
        """Open a forum topic, and give its thread id."""
        if not chat.forum:
            raise ValueError("Only a forum has topics.")
        thread_id, creator = chat.last_message_id + 1, next(iter(chat.members.values()), ANONYMOUS_ADMIN)
        created = {"forum_topic_created": {"name": "Games", "icon_color": 0x6FB9F0}}
        self.world.post(chat, creator, thread_id=thread_id, extra=created)
        chat.topics.add(thread_id)
        return thread_id

    @_change
    def join(self, user: User, chat: Chat) -> Json:
        chat.members[user.id] = user
        chat.outsiders.pop(user.id, None)
        return self._service(chat, user, new_chat_members=[user.to_json()])

    @_change
    def leave(self, user: User, chat: Chat, *, removed_by: User | None = None) -> Json:
        """A large group may send no such update: to act that out, do not hand it to the bot."""
        chat.members.pop(user.id, None)
        chat.outsiders[user.id] = "kicked" if removed_by else "left"
        return self._service(chat, removed_by or user, left_chat_member=user.to_json())

    @_change
    def switch_topics_off(self, chat: Chat) -> None:
        """Every message is then in the main chat, and Telegram does not tell the bot."""
        chat.forum, chat.topics = False, set()
        chat.messages = {key: replace(message, thread_id=None) for key, message in chat.messages.items()}

    @_change
    def mute_bot(self, by: User, chat: Chat, error: str | None = "CHAT_WRITE_FORBIDDEN") -> Json:
        """Have the bot's posts refused with this text. None lets it write again."""
        old = self.world.member_json(chat, self.world.bot)
        chat.write_error = error
        return self._bot_changed(by, chat, old)

    @_change
    def add_bot(self, by: User, chat: Chat, *, admin: bool = False) -> list[Json]:
        status = self._set_bot_status(by, chat, "administrator" if admin else "member")
        return [status, self._service(chat, by, new_chat_members=[self.world.bot.to_json()])]

    @_change
    def promote_bot(self, by: User, chat: Chat) -> Json:
        return self._set_bot_status(by, chat, "administrator")

    @_change
    def block(self, user: User) -> Json:
        return self._set_bot_status(user, self.private_chat(user), "kicked")

    @_change
    def upgrade(self, by: User, chat: Chat) -> tuple[Chat, list[Json]]:
        """The supergroup that takes the group's place, and the service message from each of the two."""
        if chat.type != "group" or chat.migrated_to:
            raise ValueError("Only a basic group can be upgraded: make it with supergroup=False.")
        new = self.group(chat.title, chat.members.values())
        new.admins, new.bot_status, chat.migrated_to = list(chat.admins), chat.bot_status, new.id
        if self.world.quirks.old_buttons_die:
            chat.messages = {key: replace(message, keyboard=()) for key, message in chat.messages.items()}
        return new, [
            self._service(chat, by, migrate_to_chat_id=new.id),
            self._service(new, ANONYMOUS_ADMIN, sender_chat=new.to_json(), migrate_from_chat_id=chat.id),
        ]

    @_change
    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        thread_id: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
        as_channel: bool = False,
        forwarded_from: User | None = None,
        as_code: bool = False,
    ) -> Json:
        """A command that the user's menu marks `is_ephemeral` goes out as an ephemeral message.

        Text that is formatted `as_code` holds no command, whatever it looks like.
        """
        text = text.strip()
        if thread_id and thread_id not in chat.topics:
            raise ValueError(f"The chat has no topic {thread_id}.")
        if chat.private:
            chat.bot_status = "member"
        self._admit(user, chat)
        sender, extra = user, Json()
        if anonymous:
            sender, extra = ANONYMOUS_ADMIN, {"sender_chat": chat.to_json()}
        elif as_channel:
            channel = {"id": -1_003_000_000_000 - user.id % 10**6, "type": "channel", "title": user.name}
            sender, extra = CHANNEL, {"sender_chat": channel}
        if forwarded_from:
            origin = {
                "type": "user",
                "sender_user": forwarded_from.to_json(),
                "date": int(self.world.clock()),
            }
            extra["forward_origin"] = origin
        entities = tuple(_command_entity(text, command) for command in _COMMAND.finditer(text))
        if as_code:
            entities = ({"type": "code", "offset": 0, "length": utf16_length(text)},)
        typed = not (extra or as_code)
        message = self.world.post(
            chat,
            sender,
            user if typed and self._is_ephemeral_command(user, chat, text) else None,
            html=html.escape(text, quote=False),
            text=text,
            entities=entities,
            thread_id=thread_id or (reply_to.thread_id if reply_to else None),
            reply_to=reply_to.message_id if reply_to else None,
            extra=extra,
        )
        return self._update("message", self.world.message_json(message), heard=self._hears(chat, message))

    def chatter(self, user: User, chat: Chat, count: int, *, thread_id: int | None = None) -> None:
        """Talk that is not for the bot. It can tell only from the gap in its own messages' ids."""
        for number in range(count):
            self.say(user, chat, f"chat {number}", thread_id=thread_id)

    def open_link(self, user: User, url: str) -> Json:
        """Follow a deep link to the bot and press Start."""
        payload = start_payload(url, self.world.bot.username or "")
        if payload is None:
            raise ValueError(f"{url} does not start this bot.")
        return self.say(user, self.private_chat(user), f"/start {payload}")

    @_change
    def tap(self, user: User, message: Message, button: Button | str, *, inaccessible: bool = False) -> Json:
        """Tap a button, or send made-up data. An out-of-date `message` is a screen that lags."""
        data = button if isinstance(button, str) else button.data
        if data is None:
            raise ValueError("That button is a link: use open_link.")
        if message.only_for not in (None, user):
            raise ValueError(f"{user.name} cannot see that message.")
        chat, tap_id = self.world.chats[message.chat_id], str(4 * 10**18 + next(self.world.serial))
        self._admit(user, chat)
        self.world.taps[tap_id] = CallbackQuery(user.id, chat.id, self.world.clock(), device=user.device)
        if inaccessible or not (message.key in chat.messages or message.ephemeral):
            carried = {"chat": chat.to_json(), "message_id": message.message_id, "date": 0}
        else:
            carried = self.world.message_json(chat.messages.get(message.key, message))
        query = {"id": tap_id, "from": user.to_json(), "message": carried, "chat_instance": str(-chat.id)}
        return self._update("callback_query", query | {"data": data})

    @_change
    def delete(self, message: Message) -> None:
        """Telegram does not tell the bot."""
        del self.world.chats[message.chat_id].messages[message.key]

    @_change
    def vanish(self, user: User) -> None:
        """Lose the user's ephemeral messages, as a restart of their app may."""
        for chat in self.world.chats.values():
            chat.messages = {key: kept for key, kept in chat.messages.items() if kept.only_for is not user}

    def sees(self, user: User, chat: Chat | None = None) -> list[Message]:
        """The user's view of a chat (of the private one, by default), oldest message first."""
        with self.world.lock:
            messages = (chat or self.private_chat(user)).messages.values()
            reached = (message for message in messages if message.device in (None, user.device))
            return [message for message in reached if message.shown and message.only_for in (None, user)]

    def alerts(self, user: User) -> list[Message]:
        """The messages that made the user's phone ring, as they were when sent."""
        return [alert.message for alert in self.world.alerts if alert.user_id == user.id]

    def answer_to(self, update: Json) -> CallbackAnswer | None:
        return self.world.taps[update["callback_query"]["id"]].answer

    def _admit(self, user: User, chat: Chat) -> None:
        """Whoever acts in a chat is taken to be a member, unless they are known to be outside it."""
        if user.id not in chat.outsiders:
            chat.members.setdefault(user.id, user)

    def _is_ephemeral_command(self, user: User, chat: Chat, text: str) -> bool:
        command = _COMMAND.match(text)
        if not command or chat.private or self.world.quirks.ephemeral_ignored or not self._is_ours(command):
            return False
        menu = self.world.command_menu(user, chat)
        return any(entry["command"] == command[1] and entry.get("is_ephemeral") for entry in menu)

    def _is_ours(self, command: re.Match[str]) -> bool:
        return not command[2] or command[2].lower() == (self.world.bot.username or "").lower()

    def _hears(self, chat: Chat, message: Message) -> bool:
        """Privacy mode: in a group the bot gets its commands and replies to it, unless it is an admin."""
        if chat.bot_status != "member":
            return chat.bot_status == "administrator"
        replied, command = chat.public(message.reply_to), _COMMAND.match(message.text)
        if chat.private or message.ephemeral or (replied and replied.sender is self.world.bot):
            return True
        return bool(command and self._is_ours(command))

    def _service(self, chat: Chat, sender: User, **fields: object) -> Json:
        message = self.world.message_json(self.world.post(chat, sender, extra=fields))
        return self._update("message", message, heard=chat.bot_status in ("member", "administrator"))

    def _set_bot_status(self, by: User, chat: Chat, status: str) -> Json:
        old = self.world.member_json(chat, self.world.bot)
        chat.bot_status = status
        return self._bot_changed(by, chat, old)

    def _bot_changed(self, by: User, chat: Chat, old: Json) -> Json:
        change = {"old_chat_member": old, "new_chat_member": self.world.member_json(chat, self.world.bot)}
        context = {"chat": chat.to_json(), "from": by.to_json(), "date": int(self.world.clock())}
        return self._update("my_chat_member", context | change)

    def _update(self, kind: str, content: Json, *, heard: bool = True) -> Json:
        update = {"update_id": 500_000_000 + next(self.world.serial), kind: content}
        if self.queue and heard and kind in (self.world.webhook.allowed_updates or [kind]):
            self.world.updates.append(update)
        return update


def _command_entity(text: str, command: re.Match[str]) -> Json:
    return {"type": "bot_command", "offset": utf16_length(text[: command.start()]), "length": len(command[0])}
