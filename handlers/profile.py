"""What Telegram shows about the bot outside a game: its command menus and descriptions."""

import asyncio
from collections.abc import Iterable

from telegram import Bot, BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from handlers.i18n.languages import LANGUAGES, SOURCE, language_of
from handlers.i18n.translator import Translator, later

_COMMANDS = {
    "new": later("Open a new game"),
    "join": later("Take a seat, even in a running game"),
    "begin": later("Begin the game (host or admin)"),
    "board": later("Bring the board to the bottom of the chat"),
    "leave": later("Leave; the computer takes your seat"),
    "kick": later("Give a player's seat to the computer (host or admin)"),
    "pause": later("Stop the clocks (host or admin)"),
    "resume": later("Go on after a pause (host or admin)"),
    "end": later("End the game early"),
    "settings": later("Language, clock and other settings"),
    "quiet": later("Quiet hours for slow games"),
    "timezone": later("Time zone of the quiet hours"),
    "language": later("Choose my own language"),
    "games": later("My running games"),
    "rules": later("Look up a rule, place or card"),
    "stats": later("Records, leaderboards and recent games"),
    "nextgame": later("Tell me when the next game opens here"),
    "forget": later("Erase my record"),
    "help": later("How to use this bot"),
    "start": later("Learn the game by playing"),
}
_GROUP_MENU = [name for name in _COMMANDS if name not in ("start", "games")]
_PRIVATE_MENU = [
    "start",
    "new",
    "board",
    "games",
    "pause",
    "resume",
    "end",
    "settings",
    "language",
    "rules",
    "stats",
    "forget",
    "help",
]

# In a group only the asker sees these commands and their replies, so they never interrupt a game.
_EPHEMERAL = frozenset(
    {"rules", "help", "stats", "nextgame", "forget", "settings", "language", "quiet", "timezone"}
)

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
    # Telegram files these under two-letter codes, so a language with two scripts gets one menu.
    codes = {tag[:2] for listing in LANGUAGES.values() for tag in listing.tags} - {SOURCE}
    calls = []
    for code in (None, *sorted(codes)):
        t = Translator(language_of(code))
        calls += [
            bot.set_my_commands(_menu(t, _GROUP_MENU, _EPHEMERAL), BotCommandScopeAllGroupChats(), code),
            bot.set_my_commands(_menu(t, _PRIVATE_MENU), BotCommandScopeAllPrivateChats(), code),
            bot.set_my_description(t(_DESCRIPTION), code),
            bot.set_my_short_description(t(_SHORT_DESCRIPTION), code),
        ]
    # Let every call end before raising, so that none is left running on the caller's loop.
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


def _menu(t: Translator, names: Iterable[str], ephemeral: frozenset[str] = frozenset()) -> list[BotCommand]:
    return [
        BotCommand(
            name,
            t(_COMMANDS[name]),
            api_kwargs={"is_ephemeral": True} if name in ephemeral else None,
        )
        for name in names
    ]
