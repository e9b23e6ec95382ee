"""The order in which `poll` runs its work, and what it confirms. The handlers are replaced by the test's."""

import asyncio
from contextlib import aclosing, closing

import pytest

from local.poll import CannotPoll, feed, server
from local.poll.feed import Feed
from local.poll.savefile import SaveFile
from local.standin import People
from tests.support import TOKEN


@pytest.fixture
def saved(tmp_path):
    with closing(SaveFile(tmp_path / "games")) as saved:
        yield saved


@pytest.fixture
def say(api):
    people = People(api, queue=True)
    ann = people.user("Ann")
    chats = {name: people.group(members=[ann]) for name in "ab"}
    return lambda text: people.say(ann, chats[text[0]], f"/{text}")


@pytest.fixture
def serve(api, saved, monkeypatch):
    monkeypatch.setattr(feed, "_LOOK_AGAIN", 0.02)

    def serve(handle, script):
        async def run():
            async with aclosing(Feed(TOKEN)) as updates:
                running = asyncio.create_task(server.Server(None, saved, updates).run())
                try:
                    await asyncio.wait_for(script(running), 30)
                finally:
                    running.cancel()
                    await asyncio.wait([running])

        monkeypatch.setattr(server.dispatch, "handle", lambda _, update: handle(update.message.text[1:]))
        asyncio.run(run())

    return serve


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_a_slow_chat_holds_up_only_its_own_messages_and_their_confirmation(api, say, serve):
    begun, release = [], asyncio.Event()

    async def handle(text):
        begun.append(text)
        return text != "a1" or await release.wait()

    async def script(_):
        slow = say("a1")
        await until(lambda: begun)
        say("a2"), say("b1"), say("b2")
        await until(lambda: "b2" in begun)
        assert (begun, api.world.updates[0]) == (["a1", "b1", "b2"], slow)
        release.set()
        await until(lambda: not api.world.updates)

    serve(handle, script)
    assert begun == ["a1", "b1", "b2", "a2"]


def test_an_update_that_failed_stays_with_telegram_when_the_server_stops(api, say, serve):
    tried = []

    async def handle(text):
        tried.append(text)
        return text == "a1"

    _, failing = say("a1"), say("a2")
    serve(handle, lambda _: until(lambda: "a2" in tried))
    assert list(api.world.updates) == [failing]


def test_an_update_that_always_crashes_is_dropped_in_the_end(api, say, serve, monkeypatch):
    monkeypatch.setattr(server, "_UPDATE_PAUSES", (0, 0))
    tried = []

    async def handle(text):
        tried.append(text)
        raise RuntimeError

    say("a1"), say("a2")
    serve(handle, lambda _: until(lambda: not api.world.updates))
    assert tried == ["a1", "a1", "a2", "a2"]


def test_a_failing_disk_stops_the_server_and_confirms_nothing(api, say, serve, saved):
    async def handle(_):
        saved.failure = "disk is full"
        return True

    async def script(running):
        with pytest.raises(CannotPoll, match="disk is full"):
            await running

    update = say("a1")
    serve(handle, script)
    assert list(api.world.updates) == [update]


@pytest.mark.parametrize("long_poll", ["waiting", "failing"])
def test_wake_ups_come_whatever_the_long_poll_is_doing(api, serve, saved, monkeypatch, long_poll):
    if long_poll == "failing":
        api.fail_next("getUpdates", retry_after=600)
    monkeypatch.setattr(server, "RETRY_WAKE_UP", 0)
    woken = []

    async def wake(_, game):
        woken.append(game)
        return len(woken) > 1

    async def script(_):
        await asyncio.sleep(0.1)
        await saved.wake("later", 900)
        await saved.wake("now", 0)
        await until(lambda: not saved.due(1))
        assert len(api.calls) == 1

    monkeypatch.setattr(server, "wake", wake)
    serve(None, script)
    assert woken == ["now", "now"]
