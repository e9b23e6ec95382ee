import os

import pytest
import typer
from typer.testing import CliRunner

from local.standin import BotApi, BotApiServer

TOKEN = "4242:Never-Log_This-Part"
URL = "https://stack.example/"


def unavailable(reason):
    """A laptop may lack a tool. CI may not, or a check would stop running without anyone noticing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run_command(command, *arguments, **options):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)


@pytest.fixture
def server(monkeypatch):
    with BotApiServer(BotApi(TOKEN)) as server:
        monkeypatch.setenv("TELEGRAM_API_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for name in ("BOT_TOKEN", "WEBHOOK_SECRET", "ALLOWED_CHATS"):
            monkeypatch.delenv(name, raising=False)
        yield server


@pytest.fixture
def api(server):
    return server.api
