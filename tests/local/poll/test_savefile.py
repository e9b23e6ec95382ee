"""What the file does beyond the contract that it shares with DynamoDB and SQS."""

import asyncio
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from handlers.ports import Item, Key, Unavailable
from local.poll.savefile import SaveFile, UnusableFile

GAME = Key("game#1", "table")


LATER = int(time.time()) + 3600


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "games.sqlite3"


@pytest.fixture
def saved(path):
    with closing(SaveFile(path)) as saved:
        yield saved


def test_a_reader_sees_one_moment_while_the_bot_writes_on_and_only_the_owner_may_read(saved, path):
    items = {Key(f"game#{number}", "table"): Item(1, 1, bytes(range(256)), LATER) for number in range(3)}
    for key, item in items.items():
        asyncio.run(saved.put(key, item))
    with closing(SaveFile(path)) as reader:
        scan = reader.scan()
        first = next(scan)
        asyncio.run(saved.put(Key("game#2", "table"), Item(2, 1, b"later", LATER)))
        saved.sweep()
        assert dict([first, *scan]) == items
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


def test_an_expired_or_erased_item_leaves_no_trace_on_disk(saved, path):
    asyncio.run(saved.put(GAME, Item(1, 1, b"ERASED", LATER)))
    asyncio.run(saved.put(GAME, Item(2, 1, b"", LATER)))
    asyncio.run(saved.put(Key("person#expired", "record"), Item(1, 1, b"old", 1)))
    saved.sweep()
    on_disk = b"".join(file.read_bytes() for file in path.parent.iterdir())
    assert [text in on_disk for text in (b"game#1", b"person#expired", b"RVJBU0VE")] == [True, False, False]


def test_a_write_that_does_not_fit_on_the_disk_fails_and_is_remembered(saved):
    saved._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable):
        asyncio.run(saved.put(GAME, Item(1, 1, bytes(50_000), LATER)))
    assert asyncio.run(saved.get(GAME)) is None
    assert "disk is full" in str(saved.failure)


def test_an_empty_file_that_was_made_ready_becomes_its_owners_alone(tmp_path):
    (path := tmp_path / "games").touch()
    path.chmod(0o644)
    with closing(SaveFile(path)):
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}


def test_someone_elses_file_is_left_as_it_is(tmp_path):
    (tmp_path / "notes").write_text("Not a database, and long enough to tell.")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE items (name)")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(UnusableFile):
            SaveFile(path)
        assert path.read_bytes() == before


def test_a_write_is_flushed_from_the_drives_cache_too(saved):
    assert [saved._db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [
        (2,),
        (1,),
    ]


def test_no_other_process_can_write_during_a_checkpoint_and_the_log_stays_small(saved, path, monkeypatch):
    monkeypatch.setattr("local.poll.savefile._WRITES_PER_CHECKPOINT", 10)
    others_could_write = []

    def watch(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other:
                try:
                    others_could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    others_could_write.append(False)

    saved._db.set_trace_callback(watch)
    for version in range(1, 36):
        asyncio.run(saved.put(GAME, Item(version, 1, b"", LATER)))
    assert path.with_name(f"{path.name}-wal").stat().st_size < 15 * 4096
    saved.sweep()
    assert others_could_write == [False] * 4
    assert saved._db.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
