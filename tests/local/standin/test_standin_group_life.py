"""What happens to a group around the bot: people leave, mute it, forward commands and chat."""

import pytest
import telegram

from tests.local.standin.standin_scene import Scene, refused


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


def test_all_chats_together_take_thirty_messages_a_second():
    scene = Scene()
    scene.quirks.overall_rate_limit = True
    groups = [scene.people.group() for _ in range(31)]
    results = [scene.send(chat_id=group.id) for group in groups]
    assert [refused(result, "429 Too Many Requests: retry after 1") for result in results] == [0] * 30 + [1]
    scene.now += 1
    assert scene.send()["text"] == "hello"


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


def test_forwards_code_and_pins_can_be_told_from_typed_commands():
    scene = Scene()

    def said(**how):
        return telegram.Update.de_json(scene.people.say(scene.bob, scene.group, "/new", **how)).message

    assert (said().entities[0].type, said().forward_origin) == ("bot_command", None)
    assert said(forwarded_from=scene.ann).forward_origin.sender_user.id == scene.ann.id
    assert [entity.type for entity in said(as_code=True).entities] == ["code"]
    pin = scene.people.pin(scene.ann, scene.last(scene.ann))["message"]
    assert (pin["pinned_message"]["text"], "text" in pin) == ("/new", False)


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


def test_an_outage_lasts_until_recovery():
    scene = Scene()
    scene.api.fail_next(times=10**9)
    assert scene.send() == scene.send() == "502 Bad Gateway"
    scene.api.recover()
    assert scene.send()["text"] == "hello"
