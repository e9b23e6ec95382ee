import asyncio
import sqlite3
import stat
import time
from contextlib import closing, contextmanager

import boto3
import pytest
from botocore.config import Config

from handlers.adapters.aws import DynamoStore, SqsQueue
from handlers.ports import Conflict, Item, Key, Unavailable
from local.aws import LocalAws
from local.poll import CannotPoll
from local.poll.savefile import SaveFile

pytestmark = pytest.mark.slow

GAME = Key("game#1", "table")
LATER = int(time.time()) + 3600


@contextmanager
def running(path):
    with closing(SaveFile(path)) as saved, LocalAws() as aws, aws.activated():
        saved.attach(aws)
        client = boto3.client("dynamodb", config=Config(retries={"total_max_attempts": 1}))
        yield saved, aws, DynamoStore(client, aws.table_name)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "games.sqlite3"


def test_items_and_wake_ups_come_back_and_a_refused_write_does_not(path):
    item = Item(1, 1, bytes(range(256)), LATER)
    with running(path) as (_, aws, store):
        for number in range(30):
            asyncio.run(store.put(Key(f"game#{number}", "table"), item))
        with pytest.raises(Conflict):
            asyncio.run(store.put(GAME, Item(1, 1, b"loser", LATER)))
        queue = SqsQueue(boto3.client("sqs"), aws.queue_url)
        asyncio.run(queue.wake("soon", 0))
        asyncio.run(queue.wake("later", 900))
    with running(path) as (saved, aws, store):
        assert asyncio.run(store.get(GAME)) == item
        assert aws.client("dynamodb").scan(TableName=aws.table_name)["Count"] == 30
        (due,) = saved.due(5)
        assert due.body == '{"game":"soon"}'
        saved.finish(due)
        assert saved.next_due() > time.time() + 600
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_an_expired_item_leaves_the_table_and_no_trace_on_disk(path):
    with running(path) as (saved, aws, store):
        asyncio.run(store.put(GAME, Item(1, 1, b"kept", LATER)))
        asyncio.run(store.put(Key("person#expired", "record"), Item(1, 1, b"old", 1)))
        saved.sweep(aws)
        assert aws.client("dynamodb").scan(TableName=aws.table_name)["Count"] == 1
        on_disk = b"".join(file.read_bytes() for file in path.parent.iterdir())
    assert (b"game#1" in on_disk, b"person#expired" in on_disk) == (True, False)


def test_a_write_that_does_not_fit_on_the_disk_is_never_confirmed_or_read_back(path):
    with running(path) as (saved, _, store):
        saved._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(Unavailable):
            asyncio.run(store.put(GAME, Item(1, 1, bytes(50_000), LATER)))
        with pytest.raises(Unavailable):
            asyncio.run(store.get(GAME))
        with pytest.raises(CannotPoll, match="disk is full"):
            saved.check()


def test_two_polls_cannot_share_a_file(path):
    with closing(SaveFile(path)), pytest.raises(CannotPoll, match="another `not-alone poll`"):
        SaveFile(path)


def test_someone_elses_file_is_left_as_it_is(tmp_path):
    (tmp_path / "notes").write_text("Not a database, and long enough to tell.")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE items (name)")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(CannotPoll, match="--file"):
            SaveFile(path)
        assert path.read_bytes() == before
