import os
import shutil
import stat
import tempfile
import tracemalloc
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from handlers.ports import Item, Key, Unavailable
from handlers.storage.records import CLUBS
from local.operator import ToolError, deployed
from local.operator import backup as backups
from local.operator.commands import export, games, import_
from local.operator.database import is_expired
from local.poll.savefile import SaveFile
from tests.local.operator.conftest import contents, move_into, run, run_json, save

FUTURE_KIND = Key("tournament#1", "bracket")


@pytest.fixture
def party(bot):
    party = bot.party().begin(clock=180)
    party.lay(party.users[1], 2)
    return party


@pytest.fixture
def backup(bot, tmp_path):
    """Of the party's game too, if the test names `party` first."""
    bot.store.items[FUTURE_KIND] = Item(7, 3, bytes(range(256)), 0)
    bot.store.items[CLUBS.key(-1)] = Item(1, 1, bytes(300), 0)
    bot.store.items[CLUBS.key(-2)] = Item(1, 1, bytes(300), 0)
    run(export, tmp_path / "backup", "--file", save(bot.store.items, tmp_path / "source"))
    return tmp_path / "backup"


@pytest.mark.slow
def test_a_game_goes_to_dynamodb_and_back_in_mid_round_and_plays_on(bot, party, backup, aws, tmp_path):
    assert run_json(import_, backup)["running_games"] == 1
    assert aws.deliver(lambda event: {}) >= 1
    run(export, tmp_path / "from-aws")
    run(import_, tmp_path / "from-aws", "--file", tmp_path / "back")
    assert contents(tmp_path / "back") == bot.store.items
    move_into(bot, tmp_path / "back")
    party.lay(party.users[2], 4)
    assert [party.laid(user) for user in party.users[1:]] == [(2,), (4,)]
    assert party.play().table.stage == "over"


@pytest.mark.slow
def test_a_group_keeps_its_leaderboards_and_recent_games(bot, tmp_path):
    party = bot.party(2).begin(clock=0).play()
    shown = party.say(party.host, "/stats").text
    assert {key.sk for key in bot.store.items} >= {"club", "record", "group"}
    run(export, tmp_path / "backup", "--file", save(bot.store.items, tmp_path / "source"))
    run(import_, tmp_path / "backup", "--file", tmp_path / "new")
    assert contents(tmp_path / "new") == {key: i for key, i in bot.store.items.items() if not is_expired(i)}
    move_into(bot, tmp_path / "new")
    bot.wait(60)
    assert party.say(party.host, "/stats").text == shown


@pytest.mark.slow
def test_a_chat_that_has_moved_on_goes_back_to_the_game_in_an_older_backup(bot, party, backup, tmp_path):
    party.play(until=lambda: party.view().round == 3)
    bot.wait(20)
    run(import_, backup, "--file", save(bot.store.items, tmp_path / "later"), "--overwrite")
    move_into(bot, tmp_path / "later")
    bot.wait(20)
    party.say(party.host, "/board")
    bot.wait(20)
    for user in party.users:
        party.show_hand(user)
    assert "Round 1" in party.board.text
    assert party.play().table.stage == "over"


def test_a_table_without_its_queue_is_refused_before_anything_is_written(backup, monkeypatch):
    monkeypatch.delenv("QUEUE_URL", raising=False)
    monkeypatch.setattr(deployed, "Deployed", None)
    for command, *arguments in ((import_, backup), (games, "any", "--end")):
        assert "give --queue" in run(command, *arguments, "--table", "games", status=1).stderr


def test_a_pipe_is_refused_because_it_cannot_be_read_twice(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "as a file first" in run(import_, tmp_path / "pipe", "--file", tmp_path / "new", status=1).stderr


def test_an_export_through_a_link_replaces_the_backup_behind_it(backup, tmp_path):
    (tmp_path / "latest").symlink_to(backup)
    backups.write([], tmp_path / "latest")
    assert list(backups.read(backup)) == []


@pytest.mark.parametrize("age", [0, 30])
def test_deadlines_come_on_time_in_the_new_home(bot, party, tmp_path, age):
    bot.wait(age)
    run(export, tmp_path / "backup", "--file", save(bot.store.items, tmp_path / "source"))
    run(import_, tmp_path / "backup", "--file", tmp_path / "new")
    move_into(bot, tmp_path / "new")
    before = party.table
    bot.wait(min(before.deadline(turn) for turn in before.turns) - bot.time - 2)
    assert party.table.log == before.log
    bot.wait(10)
    assert len(party.table.log) > len(before.log)


def test_nothing_is_overwritten_unless_told(bot, backup, tmp_path):
    other = Item(9, 3, b"other", 0)
    target = save({FUTURE_KIND: other}, tmp_path / "target")
    assert run_json(import_, backup, "--file", target, status=1)["kept"] == 1
    assert contents(target)[FUTURE_KIND] == other
    assert run_json(import_, backup, "--file", target, "--overwrite")["replaced"] == 1
    assert contents(target)[FUTURE_KIND] == bot.store.items[FUTURE_KIND]._replace(version=10)
    assert run_json(import_, backup, "--file", target)["same"] == len(contents(target))


def test_an_interrupted_import_is_finished_by_running_it_again(bot, backup, tmp_path, monkeypatch):
    put_over, allowed = SaveFile.put_over, iter(range(2))

    async def fail_soon(*arguments):
        if next(allowed, None) is None:
            raise Unavailable("cut off")
        await put_over(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(SaveFile, "put_over", fail_soon)
        run(import_, backup, "--file", tmp_path / "new", status=1)
    assert run_json(import_, backup, "--file", tmp_path / "new")["same"] == 2
    assert contents(tmp_path / "new") == bot.store.items


def newer_item(text):
    return text.replace('"format":', '"format":9')


DAMAGE = {
    "cut short": lambda text: text[: text.index('{"type":"end"')],
    "at line": lambda text: text[:-200],
    "checksum": lambda text: text.replace('"version":7', '"version":8'),
    "do not match": lambda text: text + text,
    "not a backup": lambda text: "",
    "newer release. Upgrade": lambda text: text.replace('backup":1', 'backup":2'),
    "The item on line": newer_item,
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_a_damaged_or_newer_backup_is_refused_before_anything_is_written(backup, tmp_path, complaint):
    backup.write_text(DAMAGE[complaint](backup.read_text()))
    assert complaint in run(import_, backup, "--file", tmp_path / "new", status=1).stderr
    assert not (tmp_path / "new").exists()


def test_a_backup_that_went_through_a_windows_editor_is_read(backup):
    items = list(backups.read(backup))
    backup.write_bytes(b"\xef\xbb\xbf" + backup.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert list(backups.read(backup)) == items


def test_an_export_is_its_owners_alone_and_replaces_nothing_but_a_backup(bot, backup, tmp_path):
    backup.chmod(0o644)
    run(export, backup, "--file", tmp_path / "source")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "not a backup" in run(export, tmp_path / "source", "--file", tmp_path / "source", status=1).stderr
    assert contents(tmp_path / "source") == bot.store.items


def test_a_failed_export_leaves_the_last_backup_as_it_was(backup):
    def failing():
        yield FUTURE_KIND, Item(1, 1, b"", 0)
        raise Unavailable

    before = backup.read_bytes(), set(backup.parent.iterdir())
    with pytest.raises(Unavailable):
        backups.write(failing(), backup)
    assert (backup.read_bytes(), set(backup.parent.iterdir())) == before


def test_a_backup_is_written_and_read_without_being_held_in_memory(tmp_path):
    items = ((Key(f"game#{number}", "other"), Item(1, 1, bytes(5000), 0)) for number in range(1000))
    tracemalloc.start()
    try:
        assert (
            backups.write(items, tmp_path / "big") == sum(1 for _ in backups.read(tmp_path / "big")) == 1000
        )
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("header", [b"", b'{"not_alone_backup":1}\n'])
def test_a_line_of_a_gigabyte_is_refused_without_being_read(tmp_path, header):
    (huge := tmp_path / "huge").write_bytes(header)
    os.truncate(huge, 2**30)
    tracemalloc.start()
    try:
        with pytest.raises(ToolError, match="at most 1,000,000 characters"):
            list(backups.read(huge))
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_an_export_writes_no_line_that_an_import_would_refuse(tmp_path):
    assert backups.write([(FUTURE_KIND, Item(1, 1, bytes(400 * 1024), 0))], tmp_path / "largest") == 1
    with pytest.raises(ToolError, match="too long"):
        backups.write([(FUTURE_KIND, Item(1, 1, bytes(750_000), 0))], tmp_path / "larger")


@contextmanager
def folder_of_an_ordinary_user():
    """Permissions do not bind root, so root runs the block as `nobody`."""
    user = os.getuid()
    with tempfile.TemporaryDirectory() as folder:
        if user == 0:
            os.chown(folder, 65534, -1)
            os.setresuid(65534, 65534, 0)
        try:
            yield Path(folder)
        finally:
            if user == 0:
                os.setresuid(0, 0, 0)


@pytest.mark.parametrize("folder_mode", [0o700, 0o500])
@pytest.mark.parametrize("left_by", ["a stop", "a kill", "a copy without its index"])
def test_a_read_only_file_is_exported_and_left_as_it_was(backup, folder_mode, left_by):
    items = dict(backups.read(backup))
    with folder_of_an_ordinary_user() as folder:
        (disk := folder / "disk").mkdir()
        with closing(SaveFile(folder / "games")):
            save(items, folder / "games")
            for suffix in {"a stop": (), "a kill": ("", "-wal", "-shm")}.get(left_by, ("", "-wal")):
                shutil.copy(folder / f"games{suffix}", disk)
        if left_by == "a stop":
            shutil.copy(folder / "games", disk)
        before = {file: file.chmod(0o400) or file.read_bytes() for file in disk.iterdir()}
        disk.chmod(folder_mode)
        run(export, folder / "backup", "--file", disk / "games")
        assert dict(backups.read(folder / "backup")) == items
        assert "is read-only" in run(import_, folder / "backup", "--file", disk / "games", status=1).stderr
        assert {file: file.read_bytes() for file in disk.iterdir()} == before
        for file in (disk, *before):
            file.chmod(0o700)
        assert contents(disk / "games") == items
