"""The simulation follows the commands that refusals name."""

import asyncio
import random

import pytest

from dev.simulation import advice
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Broken, Group, gather
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from handlers.screens import taps
from local.standin import Quirks


def advice_to_an_outsider():
    """Cleo taps My hand in a game that has no free seat, and Ben moves during a pause."""

    async def play():
        cloud = Cloud(random.Random(0), MemoryStore(), Quirks())
        chat, (ada, ben, cleo) = gather(cloud, NAMES[:3])
        group = Group(cloud, chat, [ada, ben])
        await group.begin()
        group.say(ada, "/pause")
        for user, tap in ((cleo, taps.Hand(group.game)), (ben, taps.Lay(group.game, 1, 1))):
            await asyncio.sleep(20)
            group.send(cloud.people.tap(user, group.tapper.board(user), taps.encode(tap)))
        await asyncio.sleep(5)

    with advice.noted() as given:
        simulate(play())
    return given


def test_each_command_is_followed_by_the_person_whom_it_is_for():
    given = advice_to_an_outsider()
    assert [(one.follower.name, one.command) for one in given] == [("Cleo", "/new"), ("Ada", "/resume")]
    assert simulate(advice.follow(given)) == 2


def test_it_notices_advice_that_the_bot_then_refuses(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("handlers.table.people.latecomers.join", lambda table, *_: table)
        given = advice_to_an_outsider()
    with pytest.raises(Broken) as broken:
        simulate(advice.follow(given))
    assert broken.value.args == ("advice works when it is followed", "NOT_SEATED", "/join", "NO_FREE_SEAT")
