"""The build for this machine's processor, under Lambda's own runtime client."""

import json
import random
import subprocess
import sys

import pytest

from handlers import config
from local.bench import cost, measure
from local.bench.players import Lineup, play
from local.bench.rig import FLOOR, TOKEN, WAKEUP, WEBHOOK, Rig
from local.bench.sandbox import FunctionFailed
from tests.support import ROOT, unavailable

pytestmark = pytest.mark.slow

TIMED = ("tap_median", "tap_p95", "cold", "panel", "reveal")
BENCH_KEYS = """memory_mb memory_floor_mb taps answers_behind_others most_calls_together most_round_trips
    pictures game_cost_usd"""
GAME_KEYS = "minutes updates wakeups lambda_seconds reads writes telegram_calls"
DEBUG = {"AWS_LAMBDA_LOG_LEVEL": "DEBUG", "POWERTOOLS_LOG_LEVEL": "DEBUG"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    uv, target = ROOT / ".tools" / "uv" / "bin" / "uv", tmp_path_factory.mktemp("native")
    if not uv.exists() or sys.platform != "linux":
        unavailable("The artifact runs on Linux, and is built with the uv that `make test` installs.")
    command = [sys.executable, ROOT / "infra" / "build.py", "--uv", uv, "--runnable", target]
    build = subprocess.run(command, capture_output=True, text=True)
    if "needs Python 3.13" in build.stderr:
        unavailable(build.stderr)
    assert build.returncode == 0, build.stderr
    return target


def provoke_errors(rig):
    """The libraries' errors are where the token would show."""
    ann = rig.people.user("Ann")
    for status in (401, 404, 500):
        rig.api.fail_next(status=status, description="Refused")
        with pytest.raises(FunctionFailed, match="got 503"):
            rig.send(rig.people.say(ann, rig.people.private_chat(ann), "/help"))


# One test, because a second would have to play the game again on another worker.
def test_a_whole_game_runs_from_the_artifact_alone_and_logs_no_token(built):
    with Rig(built, variables=DEBUG) as rig:
        lineup = Lineup(people=2, computers=1, language="zh-hant")
        play(rig, lineup, rig.send, random.Random(1))
        assert any(call.method == "sendPhoto" and call.status == 200 for call in rig.api.calls)
        assert [call.error for call in rig.api.calls if call.error] == []
        assert 0 < sum(cost.dollars(rig.invocations).values()) < 0.1

        for handler in (WEBHOOK, WAKEUP):
            assert '"level":"ERROR"' not in rig.warm[handler].log

        provoke_errors(rig)
        log = rig.warm[WEBHOOK].log + rig.warm[WAKEUP].log
        assert "[DEBUG]" in log
        assert TOKEN.partition(":")[2] not in log
        assert config.webhook_secret(TOKEN) not in log
        records = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
        assert any({"game_id", "update_id"} <= record.keys() for record in records)
        assert [name for record in records for name in ("GamesBegun", "GamesFinished") if name in record] == [
            "GamesBegun",
            "GamesFinished",
        ]


def test_the_bench_keeps_its_keys_and_its_floor_makes_only_the_calls_that_the_docs_name(built, monkeypatch):
    monkeypatch.setattr(measure, "COLD_STARTS", 1)
    with Rig(built) as rig:
        watch = measure.Stopwatch(rig, on_update=lambda: None)
        play(rig, Lineup(people=2, computers=0, language="en"), watch.send_some_cold, random.Random(1))
        figures = measure.summarise(watch, [rig.invocations], cost.MEMORY_MB)
    timings = {f"{name}_{kind}" for name in TIMED for kind in ("ms", "floor_ms", "ratio")}
    assert figures.keys() >= timings | set(BENCH_KEYS.split())
    assert figures["game"].keys() >= set(GAME_KEYS.split())
    assert figures["game_cost_parts_usd"].keys() >= {"lambda", "dynamodb", "sqs", "secret", "logs"}
    floors = [each for each in rig.invocations if each.handler == FLOOR]
    assert {
        tuple(call.operation for call in each.aws if call.service != "secretsmanager") for each in floors
    } == {
        ("GetItem",),
        ("GetItem", "PutItem"),
        ("GetItem", "SendMessage", "PutItem"),
    }
    made = {tuple(sorted(call.method for call in each.telegram)) for each in floors}
    beside = ((), ("editMessageText",), ("sendMessage",), ("sendPhoto",))
    assert made == {("answerCallbackQuery", *more) for more in beside}


def test_a_sandbox_has_no_development_packages_but_has_all_that_registration_needs(built):
    with Rig(built) as rig:
        for absent in ("pytest", "moto", "local.cli"):
            with (
                rig.sandbox(f"{absent}.main") as sandbox,
                pytest.raises(FunctionFailed, match="No module named"),
            ):
                sandbox.invoke({})
        check = "import boto3, handlers.register; boto3.client('cloudformation').meta.service_model.metadata"
        subprocess.run([built / "python", "-S", "-c", check], cwd=built / "task", env=rig.aws.env, check=True)
