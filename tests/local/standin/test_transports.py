"""python-telegram-bot against the stand-in, over HTTP and in process."""

import asyncio
import contextlib
import http.client
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.error import InvalidToken, RetryAfter, TimedOut

from local.standin import BotApiServer, InProcessRequest
from tests.local.standin.scene import Scene, picture


@pytest.fixture
def scene():
    return Scene(supergroup=False)


@pytest.fixture(params=["http", "in process"])
def run(request, scene):
    """Run `script(bot)` with a bot that reaches the scene."""

    async def with_bot(script, token, transport):
        async with Bot(token, **transport) as bot:
            return await script(bot)

    with contextlib.ExitStack() as stack:
        inner = InProcessRequest(scene.api)
        transport = {"request": inner, "get_updates_request": inner}
        if request.param == "http":
            transport = {"base_url": f"{stack.enter_context(BotApiServer(scene.api)).url}/bot"}
        yield lambda script, token=scene.api.token: asyncio.run(with_bot(script, token, transport))


def test_forms_and_files_arrive_intact(scene, run):
    markup = InlineKeyboardMarkup([[InlineKeyboardButton("叢林", callback_data="1", style="primary")]])

    async def script(bot):
        await bot.send_message(scene.group.id, "12")
        return await bot.send_photo(scene.group.id, picture(), "a+b\r\n&林", reply_markup=markup)

    assert run(script).reply_markup == markup
    assert scene.texts(scene.bob) == ["12", "a+b\r\n&林"]
    assert scene.last(scene.bob).photo == picture()
    assert scene.api.calls[-1].params["chat_id"] == scene.group.id


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
def test_errors_become_the_librarys_own(scene, run):
    scene.api.fail_next("sendMessage", retry_after=9)
    with pytest.raises(RetryAfter):
        run(lambda bot: bot.send_message(scene.group.id, "x"))
    with pytest.raises(InvalidToken):
        run(lambda bot: bot.get_me(), "123:wrong")
    assert [call.status for call in scene.api.calls] == [200, 429, 401]


def test_every_kind_of_update_parses(scene, run):
    people, ann, group = scene.people, scene.ann, scene.group
    scene.send()
    board = scene.last(ann)
    made = [people.tap(ann, board, "x"), people.tap(ann, board, "x", inaccessible=True)]
    made += [*people.add_bot(ann, group, admin=True), people.block(ann)]
    made += [people.say(ann, group, "/new", as_channel=True), people.leave(scene.bob, group)]
    made += people.upgrade(ann, group)[1]
    updates = run(lambda bot: bot.get_updates())
    assert set(updates) == {Update.de_json(update) for update in made}
    assert [update.callback_query.message.is_accessible for update in updates[:2]] == [True, False]


def test_a_hook_can_lose_the_answer_to_a_call_that_worked(scene):
    async def lose(method, params, proceed):
        assert (method, params["chat_id"]) == ("sendMessage", scene.group.id)
        await proceed()
        raise TimedOut

    request = InProcessRequest(scene.api, lose)
    bot = Bot(scene.api.token, request=request, get_updates_request=request)
    with pytest.raises(TimedOut):
        asyncio.run(bot.send_message(scene.group.id, "once"))
    assert scene.texts(scene.ann) == ["once"]


def test_one_connection_carries_json_calls_and_a_long_poll(scene):
    with (
        BotApiServer(scene.api) as server,
        contextlib.closing(http.client.HTTPConnection(server.url.removeprefix("http://"))) as connection,
        ThreadPoolExecutor() as pool,
    ):

        def post(method, body):
            connection.request("POST", f"/bot123:abc/{method}", body, {"Content-Type": "application/json"})
            return json.load(connection.getresponse())

        assert post("getMe", "{")["error_code"] == 400
        socket = connection.sock
        assert post("sendDice", "{}")["error_code"] == 404
        poll = pool.submit(post, "getUpdates", '{"timeout": 30}')
        with pytest.raises(TimeoutError):
            poll.result(0.1)
        update = scene.people.say(scene.ann, scene.group, "/new")
        assert poll.result()["result"] == [update]
        assert connection.sock is socket
