import itertools

import pytest

from local.standin import BotApi, BotApiServer
from tests.deploy.cloud import Cloud, Terminal, dead_end
from tests.support import TOKEN


@pytest.fixture(scope="module")
def telegram():
    with BotApiServer(BotApi(TOKEN)) as server:
        # The stored samples name people and chats that the stand-in numbered from 1.
        server.api.world.serial = itertools.count(100_000)
        yield server


@pytest.fixture(scope="module")
def cloud(telegram, tmp_path_factory):
    with dead_end() as (proxy, strays):
        with Cloud(tmp_path_factory.mktemp("deploy"), telegram.url, proxy).running() as cloud:
            yield cloud
        assert strays == [], "Something tried to leave this machine."


@pytest.fixture(scope="module")
def terminal(cloud):
    return Terminal(cloud)
