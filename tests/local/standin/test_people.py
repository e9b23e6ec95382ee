"""What people do to the bot's chats, and what reaches them and the bot."""

import pytest
import telegram

from tests.local.standin.scene import Scene, keyboard, refused

DATA = {"callback_data": "d"}


@pytest.mark.parametrize("buttons_die", [True, False])
def test_an_upgrade_is_told_by_service_messages_and_by_an_error(buttons_die):
    scene = Scene(supergroup=False)
    scene.quirks.old_buttons_die = buttons_die
    scene.send(reply_markup=keyboard([DATA]))
    new, (farewell, welcome) = scene.people.upgrade(scene.ann, scene.group)
    assert farewell["message"]["migrate_to_chat_id"] == new.id
    assert welcome["message"]["migrate_from_chat_id"] == scene.group.id
    assert refused(scene.send(), "group chat was upgraded to a supergroup chat")
    assert scene.api.calls[-1].body["parameters"] == {"migrate_to_chat_id": new.id}
    assert scene.call("getChatMember", chat_id=new.id, user_id=scene.ann.id)["status"] == "creator"
    assert bool(scene.people.sees(scene.bob, scene.group)[0].buttons) != buttons_die


def test_privacy_mode_keeps_most_messages_from_the_bot(scene):
    def heard(text):
        return scene.people.say(scene.ann, scene.group, text) in scene.call("getUpdates")

    texts = ("/new", "/new@notalonebot", "/new@OtherBot", "hello")
    assert [heard(text) for text in texts] == [True, True, False, False]
    scene.people.promote_bot(scene.ann, scene.group)
    assert all(map(heard, texts))


def test_an_anonymous_admin_speaks_as_the_group(scene):
    message = scene.people.say(scene.ann, scene.group, "😀 /end", anonymous=True)["message"]
    assert (message["from"]["id"], message["sender_chat"]["id"]) == (1087968824, scene.group.id)
    assert message["entities"] == [{"type": "bot_command", "offset": 3, "length": 4}]


def test_only_the_first_five_mentions_alert_and_an_edit_alerts_nobody():
    scene = Scene()
    users = [scene.people.user(f"U{n}") for n in range(7)]
    for user in users:
        scene.people.join(user, scene.group)
    links = [f'<a href="tg://user?id={user.id}">x</a>' for user in users]
    message = scene.send(" ".join(links))["message_id"]
    scene.call("editMessageText", message_id=message, text=links[6], parse_mode="HTML")
    assert [len(scene.people.alerts(user)) for user in users] == [1] * 5 + [0] * 2


def test_a_private_message_alerts_unless_it_is_silent():
    scene = Scene()
    scene.people.say(scene.ann, scene.people.private_chat(scene.ann), "/start")
    scene.send("loud", chat_id=scene.ann.id)
    scene.send("quiet", chat_id=scene.ann.id, disable_notification=True)
    assert [message.text for message in scene.people.alerts(scene.ann)] == ["loud"]


@pytest.mark.parametrize(("removed", "status"), [(False, "left"), (True, "kicked")])
def test_someone_who_has_gone_stays_outside_although_they_tap(removed, status):
    scene = Scene()
    service = scene.people.leave(scene.bob, scene.group, removed_by=scene.ann if removed else None)["message"]
    assert service["left_chat_member"]["id"] == scene.bob.id
    assert service["from"]["id"] == (scene.ann if removed else scene.bob).id
    scene.tap(scene.bob)
    assert scene.call("getChatMember", user_id=scene.bob.id)["status"] == status
    scene.people.join(scene.bob, scene.group)
    assert scene.call("getChatMember", user_id=scene.bob.id)["status"] == "member"


def test_forwards_and_code_can_be_told_from_typed_commands():
    scene = Scene()

    def said(**how):
        return telegram.Update.de_json(scene.people.say(scene.bob, scene.group, "/new", **how)).message

    assert (said().entities[0].type, said().forward_origin) == ("bot_command", None)
    assert said(forwarded_from=scene.ann).forward_origin.sender_user.id == scene.ann.id
    assert [entity.type for entity in said(as_code=True).entities] == ["code"]


def test_with_topics_off_the_thread_is_gone_and_its_messages_are_in_the_main_chat():
    scene = Scene(forum=True)
    topic = scene.people.topic(scene.group)
    message = scene.send(message_thread_id=topic)["message_id"]
    scene.people.switch_topics_off(scene.group)
    assert refused(scene.send(message_thread_id=topic), "thread not found")
    assert "is_topic_message" not in scene.call("editMessageText", message_id=message, text="x")


def test_chatter_shows_only_as_a_gap_in_message_ids():
    scene = Scene()
    first = scene.send()["message_id"]
    scene.people.chatter(scene.bob, scene.group, 40)
    assert (scene.send()["message_id"] - first, list(scene.api.world.updates)) == (41, [])
