"""How `not-alone poll` copes with many groups at once, and with many games one after another. Linux only.

It runs in real time: the first figures come after two minutes, and 200 games take about twenty more.
"""

import argparse
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from handlers.screens import taps
from local import driver
from local.standin import BotApi, BotApiServer, People, User

TOKEN = "4242:load"
GROUPS, TRIALS, LATENCY = 20, 5, 0.1
SPREAD = 2
"""Seconds over which the groups tap when they do not tap together."""
GAMES_AT_ONCE = 10
REST = 5
"""Seconds between trials, so that each starts with nothing left to deliver."""


def until(condition: Callable[[], object]) -> None:
    give_up_at = time.monotonic() + 120
    while not condition():
        if time.monotonic() > give_up_at:
            sys.exit("`poll` has stopped answering.")
        time.sleep(0.01)


def memory(process: subprocess.Popen[bytes]) -> str:
    status = Path(f"/proc/{process.pid}/status").read_text()
    now, peak = (int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1024 for name in ("VmRSS", "VmHWM"))
    return f"{now:.0f} MB, at most {peak:.0f} MB so far"


class Load:
    def __init__(self, api: BotApi) -> None:
        self.api, self.people, self.rng = api, People(api, queue=True), random.Random(1)
        self.places = itertools.cycle(range(1, 6))

    def drain(self, _: object = None) -> None:
        until(lambda: not self.api.world.updates)

    def begin_group(self) -> tuple[driver.Tapper, User]:
        """Begin a game of three, and return one of its Hunted, whose panel is open."""
        users = [self.people.user(name) for name in ("Ann", "Bo", "Cho")]
        tapper = driver.Tapper(self.people, self.people.group(members=users), self.rng)
        driver.begin_game(self.people, tapper.chat, users, self.drain, clock=0)
        until(lambda: tapper.board(users[0]))
        for user in users:
            self.drain(tapper.next_update(user))
        return tapper, next(
            u for u in users if any(driver.verb(tap) == "lay" for _, tap in tapper.options(u))
        )

    def waits(self, groups: list[tuple[driver.Tapper, User]], spread: float = 0) -> list[float]:
        """One Hunted in each group lays another card. Returns how long each waited for the answer."""
        time.sleep(REST)
        place, sent = next(self.places), []
        # The stand-in's lock keeps taps that come together in one batch.
        with nullcontext() if spread else self.api.world.lock:
            for tapper, user in groups:
                board = tapper.board(user)
                assert board is not None
                button = next(b for b, lay in driver.carried(board, taps.Lay) if lay.place == place)
                sent.append((time.time(), self.people.tap(user, board, button)))
                if spread:
                    time.sleep(spread / len(groups))
        self.drain()
        waits = []
        for sent_at, update in sent:
            answer = self.people.answer_to(update)
            if answer is None or answer.show_alert:
                sys.exit("A tap was refused, so its time would prove nothing.")
            waits.append(answer.at - sent_at)
        return waits

    def play_games(self) -> None:
        """Games against the computer in private chats, where no group rate slows them."""
        playing = []
        for _ in range(GAMES_AT_ONCE):
            user = self.people.user("Ann")
            tapper = driver.Tapper(self.people, self.people.private_chat(user), self.rng)
            driver.begin_game(self.people, tapper.chat, [user], self.drain)
            playing.append((tapper, user))
        give_up_at = time.monotonic() + 900
        while playing := [(tapper, user) for tapper, user in playing if not tapper.is_over(user)]:
            if time.monotonic() > give_up_at:
                sys.exit("A game is stuck.")
            for tapper, user in playing:
                tapper.next_update(user)
            self.drain()
            # While every game rests after a reveal, this loop would otherwise take a core from `poll`.
            time.sleep(0.01)
            # The stand-in would otherwise keep every picture.
            self.api.calls.clear()
            self.api.world.photos.clear()


def report_waits(load: Load, groups: list[tuple[driver.Tapper, User]]) -> None:
    trials = []
    for _ in range(TRIALS):
        one, batch, apart = load.waits(groups[:1]), load.waits(groups[1:]), load.waits(groups[1:], SPREAD)
        trials.append((max(one), max(batch), median(apart), max(apart)))
    alone, *others = map(median, zip(*trials, strict=True))
    print(f"One group alone: {alone * 1000:.0f} ms")
    labels = ("at once, the last", f"over {SPREAD} s, the median", f"over {SPREAD} s, the slowest")
    for label, wait in zip(labels, others, strict=True):
        print(f"{GROUPS} groups {label}: {wait * 1000:.0f} ms ({wait / alone:.1f} times)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="whole games to play afterwards")
    games = parser.parse_args().games
    load = Load(BotApi(TOKEN))
    with BotApiServer(load.api) as server, tempfile.TemporaryDirectory() as folder:
        variables = {"BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": server.url, "XDG_CONFIG_HOME": folder}
        variables["GAMES_PER_DAY"] = str(GROUPS + 1 + games)
        command = [sys.executable, "-m", "local.cli", "poll"]
        with subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL) as process:
            try:
                groups = [load.begin_group() for _ in range(GROUPS + 1)]
                server.latency = LATENCY
                report_waits(load, groups)
                print(f"Memory: {memory(process)}", flush=True)
                server.latency = 0
                for played in range(GAMES_AT_ONCE, games + 1, GAMES_AT_ONCE):
                    load.play_games()
                    print(f"After {played} games: {memory(process)}", flush=True)
            finally:
                process.terminate()


if __name__ == "__main__":
    main()
