"""The command menus. Whoever would get the published one in the wrong language gets one of their own.

Telegram files menus under two-letter codes, so it cannot tell the Chinese scripts apart, and it knows
nothing of /language. It may answer a write with a wait of hours, so a menu is written only if it differs.
"""

import re
from contextlib import suppress

from handlers.chat import commands, personal
from handlers.chat.authority import is_served
from handlers.chat.incoming.context import Context
from handlers.i18n.languages import LANGUAGES, language_of
from handlers.i18n.translator import Translator
from handlers.logs import logger
from handlers.messages import MenuEntry
from handlers.ports import TelegramFault, Trouble, Unavailable
from handlers.storage.accounts import ACCOUNTS
from handlers.storage.repository import NewerFormat
from handlers.table.refusal import Refused


def menu(t: Translator, *, private: bool) -> list[MenuEntry]:
    return [
        MenuEntry(one.listed_as(private=private), t(one.description), one.ephemeral and not private)
        for one in commands.listed(private=private)
    ]


async def follow_language(context: Context) -> None:
    """Put the sender's menu in their language. The update is done by now, so no failure repeats it."""
    telegram = context.services.telegram
    if context.now() < telegram.menus_wait_until:
        return
    with suppress(Unavailable, NewerFormat, Refused):
        user, app = context.person.user, context.sender.language_code
        code = found[0] if (found := re.match("[a-z]{2}", (app or "").lower())) else ""
        chosen = (await ACCOUNTS.get_or_new(context.services, user)).language
        language, has_changed = chosen or language_of(app), chosen != context.chosen_language
        if not (chosen or has_changed or _is_shared(code)) or not (
            context.in_private or await is_served(context)
        ):
            return
        chats = [context.room.chat]
        if has_changed:
            chats += [user, *(stored.value.room.chat for stored in await personal.live_games(context))]
        for chat in dict.fromkeys(chats):
            own = [] if language == language_of(code) else menu(Translator(language), private=chat > 0)
            try:
                await telegram.set_own_menu(chat, user, code, own)
            except TelegramFault as fault:
                logger.warning("menu not set", trouble=str(fault))
                if fault.trouble is Trouble.THROTTLED:
                    telegram.menus_wait_until = context.now() + fault.wait
                if fault.passing:
                    return


def _is_shared(code: str) -> bool:
    """Whether several of the bot's languages have this two-letter code."""
    return sum(any(tag[:2] == code for tag in listing.tags) for listing in LANGUAGES.values()) > 1
