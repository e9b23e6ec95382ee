"""`not-alone poll` as a process of its own, against the stand-in."""

import base64
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from handlers.ports import Item
from handlers.storage.games import GAMES
from local.driver import Tapper, begin_game
from local.standin import People
from tests.support import ROOT, TOKEN, URL

pytestmark = pytest.mark.slow

# Logging everything shows any leak, and a clock that can be set ahead lets a deadline pass while it is off.
LAUNCH = """
import logging, sys, time
logging.basicConfig(level=logging.DEBUG)
real, ahead = time.time, float(sys.argv.pop(1))
time.time = lambda: real() + ahead
from local.cli import main
main()
"""


class Poller:
    def __init__(self, api, folder):
        self.api = api
        self.file = folder / "games.sqlite3"
        self.log = folder / "log"
        self.process = None

    def start(self, *options, ahead=0):
        self.api.world.clock = lambda: time.time() + ahead
        command = [sys.executable, "-u", "-c", LAUNCH, str(ahead), "poll", "--file", self.file, *options]
        variables = os.environ | {"BOT_TOKEN": TOKEN, "POWERTOOLS_LOG_LEVEL": "DEBUG"}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, env=variables, stdout=log, stderr=log)

    def stop(self, how):
        self.process.send_signal(how)
        return self.process.wait(60)

    def until(self, condition):
        give_up = time.monotonic() + 60
        while not condition():
            assert self.process.poll() is None, self.log.read_text()[-3000:]
            assert time.monotonic() < give_up, self.log.read_text()[-3000:]
            time.sleep(0.02)

    def handled(self, update):
        self.until(lambda: update not in list(self.api.world.updates))


@pytest.fixture
def poller(api, tmp_path):
    poller = Poller(api, tmp_path)
    yield poller
    poller.process.kill()
    poller.process.wait()
    assert TOKEN.partition(":")[2] not in poller.log.read_text()
    assert "Traceback" not in poller.log.read_text()


def saved_table(file):
    with closing(sqlite3.connect(file)) as saved:
        query = "SELECT item FROM items WHERE pk LIKE 'game#%' AND sk = 'table'"
        ((item,),) = saved.execute(query).fetchall()
    return GAMES.decode(Item(1, 1, base64.b64decode(json.loads(item)["body"]["B"]), 0))


def test_a_game_its_confirmed_moves_and_its_deadlines_survive_a_restart_and_a_kill(api, poller):
    people = People(api, queue=True)
    users = [people.user("Ann"), people.user("Bo")]
    tapper = Tapper(people, people.group(members=users), random.Random(1))

    def move():
        poller.until(lambda: any(tapper.options(user) for user in users))
        user = next(user for user in users if tapper.options(user))
        return people.tap(user, tapper.panel(user), tapper.options(user)[0][0])

    poller.start()
    begin_game(people, tapper.chat, users, poller.handled)
    poller.until(lambda: tapper.board(users[0]))
    for user in users:
        poller.handled(tapper.next_update(user))
    waiting = move()
    assert poller.stop(signal.SIGINT) == 0

    poller.start()
    poller.handled(waiting)
    for _ in range(4):
        poller.handled(move())
    last = move()
    poller.until(lambda: people.answer_to(last))
    poller.stop(signal.SIGKILL)
    killed = saved_table(poller.file)
    assert killed.touched_at >= api.world.taps[last["callback_query"]["id"]].at
    assert killed.log

    # Nobody taps again, and Telegram does not repeat the last tap: only a saved wake-up can move the game.
    api.world.updates.clear()
    shown = people.sees(users[0], tapper.chat)
    poller.start(ahead=3600)
    poller.until(lambda: people.sees(users[0], tapper.chat) != shown)
    assert poller.stop(signal.SIGTERM) == 0
    assert len(saved_table(poller.file).log) > len(killed.log)
    assert saved_table(poller.file).log[: len(killed.log)] == killed.log


def test_it_takes_a_deployed_bot_only_when_told_to_and_yields_to_a_new_deploy(api, poller):
    api.world.webhook.url = URL
    poller.start()
    assert poller.process.wait(60) == 1
    assert "--take-over" in poller.log.read_text()
    assert (api.world.webhook.url, api.world.commands) == (URL, {})

    people = People(api, queue=True)
    ann = people.user("Ann")
    api.fail_next("getUpdates")
    api.fail_next("sendMessage")
    poller.start("--take-over")
    poller.handled(people.say(ann, people.private_chat(ann), "/help"))
    assert [message.from_bot for message in people.sees(ann)] == [False, True]
    assert f"doctor --register {URL}" in poller.log.read_text()
    assert api.world.commands

    api.call("setWebhook", {"url": URL})
    assert poller.process.wait(60) == 1
    assert "has taken this bot over" in poller.log.read_text()
