import asyncio
from contextlib import aclosing

import pytest
from werkzeug import Request, Response

from local.loopback import LoopbackServer
from local.poll import feed
from local.poll.feed import Feed
from tests.support import TOKEN


@pytest.mark.parametrize("page", [b"<html>Sign in</html>", b'{"login": true}', b"[]"])
def test_a_page_that_is_not_telegrams_is_named_and_waited_out(monkeypatch, capsys, page):
    answers = [page, b'{"ok": true, "result": {"username": "bot"}}', b'{"ok": true, "result": {}}']

    async def claim():
        async with aclosing(Feed(TOKEN)) as updates:
            return await updates.claim(take_over=False)

    monkeypatch.setattr(feed, "_LONGEST_PAUSE", 0.01)
    with LoopbackServer(Request.application(lambda _: Response(answers.pop(0)))) as network:
        monkeypatch.setenv("TELEGRAM_API_URL", network.url)
        assert asyncio.run(claim()) == "bot"
    assert "not from the Bot API" in capsys.readouterr().err


def test_a_stop_that_comes_just_as_an_update_is_done_is_not_lost():
    async def run():
        done = asyncio.Event()
        waiting = asyncio.create_task(feed.wait_at_most(60, done))
        await asyncio.sleep(0.01)
        done.set()
        waiting.cancel()
        await asyncio.wait([waiting])
        return waiting.cancelled()

    assert asyncio.run(run())
