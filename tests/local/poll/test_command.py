"""`not-alone poll` as a process of its own, against the stand-in."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import game
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.clock import REDELIVERY
from handlers.table.refusal import Denial
from local.driver import Tapper, begin_game, carried
from local.poll.savefile import SaveFile
from local.standin import People
from tests.handlers.denials import denial
from tests.support import ROOT, TOKEN, URL

pytestmark = pytest.mark.slow

# Logging everything shows any leak, and a file says how far ahead the clock is.
LAUNCH = """
import atexit, logging, pathlib, sys, time
atexit.register(lambda: print("heavy modules:", sorted({"moto", "flask", "boto3"} & sys.modules.keys())))
logging.basicConfig(level=logging.DEBUG)
real, ahead = time.time, pathlib.Path(sys.argv.pop(1))
time.time = lambda: real() + float(ahead.read_text())
from local.cli import main
main()
"""


class Poller:
    def __init__(self, api, folder):
        self.api = api
        self.file = folder / "games.sqlite3"
        self.log = folder / "log"
        self.ahead = folder / "ahead"
        self.process = None
        self.set_clock(time.time())

    def set_clock(self, now):
        """Telegram's clock and that of `poll` both run on from this time."""
        ahead, draft = now - time.time(), self.ahead.with_suffix(".new")
        self.api.world.clock = lambda: time.time() + ahead
        draft.write_text(str(ahead))
        draft.replace(self.ahead)

    def start(self, *options):
        command = [sys.executable, "-u", "-c", LAUNCH, self.ahead, "poll", "--file", self.file, *options]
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

    def skip_until(self, condition):
        """Move the clock from one saved wake-up to the next. A longer jump would count as downtime."""

        def holds_or_skip():
            with closing(sqlite3.connect(self.file)) as saved:
                (due,) = saved.execute("SELECT min(due) FROM wakeups").fetchone()
            if condition():
                return True
            if due and due > self.api.world.clock():
                self.set_clock(due)
            return False

        self.until(holds_or_skip)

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
    with closing(SaveFile(file)) as saved:
        ((_, item),) = saved.scan(GAMES.sk)
    return GAMES.decode(item)


def timed_out(table):
    return {
        number for number, seat in enumerate(table.seats) for note in seat.notes if note.kind == "timed_out"
    }


def lay(people, user, board, place):
    return people.tap(user, board, next(b for b, tap in carried(board, taps.Lay) if tap.place == place))


def test_a_game_survives_a_restart_and_its_deadline_survives_a_kill(api, poller):
    people = People(api, queue=True)
    users = [people.user(name) for name in ("Ann", "Bo", "Cho")]
    tapper = Tapper(people, people.group(members=users), random.Random(1))
    poller.start()
    begin_game(people, tapper.chat, users, poller.handled)
    poller.until(lambda: tapper.board(users[0]))
    assert poller.stop(signal.SIGINT) == 0

    # The deadline goes by while `poll` is stopped, and then somebody taps.
    stopped = saved_table(poller.file)
    hunted = next(user for user in users if stopped.seat_of(user.id) == 1)
    poller.set_clock(api.world.clock() + 3600)
    waiting = lay(people, hunted, tapper.board(hunted), 2)
    poller.start()
    poller.handled(waiting)
    poller.stop(signal.SIGKILL)
    killed = saved_table(poller.file)
    assert game.view(killed.state, 1).laid == (2,)
    assert (len(killed.log), timed_out(killed)) == (len(stopped.log) + 1, set())

    # Nobody taps again, so only a saved wake-up can move the game.
    poller.set_clock(back_at := api.world.clock() + 3600)
    poller.start()
    poller.skip_until(lambda: timed_out(saved_table(poller.file)))
    assert REDELIVERY <= api.world.clock() - back_at < 2 * killed.settings.clock
    assert poller.stop(signal.SIGTERM) == 0
    moved_on = saved_table(poller.file)
    assert moved_on.log[: len(killed.log)] == killed.log
    assert len(moved_on.log) > len(killed.log)
    # A card that the late Creature plays can give the other Hunted a new clock.
    assert timed_out(moved_on) in ({0}, {2}, {0, 2})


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
    assert f"doctor --register {URL} --max-connections 40" in poller.log.read_text()
    poller.until(lambda: api.world.commands)

    api.call("setWebhook", {"url": URL})
    assert poller.process.wait(60) == 1
    assert "has taken this bot over" in poller.log.read_text()


def test_a_poll_that_another_has_replaced_stays_stopped_until_it_is_told_to_take_over(api, poller):
    people = People(api, queue=True)
    ann = people.user("Ann")
    people.say(ann, people.private_chat(ann), "/help")
    conflict = "Conflict: terminated by other getUpdates request"
    api.fail_next("getUpdates", 409, conflict, when=lambda params: params["offset"] > 0)
    poller.start()
    # The documented unit has Restart=on-failure.
    assert poller.process.wait(60) == 0
    assert [call for call in api.calls if call.method == "getUpdates"][-1].status == 409

    calls = len(api.calls)
    poller.start()
    assert (poller.process.wait(60), len(api.calls)) == (0, calls)
    assert "stays stopped" in poller.log.read_text()

    for options in (["--take-over"], []):
        poller.start(*options)
        poller.handled(people.say(ann, people.private_chat(ann), "/help"))
        assert poller.stop(signal.SIGTERM) == 0


def test_the_first_releases_file_opens_whole_and_its_game_plays_on(api, poller):
    shutil.copy(Path(__file__).with_name("stored") / "first-release.sqlite3", poller.file)
    with closing(SaveFile(poller.file)) as saved:
        assert {key.sk for key, _ in saved.scan()} == {"budget", "group", "delivery", "table", "game"}
    before = saved_table(poller.file)
    people = People(api, queue=True)
    users = [people.user("Ann"), people.user("陳怡君")]
    chat = people.group(members=users)
    # The file knows of three messages, and Telegram would never give their ids to new ones.
    chat.last_message_id = 3
    assert [(user.id, user.name) for user in users] == [(each.user, each.name) for each in before.players]

    # Only the file's own wake-ups can apply the deadline, which the downtime has put off.
    poller.set_clock(back_at := before.touched_at + 200)
    poller.start()
    poller.skip_until(lambda: len(saved_table(poller.file).log) > len(before.log))
    assert api.world.clock() >= back_at + REDELIVERY
    tapper = Tapper(people, chat, random.Random(1))
    poller.skip_until(lambda: tapper.board(users[1]))
    tap = people.tap(users[1], tapper.board(users[1]), f"h:{before.id}")
    poller.handled(tap)
    assert tapper.panel(users[1])


def test_it_waits_for_the_network_refuses_a_second_poll_and_loads_no_mock(api, poller):
    api.fail_next("getMe")
    poller.start()
    first = poller.process
    poller.until(lambda: "is running" in poller.log.read_text())
    poller.start()
    second, poller.process = poller.process, first
    assert second.wait(60) == 1
    assert "Another `not-alone poll`" in poller.log.read_text()
    assert poller.stop(signal.SIGTERM) == 0
    assert poller.log.read_text().endswith("heavy modules: []\n")


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILL_SEEDS", "1"))))
def test_kills_at_random_moments_lose_no_confirmed_move(server, api, poller, seed):
    """A move counts as confirmed once its player has the answer, or Telegram has been told to forget it."""
    rng, people = random.Random(seed), People(api, queue=True)
    api.quirks.answer_within = 600
    users = [people.user(name) for name in ("Ann", "Bo", "Cho", "Dee")]
    tapper = Tapper(people, people.group(members=users), rng)
    poller.start()
    begin_game(people, tapper.chat, users, poller.handled, clock=0)
    poller.until(lambda: tapper.board(users[0]))
    table, board, server.latency = saved_table(poller.file), tapper.board(users[0]), 0.02
    # The third Hunted never lays a card, so these two may go on changing theirs.
    hunted = {seat: user for user in users if (seat := table.seat_of(user.id)) in (1, 2)}

    def tap_all(place):
        return {seat: lay(people, user, board, place) for seat, user in hunted.items()}

    def laid(seat):
        return game.view(saved_table(poller.file).state, seat).laid

    # Two taps are timed, so that the kills fall early, midway and late however fast the machine is.
    began = time.monotonic()
    tap_all(1)
    poller.until(lambda: not api.world.updates)
    handling = time.monotonic() - began
    for third, place in enumerate((2, 3, 4)):
        sent = tap_all(place)
        time.sleep(handling * ((third + rng.random()) / 3) ** 3)
        poller.stop(signal.SIGKILL)
        for seat, tap in sent.items():
            confirmed = bool(people.answer_to(tap)) or tap not in api.world.updates
            print(f"\nkilled: saved={laid(seat) == (place,)} {confirmed=}")
            assert laid(seat) == (place,) or not confirmed
        poller.set_clock(time.time() + 20 * place)
        poller.start()
        poller.handled(people.say(users[0], people.private_chat(users[0]), "/help"))
        assert [laid(seat) for seat in sent] == [(place,)] * 2


def test_past_the_days_limit_poll_opens_no_game_and_says_so_on_its_console(poller, api, monkeypatch):
    monkeypatch.setenv("GAMES_PER_DAY", "1")
    people = People(api, queue=True)
    poller.start()
    for user in (people.user("Ann"), people.user("Bob")):
        assert "raise GAMES_PER_DAY" not in poller.log.read_text()
        poller.handled(people.say(user, people.private_chat(user), "/new"))
    assert denial(people.sees(user)[-1]) is Denial.BOT_DAILY_LIMIT
    assert "raise GAMES_PER_DAY" in poller.log.read_text()
