"""Opens a stored sample: the items, the wake-ups and the chats, as a release left them.

A sample in a release's folder also lists `steps`. Each says what someone does next, and what people then
observed under that release. The facts are plain JSON, so they outlive any change to the records' types.
"""

import base64
import itertools
import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from handlers import wiring
from handlers.ports import Item, Key
from handlers.storage.games import GAMES
from handlers.table.viewing import scene_for
from local.operator.commands import import_
from local.poll.savefile import SaveFile
from local.standin.keyboards import parse_keyboard
from local.standin.world import Chat, Message, User
from tests.support import run_command

STORED = Path(__file__).with_name("stored")


def items_of(sample):
    return {
        Key(item["pk"], item["sk"]): Item(
            item["version"], item["format"], base64.b64decode(item["body"]), item["expires"]
        )
        for item in sample["items"]
    }


def _stored_in(source, folder):
    """The items and wake-ups of an older sample, a backup, or the file of a `poll`."""
    if source.suffix == ".json":
        return items_of(json.loads(source.read_text())), []
    file = folder / "games.sqlite3"
    if source.suffix == ".jsonl":
        assert run_command(import_, str(source), "--file", str(file)).exit_code == 0
    else:
        file.write_bytes(source.read_bytes())
    with closing(SaveFile(file)) as saved, closing(sqlite3.connect(file)) as database:
        wakeups = database.execute("SELECT due, json_extract(body, '$.game') FROM wakeups").fetchall()
        return dict(saved.scan()), wakeups


class Restored:
    """The bot, just upgraded, with everything else as it was when the sample was taken."""

    def __init__(self, bot, sample, folder):
        self.bot, self.world, self.games = bot, bot.api.world, sample["games"]
        bot.time = sample["time"]
        # The sample's game ids came from the harness's usual seed, so new games need another.
        bot.rng = random.Random(7)
        if "file" in sample:
            bot.store.items, wakeups = _stored_in(STORED / sample["file"], folder)
        else:
            bot.store.items, wakeups = items_of(sample), []
        bot.queue.pending = sorted(map(tuple, wakeups + sample.get("wakeups", [])))
        self.users = {name: User(user_id, name, "en") for name, user_id in sample["users"].items()}
        self.world.chats = {chat["id"]: self._chat(**chat) for chat in sample["chats"]}
        self.world.serial = itertools.count(sample["serial"])
        self.chat = self.world.chats[sample["chat"]]
        self.old_messages = self._messages()
        bot.publish_menus()

    def _chat(self, members, messages, **fields):
        chat = Chat(**fields, members={self.users[name].id: self.users[name] for name in members})
        for stored in messages:
            message = self._message(chat, **stored)
            chat.messages[message.key] = message
            if message.ephemeral:
                chat.ephemeral_keys[message.only_for.id, message.ephemeral_id] = message.key
            else:
                chat.public_keys[message.message_id] = message.key
        return chat

    def _message(self, chat, only_for, keyboard, photo, entities, **fields):
        return Message(
            chat_id=chat.id,
            sender=self.world.bot,
            only_for=self.users.get(only_for),
            keyboard=parse_keyboard({"inline_keyboard": keyboard}),
            photo=b"a picture" if photo else None,
            entities=tuple(entities),
            **fields,
        )

    def _messages(self):
        chats = self.world.chats.values()
        return {key: message for chat in chats for key, message in chat.messages.items() if message.from_bot}

    def _name(self, user_id):
        return next((name for name, user in self.users.items() if user.id == user_id), "the group")

    def step(self, action):
        """Do one thing, and give all that can be observed afterwards."""
        before, heard = self._messages(), len(self.world.alerts)
        self._do(*action)
        after, old = self._messages(), self.old_messages
        new = [message for key, message in after.items() if key not in before]
        changed = [message for key, message in after.items() if message != before.get(key)]
        alerts = [alert for alert in self.world.alerts[heard:] if alert.message.from_bot]
        games = {game: self.game(game) for game in self.games}
        return {
            "games": games,
            "presence": {game: [seat["presence"] for seat in games[game]["seats"]] for game in games},
            "timed_out": {
                game: [note[:2] for note in games[game]["notes"] if note[2] == "timed_out"] for game in games
            },
            "rang": sorted([self._name(a.user_id), self._where(a.message)] for a in alerts),
            "posted": sorted(map(self._where, new)),
            "edited": [message.key for message in changed if message.key in old],
            "deleted": [key for key in old if key in before and key not in after],
            "times_shown": {name: self._times_shown(user) for name, user in self.users.items()},
            "scores": [line for m in changed for line in m.text.splitlines() if re.search(r"\d/\d", line)],
        }

    def _do(self, verb, *arguments):
        bot = self.bot
        match verb, *arguments:
            case "wait until", time:
                bot.wait(time - bot.time)
            case "wake", game:
                wiring.run(bot.queue.wake(game, 0))
                bot.wait(0)
            case "say", name, text:
                bot.send(bot.people.say(self.users[name], self.chat, text))
            case "tap", name, data:
                user = self.users[name]
                seen = bot.people.sees(user, self.chat) + bot.people.sees(user)
                offers = [m for m in seen if any(button.data == data for button in m.buttons)]
                # Today's hand may fold the button away, or wait for its player's next tap on the board.
                bot.send(bot.people.tap(user, (offers or [m for m in seen if m.ephemeral])[-1], data))
            case ("let the bot post",):
                self.chat.write_error = None
            case _:
                raise ValueError(verb)

    def _where(self, message):
        if message.ephemeral:
            return f"in the group, for {message.only_for.name}"
        return f"to {self._name(message.chat_id)}"

    def _times_shown(self, user):
        """The deadlines on the boards and hands that this person can see."""
        seen = self.bot.people.sees(user, self.chat) + self.bot.people.sees(user)
        return sorted({int(at) for m in seen if m.keyboard for at in re.findall(r'unix="(\d+)"', m.html)})

    def game(self, game_id):
        table = wiring.run(GAMES.get(self.bot.services, game_id))
        public = scene_for(table, None)
        return {
            "round": public.view.round,
            "events": len(public.view.journal),
            "winner": public.view.winner,
            "host": self._name(public.host),
            "mark": public.chat.mark,
            "clock": public.settings.clock,
            "paused": public.pause and ("by a person" if public.pause.reason == "asked" else "by itself"),
            "kept_until": public.pause and public.pause.expires,
            "claims": sorted([claim.round, claim.seat, claim.place] for claim in public.claims),
            "notes": _notes(public),
            "seats": [_seat(scene_for(table, seat), seat) for seat in range(len(public.seats))],
        }


def _seat(scene, seat):
    return {
        "name": scene.seats[seat].name,
        "presence": scene.seats[seat].presence,
        "has_moved": not scene.seats[seat].idle,
        "deadline": scene.deadline,
        "hand": list(scene.view.hand),
        "laid": list(scene.view.laid),
        "cards": list(scene.view.cards),
        "options": [option.code for option in scene.prompt.options] if scene.prompt else [],
        "chosen_ahead": [action.code for action in scene.draft],
        "passes_ahead": dict(scene.plans).get("pass"),
        "is_claiming": scene.opened.claiming,
        "lessons": list(scene.lessons),
        "notes": [note for note in _notes(scene) if note[1] == seat],
    }


def _notes(scene):
    return sorted([note.round, note.seat, note.kind] for note in scene.notes)
