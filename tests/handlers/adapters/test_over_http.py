import json
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from handlers import wakeup, webhook
from handlers.screens import taps
from local import driver
from local.lambda_events import function_url_event
from local.standin import People
from tests.handlers.adapters.conftest import SECRET

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
ONE_INVOCATION = (
    "import json, sys; from handlers.webhook import handler; print(handler(json.load(sys.stdin), None))"
)


def send(update):
    assert webhook.handler(function_url_event(update, SECRET), None)["statusCode"] == 200


@pytest.fixture
def people(api):
    return People(api)


def test_a_warm_function_plays_a_whole_game_over_kept_alive_connections(
    aws, api, people, variables, monkeypatch
):
    skipped, real_time = [0], time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + skipped[0])
    api.world.clock = time.time
    # The queue must keep the same time, because only a delayed wake-up ends the beat after a reveal.
    monkeypatch.setattr("moto.sqs.models.unix_time_millis", lambda: time.time() * 1000)
    api.quirks.rate_limit = True

    def wait():
        skipped[0] += 5
        aws.deliver(lambda event: wakeup.handler(event, None))

    users = [people.user("Ann"), people.user("Bob")]
    chat = people.group(members=users)
    with aws.activated(**variables):
        driver.begin_game(people, chat, users, send)
        updates = driver.play_out(driver.Tapper(people, chat, random.Random(1)), users, send, wait)
    assert updates > 15
    assert {call.status for call in api.calls} == {200}
    assert all(tap.answer for tap in api.world.taps.values())


def test_a_fresh_process_for_every_update_plays_on(aws, people, variables):
    def in_a_new_process(update):
        done = subprocess.run(
            [sys.executable, "-c", ONE_INVOCATION],
            input=json.dumps(function_url_event(update, SECRET)),
            env=aws.environ(**variables),
            cwd=ROOT,
            text=True,
            capture_output=True,
            check=True,
        )
        assert "'statusCode': 200" in done.stdout

    ann = people.user("Ann")
    chat = people.private_chat(ann)
    tapper = driver.Tapper(people, chat, random.Random(1))
    in_a_new_process(people.say(ann, chat, "/start"))
    in_a_new_process(people.tap(ann, people.sees(ann)[-1], taps.encode(taps.Solo("hunted"))))
    moves = 0
    # A reveal that leaves nothing to choose waits for a wake-up, and this test delivers none.
    while moves < 3 and (update := tapper.next_update(ann)):
        before = tapper.panel(ann)
        in_a_new_process(update)
        assert tapper.panel(ann) != before
        moves += 1
    assert moves
