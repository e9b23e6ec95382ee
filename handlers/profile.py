"""What Telegram shows about the bot outside a game: its command menus and descriptions."""

import asyncio

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from handlers.adapters.botapi import bot_commands
from handlers.chat.menus import menu
from handlers.i18n.languages import LANGUAGES, SOURCE, language_of
from handlers.i18n.translator import Translator, later

_SHORT_DESCRIPTION = later("Not Alone, the bluffing card game, for 1 to 7 players. Unofficial.")
_DESCRIPTION = later(
    "Stranded on an alien planet, the Hunted hide until rescue comes. "
    "One player is the Creature, and tries to guess where they went.\n\n"
    "Add me to a group and send /new to play with friends, or press Start to learn against the computer. "
    "You play by tapping buttons.\n\n"
    "An unofficial bot for Ghislain Masson's card game Not Alone."
)


async def publish(bot: Bot) -> None:
    """Set the menus and descriptions in each language, with English for apps set to any other."""
    # Telegram files these under two-letter codes, so `menus` serves the second script of a language.
    codes = {tag[:2] for listing in LANGUAGES.values() for tag in listing.tags} - {SOURCE}
    calls = []
    for code in (None, *sorted(codes)):
        t = Translator(language_of(code))
        calls += [
            bot.set_my_commands(bot_commands(menu(t, private=False)), BotCommandScopeAllGroupChats(), code),
            bot.set_my_commands(bot_commands(menu(t, private=True)), BotCommandScopeAllPrivateChats(), code),
            bot.set_my_description(t(_DESCRIPTION), code),
            bot.set_my_short_description(t(_SHORT_DESCRIPTION), code),
        ]
    # Let every call end before raising, so that none is left running on the caller's loop.
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
