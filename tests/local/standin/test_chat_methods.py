"""Calls in a chat are refused as Telegram's documentation says, and accepted just within it."""

import pytest
import telegram

from tests.local.standin.scene import Scene, keyboard, picture, refused

DATA = {"callback_data": "d"}


def test_an_edit_must_change_something_and_drops_a_keyboard_that_it_omits(scene):
    same = {"message_id": scene.send(reply_markup=keyboard([DATA]))["message_id"], "text": "hello"}
    assert refused(scene.call("editMessageText", **same, reply_markup=keyboard([DATA])), "is not modified")
    before = scene.last(scene.bob)
    scene.now += 5
    scene.call("editMessageText", **same)
    after = scene.last(scene.bob)
    assert (len(before.buttons), after.buttons, after.changed_at) == (1, [], scene.now)


def test_only_the_bots_own_living_messages_can_change(scene):
    theirs = scene.people.say(scene.bob, scene.group, "hi")["message"]["message_id"]
    assert refused(scene.call("editMessageText", message_id=theirs, text="x"), "message can't be edited")
    assert refused(scene.call("deleteMessage", message_id=theirs), "message can't be deleted")
    ours = scene.send()["message_id"]
    scene.now += 48 * 3600 + 1
    assert refused(scene.call("deleteMessage", message_id=ours), "message can't be deleted")
    assert scene.call("editMessageText", message_id=ours, text="x")["text"] == "x"
    scene.people.delete(scene.last(scene.ann))
    assert refused(scene.call("editMessageText", message_id=ours, text="y"), "message to edit not found")


def test_a_tap_is_answered_once_briefly_and_in_time(scene):
    first, second = scene.tap(scene.ann), scene.tap(scene.ann)

    def answer(tap, **params):
        return scene.call("answerCallbackQuery", callback_query_id=tap, **params)

    assert refused(answer(first, text="x" * 201), "MESSAGE_TOO_LONG")
    assert refused(answer(first, url="https://t.me/OtherBot?start=a"), "URL_INVALID")
    scene.now += 15
    assert answer(first, text="x" * 200, url="https://t.me/NotAloneBot?start=a") is True
    assert refused(answer(first), "query is too old")
    scene.now += 1
    assert refused(answer(second), "query is too old")


def test_topics():
    scene = Scene(forum=True)
    topic = scene.people.topic(scene.group)
    assert scene.send(message_thread_id=topic)["is_topic_message"]
    assert "is_topic_message" not in scene.send()
    assert refused(scene.send(message_thread_id=topic + 1), "message thread not found")


def test_a_reply_chain_has_a_thread_id_that_is_no_topic(scene):
    scene.send()
    reply = scene.people.say(scene.ann, scene.group, "/new", reply_to=scene.last(scene.ann))["message"]
    assert "is_topic_message" not in reply
    assert refused(scene.send(message_thread_id=reply["message_thread_id"]), "message thread not found")


def test_a_private_chat_is_open_only_between_start_and_block(scene):
    assert scene.send(chat_id=scene.ann.id) == "403 Forbidden: bot can't initiate conversation with a user"
    update = scene.people.open_link(scene.ann, "https://t.me/NotAloneBot?start=hand")
    assert update["message"]["text"] == "/start hand"
    assert scene.send(chat_id=scene.ann.id)["chat"]["type"] == "private"
    scene.people.block(scene.ann)
    assert scene.send(chat_id=scene.ann.id) == "403 Forbidden: bot was blocked by the user"
    scene.ann.deactivated = True
    assert scene.send(chat_id=scene.ann.id) == "403 Forbidden: user is deactivated"
    assert scene.send(chat_id=42) == "400 Bad Request: chat not found"


def test_a_group_without_the_bot_refuses_it(scene):
    assert refused(scene.send(chat_id=scene.people.group(with_bot=False).id), "bot is not a member of the")


def test_a_group_can_forbid_only_photos(scene):
    scene.group.can_send_photos = False
    assert refused(scene.call("sendPhoto", photo=picture()), "not enough rights to send photos")
    assert scene.send()["text"] == "hello"


@pytest.mark.parametrize("can_edit", [True, False])
def test_a_muted_bot_is_refused_with_any_text(can_edit):
    scene = Scene()
    scene.quirks.muted_bot_can_edit = can_edit
    message = scene.send()["message_id"]
    update = telegram.Update.de_json(scene.people.mute_bot(scene.ann, scene.group, "CHAT_RESTRICTED"))
    assert not update.my_chat_member.new_chat_member.can_send_messages
    assert scene.send() == "400 Bad Request: CHAT_RESTRICTED"
    assert refused(scene.call("editMessageText", message_id=message, text="x"), "RESTRICTED") != can_edit
    scene.people.mute_bot(scene.ann, scene.group, None)
    assert scene.send()["text"] == "hello"


def test_a_missing_message_fails_with_any_text():
    scene = Scene()
    scene.quirks.missing_message_error = "MESSAGE_ID_INVALID"
    assert scene.call("editMessageText", message_id=9, text="x") == "400 Bad Request: MESSAGE_ID_INVALID"
