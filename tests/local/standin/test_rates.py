import asyncio

import pytest
import telegram

from local.standin import InProcessRequest
from tests.local.standin.scene import Scene, picture, refused


def test_sends_and_edits_share_a_sliding_minute(scene):
    scene.quirks.rate_limit = True
    first = scene.send()["message_id"]
    for count in range(19):
        scene.now += 1
        assert scene.call("editMessageText", message_id=first, text=str(count))["text"] == str(count)
    assert scene.send() == "429 Too Many Requests: retry after 41"
    assert scene.api.calls[-1].body["parameters"] == {"retry_after": 41}
    scene.now += 41
    assert scene.send()["text"] == "hello"
    assert scene.send() == "429 Too Many Requests: retry after 1"
    scene.quirks.rate_limit = False
    assert scene.send()["text"] == "hello"


def test_all_chats_together_take_thirty_messages_a_second():
    scene = Scene()
    scene.quirks.overall_rate_limit = True
    groups = [scene.people.group() for _ in range(31)]
    results = [scene.send(chat_id=group.id) for group in groups]
    assert [refused(result, "429 Too Many Requests: retry after 1") for result in results] == [0] * 30 + [1]
    scene.now += 1
    assert scene.send()["text"] == "hello"


def test_edits_of_a_photo_need_the_right_and_count_against_the_rate():
    scene = Scene()
    scene.quirks.rate_limit = True
    address = {"message_id": scene.call("sendPhoto", photo=picture())["message_id"]}
    upload = {"media": {"type": "photo", "media": "attach://file"}, "file": picture()}
    scene.group.can_send_photos = False
    assert refused(scene.call("editMessageMedia", **upload, **address), "not enough rights")
    scene.group.can_send_photos = True
    for count in range(19):
        assert scene.call("editMessageCaption", caption=str(count), **address)["caption"] == str(count)
    assert refused(scene.call("editMessageMedia", **upload, **address), "429")


def test_a_short_flood_wait_is_slept_through_and_later_sends_queue_behind_it(scene):
    async def sleep(seconds):
        until = scene.now + seconds
        await asyncio.sleep(0)
        scene.now = max(scene.now, until)

    async def send(*texts):
        bot = telegram.Bot(scene.api.token, request=InProcessRequest(scene.api, sleep=sleep))
        await asyncio.gather(*(bot.send_message(scene.group.id, text) for text in texts))

    scene.api.fail_next("sendMessage", retry_after=6)
    asyncio.run(send("first", "second"))
    assert [(call.html, call.held) for call in scene.api.calls] == [("first", 6), ("second", 6)]
    scene.api.fail_next("sendMessage", retry_after=5, times=2)
    with pytest.raises(telegram.error.RetryAfter):
        asyncio.run(send("ten seconds in all"))
    assert (scene.api.calls[-1].status, scene.api.calls[-1].held) == (429, 5)
