"""Follows every command that a refusal names, and requires that the bot does not refuse it in its turn.

Each is tried afterwards, without faults, on a copy of the store and the chat as they were at the refusal.
So the game is played as it would have been, and nothing that happened later can excuse bad advice.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from unittest import mock

from dev.simulation.cloud import TOKEN, Cloud
from dev.simulation.group import require
from dev.simulation.memory import MemoryQueue, MemoryStore
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.chat import advice, commands, dispatch
from handlers.chat.incoming import gate, updates
from handlers.chat.incoming.context import Context
from handlers.ports import Item, Key, Services
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.refusal import Denial
from local.standin import BotApi, Chat, InProcessRequest, People, User

_COMMAND = re.compile(r"/[a-z]+(?: [A-Z]\b)?", re.ASCII)
_FOR_AN_ADMIN = (Denial.PAUSED, Denial.KICKED)
"""These say what the host or an admin can do, in the table's chat."""


@dataclass(frozen=True)
class Advice:
    command: str
    why: Denial
    follower: User
    chat: Chat
    topic: int
    at: float
    items: dict[Key, Item]


@contextmanager
def noted() -> Iterator[list[Advice]]:
    """The commands that refusals name while a simulation runs in this block."""
    given: list[Advice] = []
    seen: set[object] = set()
    explain = advice.explain

    async def note(context: Context, why: Denial) -> str:
        cloud = context.services.store
        assert isinstance(cloud, Cloud)
        items = dict(cloud.store.items)
        text = await explain(context, why)
        version = context.stored.version if context.table else 0
        # If something was saved meanwhile, there is no one position that the advice was about.
        is_current = not context.table or items[GAMES.key(context.table.id)].version == version
        case = (text, context.sender.id, context.room, context.table and context.table.id, version)
        if is_current and items == cloud.store.items and case not in seen:
            seen.add(case)
            given.extend(_named_in(text, why, context, cloud))
        return text

    with mock.patch.object(advice, "explain", note):
        yield given


def _named_in(text: str, why: Denial, context: Context, cloud: Cloud) -> Iterator[Advice]:
    world, room, user = cloud.api.world, context.room, context.sender.id
    if why in _FOR_AN_ADMIN:
        # A link is followed in the private chat, and only its payload names the game.
        game = getattr(taps.from_payload(context.argument), "game", "") or context.stored.value.id
        room = cloud.saves[game][-1].table.room
        user = user if room.private else world.chats[room.chat].admins[0]
    chat = world.chats[room.chat]
    if chat.migrated_to:
        return  # Nobody can write there any more.
    copy = Chat(chat.id, chat.type, chat.title, chat.forum, dict(chat.members), list(chat.admins), "member")
    copy.topics, topic = set(chat.topics), room.topic if chat.forum else 0
    follower, items = world.chats[user].members[user], dict(cloud.store.items)
    for command in _COMMAND.findall(text):
        yield Advice(command, why, follower, copy, topic, context.now(), items)


async def follow(given: list[Advice]) -> int:
    """Returns how many commands were followed."""
    for one in given:
        name = one.command[1:].partition(" ")[0]
        require(commands.meant(gate.Typed(name, addressed=False)), "advice names a command", one.command)
        with mock.patch.object(advice, "explain", wraps=advice.explain) as refused:
            await _send(one)
        reasons = [call.args[1].name for call in refused.call_args_list]
        require(not reasons, "advice works when it is followed", one.why.name, one.command, *reasons)
    return len(given)


async def _send(one: Advice) -> None:
    def now() -> float:
        return one.at

    api, store = BotApi(TOKEN, now), MemoryStore()
    store.items = dict(one.items)
    for user in (*one.chat.members.values(), one.follower):
        api.world.chats[user.id] = Chat(user.id, "private", user.name, members={user.id: user})
    chat = api.world.chats[one.chat.id] = replace(one.chat, messages={}, public_keys={}, ephemeral_keys={})
    telegram = TelegramClient(make_bot(TOKEN, "http://stand-in", InProcessRequest(api)))
    services = Services(store, MemoryQueue(now), telegram, now, lambda: 0, "secret")
    said = People(api).say(one.follower, chat, one.command, thread_id=one.topic or None)
    update = updates.parse(json.dumps(said).encode())
    assert update is not None
    await dispatch.handle(services, update)
