"""Tells a chat, once, that its game can no longer be read."""

from handlers.delivery.record import DELIVERIES
from handlers.i18n.translator import Translator
from handlers.logs import logger
from handlers.messages import Screen, escape
from handlers.ports import Conflict, Services, TelegramFault
from handlers.storage.chats import group_of
from handlers.table.refusal import Denial
from handlers.table.settings import Settings


async def announce(services: Services, game_id: str) -> None:
    """The delivery record says where the game was shown. Clearing its room marks the chat as told."""
    stored = await DELIVERIES.read(services, game_id)
    if stored.value is None or (room := stored.value.room) is None:
        return
    t = Translator(((await group_of(services, room.chat)).settings or Settings()).language)
    stored.value.room = None
    try:
        await DELIVERIES.write(services, game_id, stored.value, stored.version)
        text = t(Denial.DAMAGED) + "\n" + t("/new opens a table.")
        await services.telegram.send(room, Screen(escape(text)))
    except (Conflict, TelegramFault) as error:
        # Any tap on the game, and any command about it, gives the same news.
        logger.warning("damaged game not announced", game_id=game_id, why=type(error).__name__)
