import logging

import pytest

from handlers import wiring
from handlers.logs import logger
from tests.handlers.harness import SECRET, TOKEN, Bot


class Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.setFormatter(logger.registered_formatter)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.fixture
def log():
    handler = Log()
    logging.getLogger(logger.name).addHandler(handler)
    yield handler.lines
    logging.getLogger(logger.name).removeHandler(handler)


@pytest.fixture
def bot(monkeypatch, log):
    """The entries run on in-memory adapters. A bug that they swallow still fails the test."""
    bot = Bot()
    monkeypatch.setenv("BOT_TOKEN", TOKEN)
    monkeypatch.setenv("WEBHOOK_SECRET", SECRET)
    monkeypatch.setattr(wiring, "services", lambda token: bot.services)
    yield bot
    assert [line for line in log if "unexpected error" in line] == []
