"""More ways to set a party up, and to look at it."""

import copy
import random

from handlers.screens import taps
from local import driver


def table_of(party):
    return next(table for table in reversed(party.bot.tables()) if table.has_player(party.host.id))


def another(first, *names, begin=True):
    """More friends, who open a table beside `first`."""
    bot, party = first.bot, copy.copy(first)
    party.users = [bot.people.user(name) for name in names]
    party.host, party.tapper = party.users[0], driver.Tapper(bot.people, party.chat, random.Random(5))
    bot.wait(70)
    party.tap(party.host, party.say(party.host, "/new"), "Open another")
    party.tapper.game = game_id = table_of(party).id
    bot.wait(10)
    for user in party.users[1:]:
        party.tap(user, party.lobby, taps.Lobby(game_id, "join"))
    if begin:
        party.say(party.host, "/begin")
        bot.wait(10)
    return party


def at_leisure(party, until):
    while not until():
        for user in party.users:
            if not until() and (update := party.tapper.next_update(user)):
                party.bot.send(update)
            party.bot.wait(5)


def board_is_current(party):
    return "Bob" not in next(line for line in party.board.text.splitlines() if "Waiting for" in line)
