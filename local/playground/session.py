"""The playground's group and its players: what each of them does and sees."""

from collections import deque
from dataclasses import asdict
from typing import get_args

from handlers.screens import taps
from local.playground import inputs
from local.playground.clock import Clock
from local.standin import BotApi, Chat, Json, Message, People, User

MAX_PLAYERS = 7
FIRST_PLAYERS = 2
SHOWN_MESSAGES = 150

_NAMES = {
    "en": ("Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus"),
    "zh-hant": ("小安", "阿班", "雨晴", "大維", "依婷", "志豪", "冠宇"),
    "zh-hans": ("小安", "阿斌", "雨晴", "大伟", "欣怡", "志强", "浩然"),
}
_TITLES = {"en": "Game night", "zh-hant": "桌遊之夜", "zh-hans": "桌游之夜"}


class Impossible(Exception):
    """The page asked for something that no one could do in Telegram."""


class Session:
    def __init__(self, api: BotApi, clock: Clock | None = None) -> None:
        """`clock` is the one that the bot runs on, if a bot is running."""
        self.api = api
        self.clock = clock or Clock()
        self.people = People(api, queue=True)
        self.group = self.people.group(with_bot=False)
        self.players: list[User] = []
        self.offers_quick_start = True
        self._taps: deque[Json] = deque(maxlen=50)

    def perform(self, act: inputs.Input) -> Json:
        with self.api.world.lock:
            self.api.world.touch()
            match act:
                case inputs.Open() if not self.players:
                    self._create_group(act.language)
                case inputs.Invite():
                    self.people.join(self._new_player(act.language), self.group)
                    return {"player": len(self.players) - 1}
                case inputs.Profile():
                    user = self._player(act.player)
                    user.name, user.language_code = " ".join(act.name.split()), act.language
                case inputs.Say():
                    self._say(act)
                case inputs.Press():
                    message = self.message(act.player, act.message)
                    self._taps.append(self.people.tap(self._player(act.player), message, act.data))
                    return {"tap": self._taps[-1]["callback_query"]["id"]}
                case inputs.Follow():
                    try:
                        self.people.open_link(self._player(act.player), act.url)
                    except ValueError:
                        raise Impossible("That link does not start the bot.") from None
                case inputs.Restart():
                    self.people.vanish(self._player(act.player))
                case inputs.Toggle():
                    setattr(self.api.quirks, act.switch, act.on)
                case inputs.Skip():
                    self.clock.skip(act.seconds)
                case inputs.Outage():
                    self.clock.bot_down = act.on
        return {}

    def message(self, player: int, key: int) -> Message:
        user = self._player(player)
        for chat in self._chats(user).values():
            for message in self.people.sees(user, chat):
                if message.key == key:
                    return message
        raise Impossible("That message is gone.")

    def screen(self, player: int) -> Json:
        """All that one player's app shows, and nothing that it would not."""
        with self.api.world.lock:
            user = self._player(player)
            answers = {
                tap["callback_query"]["id"]: asdict(answer)
                for tap in self._taps
                if tap["callback_query"]["from"]["id"] == user.id and (answer := self.people.answer_to(tap))
            }
            return {
                "revision": self.api.world.revision,
                "now": self.api.world.clock(),
                "botDown": self.clock.bot_down,
                "bot": {"name": self.api.bot.name, "username": self.api.username},
                "quickStart": self._quick_start(),
                "title": self.group.title,
                "me": player,
                "players": [{"name": each.name, "language": each.language_code} for each in self.players],
                "full": len(self.players) == MAX_PLAYERS,
                "chats": {name: self._chat_json(user, chat) for name, chat in self._chats(user).items()},
                "answers": answers,
                "switches": {name: getattr(self.api.quirks, name) for name in get_args(inputs.Switch)},
            }

    def _say(self, act: inputs.Say) -> None:
        user = self._player(act.player)
        chat = self._chats(user)[act.chat]
        replied = None if act.reply_to is None else self.message(act.player, act.reply_to)
        if replied and (replied.ephemeral or replied.chat_id != chat.id):
            raise Impossible("A reply must be to an ordinary message of the same chat.")
        self.people.say(user, chat, act.text, reply_to=replied)
        self.offers_quick_start = False

    def _quick_start(self) -> str | None:
        """The data of the button that begins a guided game, until anyone has written in any chat."""
        return taps.encode(taps.Solo("hunted")) if self.offers_quick_start else None

    def _create_group(self, language: inputs.Language) -> None:
        self.group.title = _TITLES[language]
        players = [self._new_player(language) for _ in range(FIRST_PLAYERS)]
        self.group.members = {user.id: user for user in players}
        self.group.admins = [players[0].id]
        self.people.add_bot(players[0], self.group)

    def _new_player(self, language: inputs.Language) -> User:
        if len(self.players) == MAX_PLAYERS:
            raise Impossible(f"The playground has room for {MAX_PLAYERS} players.")
        self.players.append(self.people.user(_NAMES[language][len(self.players)], language))
        return self.players[-1]

    def _player(self, player: int) -> User:
        if not 0 <= player < len(self.players):
            raise Impossible("There is no such player.")
        return self.players[player]

    def _chats(self, user: User) -> dict[str, Chat]:
        return {"group": self.group, "private": self.people.private_chat(user)}

    def _chat_json(self, user: User, chat: Chat) -> Json:
        messages = self.people.sees(user, chat)[-SHOWN_MESSAGES:]
        return {
            "messages": [self._message_json(chat, message) for message in messages],
            "commands": self.api.world.command_menu(user, chat),
        }

    def _author(self, message: Message) -> int | None:
        return None if message.from_bot else self.players.index(message.sender)

    def _message_json(self, chat: Chat, message: Message) -> Json:
        replied = chat.public(message.reply_to)
        return {
            "key": message.key,
            "player": self._author(message),
            "replied": replied and {"player": self._author(replied), "text": replied.text},
            "at": message.sent_at,
            "text": message.text,
            "entities": message.entities,
            "keyboard": [[button.to_json() for button in row] for row in message.keyboard],
            "photo": next(iter(message.extra.get("photo", [])), None),
            "ephemeral": message.ephemeral,
            "joined": [member["first_name"] for member in message.extra.get("new_chat_members", [])],
            "left": message.extra.get("left_chat_member", {}).get("first_name"),
        }
