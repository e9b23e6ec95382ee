"""What Telegram shows about the bot outside a game: its command menus and descriptions."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from telegram import Bot, BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats


class Words(NamedTuple):
    en: str
    zh: str


_COMMANDS = {
    "new": Words("Open a new game", "開一局新遊戲"),
    "join": Words("Take a seat in the lobby", "加入這一局"),
    "begin": Words("Begin the game (host or admin)", "開始遊戲（房主或管理員）"),
    "board": Words("Bring the board to the bottom of the chat", "把遊戲版面移到最下方"),
    "leave": Words("Leave; the computer takes your seat", "離開遊戲，由電腦接手"),
    "kick": Words(
        "Give a player's seat to the computer (host or admin)", "請電腦接手某位玩家（房主或管理員）"
    ),
    "end": Words("End the game early", "提前結束遊戲"),
    "settings": Words("Language, clock and other settings", "語言、計時與其他設定"),
    "rules": Words("Look up a rule, place or card", "查詢規則、地點或卡牌"),
    "stats": Words("Wins and losses", "查看戰績"),
    "nextgame": Words("Tell me when the next game opens here", "這裡下一局開局時通知我"),
    "forget": Words("Erase my record", "刪除我的戰績"),
    "help": Words("How to use this bot", "使用說明"),
    "start": Words("Learn the game by playing", "邊玩邊學"),
}
_GROUP_MENU = [name for name in _COMMANDS if name != "start"]
_PRIVATE_MENU = ["start", "new", "board", "end", "settings", "rules", "stats", "forget", "help"]

# In a group only the asker sees these commands and their replies, so they never interrupt a game.
_EPHEMERAL = frozenset({"rules", "help", "stats", "nextgame", "forget", "settings"})

_SHORT_DESCRIPTION = Words(
    "Not Alone, the bluffing card game, for 1 to 7 players. Unofficial.",
    "《寂靜迷航》：1 到 7 人的心理戰卡牌遊戲（非官方）。",
)
_DESCRIPTION = Words(
    "Stranded on an alien planet, the Hunted hide until rescue comes. "
    "One player is the Creature, and tries to guess where they went.\n\n"
    "Add me to a group and send /new to play with friends, or press Start to learn against the computer. "
    "You play by tapping buttons.\n\n"
    "An unofficial bot for Ghislain Masson's card game Not Alone.",
    "獵物受困在陌生的星球，得一路躲藏、撐到救援抵達；一位玩家扮演怪獸，要猜出大家躲在哪裡。\n\n"
    "把我加進群組並輸入 /new，就能和朋友一起玩；也可以按「開始」，跟電腦邊玩邊學。全程只要點按鈕。\n\n"
    "這是 Ghislain Masson 設計的卡牌遊戲《寂靜迷航》的非官方機器人。",
)


async def publish(bot: Bot) -> None:
    """Set the menus and descriptions: Chinese for apps set to any Chinese, English for the rest."""
    calls = []
    for language, code in (("en", None), ("zh", "zh")):
        calls += [
            bot.set_my_commands(
                _menu(_GROUP_MENU, language, _EPHEMERAL), BotCommandScopeAllGroupChats(), code
            ),
            bot.set_my_commands(_menu(_PRIVATE_MENU, language), BotCommandScopeAllPrivateChats(), code),
            bot.set_my_description(getattr(_DESCRIPTION, language), code),
            bot.set_my_short_description(getattr(_SHORT_DESCRIPTION, language), code),
        ]
    # Let every call end before raising, so that none is left running on the caller's loop.
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


def _menu(names: Iterable[str], language: str, ephemeral: frozenset[str] = frozenset()) -> list[BotCommand]:
    return [
        BotCommand(
            name,
            getattr(_COMMANDS[name], language),
            api_kwargs={"is_ephemeral": True} if name in ephemeral else None,
        )
        for name in names
    ]
