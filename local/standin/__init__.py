"""A strict stand-in for Telegram's Bot API, and the people who use it.

    api = BotApi("123:abc")
    people = People(api)
    ann = people.user("Ann")
    group = people.group("Friends", members=[ann])
    update = people.say(ann, group, "/new")    # hand this to the bot
    board = people.sees(ann, group)[-1]
    update = people.tap(ann, board, board.button("Join"))
    people.answer_to(update)

The bot reaches it over HTTP through `BotApiServer`, or in the same process through `InProcessRequest`.
It follows Telegram's documentation, and refuses some things that Telegram is said to let pass.
"""

from local.standin.api import BotApi, Call
from local.standin.keyboards import Button
from local.standin.people import People
from local.standin.quirks import Quirks
from local.standin.transports import BotApiServer, Hook, InProcessRequest
from local.standin.wire import Json
from local.standin.world import CallbackAnswer, Chat, Message, User

__all__ = [
    "BotApi",
    "BotApiServer",
    "Button",
    "Call",
    "CallbackAnswer",
    "Chat",
    "Hook",
    "InProcessRequest",
    "Json",
    "Message",
    "People",
    "Quirks",
    "User",
]
