"""Reads what follows a command: a table's letter, or the player who is meant."""

import asyncio
import re

from handlers.chat.incoming.context import Context
from handlers.chat.incoming.updates import User
from handlers.ports import TelegramFault
from handlers.table.model import Table
from handlers.table.people.names import display_name, fold

# The gate has already turned Ⓑ and a full-width Ｂ into B.
_LETTER = r"(?:(?:at )?table |桌 ?)?\(?(?P<letter>[a-z])\)?(?: ?桌)?"
_ALONE = (rf"{_LETTER}[.!。]?(?P<rest>)",)
_BESIDE_A_NAME = (*_ALONE, rf"{_LETTER} (?P<rest>.+)", rf"(?P<rest>.+?) {_LETTER}")


def split_letter(argument: str, *, beside_a_name: bool) -> tuple[str, str]:
    """The table's letter, if there is one, and the rest of the argument."""
    for pattern in _BESIDE_A_NAME if beside_a_name else _ALONE:
        if found := re.fullmatch(pattern, " ".join(argument.split()), re.IGNORECASE | re.ASCII):
            return found["letter"].upper(), found["rest"]
    return "", argument


def called(name: str, tables: list[Table]) -> frozenset[int]:
    """The players who have this name."""
    wanted = fold(display_name(name))
    return frozenset(user for table in tables for user, one in table.people if fold(one.name) == wanted)


def author(context: Context) -> User | None:
    """The person whose message the command replies to."""
    replied = context.replied
    # In a topic, a message that replies to nothing replies to the one that opened the topic.
    sender = replied.sender if replied and replied.message_id != context.room.topic else None
    return sender if sender and not sender.is_bot else None


async def people_meant(context: Context, tables: list[Table]) -> frozenset[int]:
    """Whom the command mentions or names, or else replies to."""
    name, entities = context.argument, context.message.entities if context.message else ()
    if not name:
        return frozenset([person.id] if (person := author(context)) else [])
    if mentioned := [entity.user.id for entity in entities if entity.user]:
        # Of several, none is picked, so that the bot asks.
        return frozenset(mentioned if len(mentioned) == 1 else [])
    if name.startswith("@"):
        # The bot stores no usernames, so it asks for those of the players.
        users = list({user for table in tables for user, _ in table.people})
        usernames = await asyncio.gather(*(_username(context, user) for user in users))
        owners = (user for user, own in zip(users, usernames, strict=True) if own == name[1:].lower() != "")
        return frozenset(owners) or called(name[1:], tables) or called(name, tables)
    return called(name, tables)


async def _username(context: Context, user: int) -> str:
    try:
        return (await context.services.telegram.username_of(context.room.chat, user)).lower()
    except TelegramFault as fault:
        if fault.passing:
            raise
        return ""
