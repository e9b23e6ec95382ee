import gc
import ssl
from functools import cache

import pytest

from local.standin import BotApi, BotApiServer
from tests.support import TOKEN

# Every HTTP client reads all the certificate authorities when it is built, although no test uses TLS.
_shared_tls_context = cache(ssl.create_default_context)


def pytest_configure():
    """Games make many short-lived objects and few cycles, so look for cycles less often."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Spare the garbage collector the imported modules, which it would otherwise search again and again."""
    gc.freeze()


@pytest.fixture
def server(monkeypatch, tmp_path):
    """The stand-in on loopback, with the environment pointing at it."""
    with BotApiServer(BotApi(TOKEN)) as server:
        monkeypatch.setenv("TELEGRAM_API_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(ssl, "create_default_context", _shared_tls_context)
        # `poll` keeps a lock in the user's settings folder.
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
        for name in ("BOT_TOKEN", "WEBHOOK_SECRET", "ALLOWED_CHATS", "GAMES_PER_DAY"):
            monkeypatch.delenv(name, raising=False)
        yield server


@pytest.fixture
def api(server):
    return server.api
