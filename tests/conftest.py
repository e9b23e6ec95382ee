import pytest

from local.standin import BotApi, BotApiServer
from tests.support import TOKEN


@pytest.fixture
def server(monkeypatch, tmp_path):
    """The stand-in on loopback, with the environment pointing at it."""
    with BotApiServer(BotApi(TOKEN)) as server:
        monkeypatch.setenv("TELEGRAM_API_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        # `poll` keeps a lock in the user's settings folder.
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
        for name in ("BOT_TOKEN", "WEBHOOK_SECRET", "ALLOWED_CHATS"):
            monkeypatch.delenv(name, raising=False)
        yield server


@pytest.fixture
def api(server):
    return server.api
