"""Compare the cold starts of several builds, such as two releases, on the same move.

Each argument is a folder that `make artifact` laid out, such as `.aws-sam/native`. The builds take turns, so
that all meet the same noise.
"""

import random
import statistics
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from handlers.screens import taps
from local import driver
from local.bench import measure, players, waits
from local.bench.rig import WEBHOOK, Rig

STARTS = 21


def cold_starts(rig: Rig) -> Iterator[float]:
    """Seconds from a new process until Telegram has the answer, as one Hunted keeps changing their place."""
    users = [rig.people.user(name, "zh-hant") for name in ("Ann", "Bo", "Cho")]
    chat = rig.people.group(members=users)
    players.begin(rig, chat, users, 0, rig.send)
    tapper = driver.Tapper(rig.people, chat, random.Random(1))
    while not (board := tapper.board(users[0])):
        rig.wake()
    places = [button for button, _ in driver.carried(board, taps.Lay)]
    answers = {user: waits.answer(rig.send(rig.people.tap(user, board, places[0]))) for user in users[:2]}
    hunted = next(user for user, answer in answers.items() if not answer.params.get("show_alert"))
    for move in range(1, STARTS + 1):
        rig.skip_to(rig.now() + 3)
        with rig.sandbox(WEBHOOK) as sandbox:
            invocation = rig.send(rig.people.tap(hunted, board, places[move % 5]), sandbox)
        if waits.answer(invocation).params.get("show_alert"):
            raise RuntimeError("The move was refused.")
        yield waits.answer(invocation).time - invocation.began


def main(builds: list[str]) -> None:
    with ExitStack() as stack:
        rigs = [Rig(Path(build), waits.TELEGRAM_LATENCY, measure.AWS_LATENCY) for build in builds]
        turns = list(zip(*(cold_starts(stack.enter_context(rig)) for rig in rigs), strict=True))
    for build, times in zip(builds, zip(*turns, strict=True), strict=True):
        print(f"{build}: median {statistics.median(times) * 1000:.0f} ms, least {min(times) * 1000:.0f} ms")


if __name__ == "__main__":
    main(sys.argv[1:] or [".aws-sam/native"])
