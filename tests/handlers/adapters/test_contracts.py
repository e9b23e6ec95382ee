"""The in-memory adapters and the real ones must behave alike, or the simulations prove nothing."""

import asyncio
import json
import time
from contextlib import closing

import pytest

from dev.simulation.memory import MemoryQueue, MemoryStore
from handlers.adapters.aws import DynamoStore, SqsQueue
from handlers.ports import Conflict, Item, Key, Unavailable
from local.poll.savefile import SaveFile
from tests.handlers.adapters.conftest import dynamodb_at

KEY = Key("game#a", "table")
GAME = "abcdefghijkl"


@pytest.fixture
def saved(tmp_path):
    with closing(SaveFile(tmp_path / "games.sqlite3")) as saved:
        yield saved


@pytest.fixture(params=["memory", "sqlite", "moto", pytest.param("dynalite", marks=pytest.mark.slow)])
def store(request):
    if request.param == "memory":
        return MemoryStore()
    if request.param == "sqlite":
        return request.getfixturevalue("saved")
    aws = request.getfixturevalue("aws")
    url = aws.url if request.param == "moto" else request.getfixturevalue("dynalite")
    return DynamoStore(dynamodb_at(url), aws.table_name)


def test_a_write_succeeds_only_over_the_version_before_it(store):
    def item(version):
        return Item(version, 1, bytes([0, 255, version]), 1_900_000_000)

    async def script():
        assert await store.get(KEY) is None
        for stored, refused in ((1, (2,)), (2, (1, 3)), (3, (1, 2, 4))):
            for version in refused:
                with pytest.raises(Conflict):
                    await store.put(KEY, item(version))
            await store.put(KEY, item(stored))
            assert await store.get(KEY) == item(stored)
        assert await store.get(Key("game#a", "delivery")) is None

    asyncio.run(script())


def test_a_missing_table_is_a_passing_fault(aws):
    with pytest.raises(Unavailable):
        asyncio.run(DynamoStore(aws.client("dynamodb"), "missing").get(KEY))


@pytest.mark.parametrize("kind", ["memory", "sqlite", "moto"])
def test_a_wake_up_comes_when_due_and_not_before(kind, request):
    if kind == "memory":
        queue = MemoryQueue(time.time)
        take_due = queue.take_due
    elif kind == "sqlite":
        queue = request.getfixturevalue("saved")

        def take_due():
            return [queue.finish(wakeup) or wakeup.game for wakeup in queue.due(10)]
    else:
        aws = request.getfixturevalue("aws")
        queue = SqsQueue(aws.client("sqs"), aws.queue_url)

        def take_due():
            records = []
            aws.deliver(lambda event: records.extend(event["Records"]) or {})
            return [json.loads(record["body"])["game"] for record in records]

    asyncio.run(queue.wake("laterlaterla", 900))
    asyncio.run(queue.wake(GAME, 0))
    time.sleep(0.01)
    assert (take_due(), take_due()) == ([GAME], [])
