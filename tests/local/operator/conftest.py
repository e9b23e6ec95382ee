import asyncio
import json
import time
from contextlib import closing

import pytest

from local.aws import LocalAws
from local.poll.savefile import SaveFile
from tests.handlers.conftest import bot as harness_bot  # noqa: F401
from tests.handlers.conftest import log  # noqa: F401
from tests.support import run_command


@pytest.fixture
def bot(harness_bot, monkeypatch, tmp_path):  # noqa: F811
    """The tools read the real clock, so here it is the bot's."""
    monkeypatch.setattr(time, "time", lambda: harness_bot.time)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TABLE_NAME", raising=False)
    return harness_bot


@pytest.fixture
def aws():
    with LocalAws() as aws, aws.activated():
        yield aws


@pytest.fixture
def parties(bot):
    running, lobby = bot.party(names=["Ann", "[bold]Bo", "陳怡君"]).begin(), bot.party(2).open()
    running.lay(running.users[2], 3)
    return running, lobby


@pytest.fixture
def file(bot, parties, tmp_path):
    return save(bot.store.items, tmp_path / "games")


def save(items, path):
    """Write these items, each at its own version, as the file of a `poll`."""
    with closing(SaveFile(path)) as saved:
        for key, item in items.items():
            asyncio.run(saved.put_over(key, item, 0))
    return path


def contents(path):
    with closing(SaveFile(path)) as saved:
        return dict(saved.scan())


def move_into(bot, file):
    """The bot goes on with this file's items and wake-ups, and none of its own."""
    bot.store.items = contents(file)
    with closing(SaveFile(file)) as saved:
        rows = saved._db.execute("SELECT due, body FROM wakeups ORDER BY due")
        bot.queue.pending = [(due, json.loads(body)["game"]) for due, body in rows]


def run(command, *arguments, status=0):
    result = run_command(command, *map(str, arguments), env={"COLUMNS": "120"})
    assert result.exit_code == status, result.output
    return result


def run_json(command, *arguments, status=0):
    return json.loads(run(command, *arguments, "--json", status=status).stdout)
