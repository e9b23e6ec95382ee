"""Ephemeral messages: who may send them, who sees them, and each open question either way."""

import pytest

from tests.local.standin.scene import Scene, picture, refused


class Whispers(Scene):
    def whisper(self, user, tap=None, **params):
        receiver = {"receiver_user_id": user.id} | ({"callback_query_id": tap} if tap else {})
        return self.send("…", ephemeral_message_parameters=receiver, **params)

    def panel(self, user):
        return self.whisper(user, self.tap(user))["ephemeral_message_id"]

    def change(self, user, panel, text="secret", method="editEphemeralMessageText"):
        return self.call(method, receiver_user_id=user.id, ephemeral_message_id=panel, text=text)


@pytest.fixture
def scene():
    return Whispers()


def test_only_the_receiver_sees_taps_and_loses_it(scene):
    sent = scene.whisper(scene.ann, scene.tap(scene.ann))
    panel = sent["ephemeral_message_id"]
    assert (sent["message_id"], sent["receiver_user"]["id"]) == (0, scene.ann.id)
    assert scene.change(scene.ann, panel) is True
    assert (scene.texts(scene.ann), scene.texts(scene.bob)) == (["hello", "secret"], ["hello"])
    carried = scene.people.tap(scene.ann, scene.last(scene.ann), "x")["callback_query"]["message"]
    assert (carried["message_id"], carried["ephemeral_message_id"]) == (0, panel)
    with pytest.raises(ValueError, match="Bob cannot see"):
        scene.people.tap(scene.bob, scene.last(scene.ann), "x")
    assert refused(scene.change(scene.bob, panel, "other"), "not found")
    assert refused(scene.call("editMessageText", message_id=0, text="x"), "not found")
    assert scene.change(scene.ann, panel, method="deleteEphemeralMessage") is True
    assert scene.texts(scene.ann) == ["hello"]


def test_it_needs_the_receivers_own_recent_tap_or_an_admin_bot(scene):
    tap = scene.tap(scene.ann)
    assert refused(scene.whisper(scene.bob, tap), "query ID is invalid")
    assert refused(scene.whisper(scene.ann), "BOT_NOT_ADMIN")
    scene.now += 15
    assert scene.whisper(scene.ann, tap)["message_id"] == 0
    scene.now += 1
    assert refused(scene.whisper(scene.ann, tap), "query is too old")
    scene.people.promote_bot(scene.ann, scene.group)
    assert scene.whisper(scene.bob)["message_id"] == 0
    assert refused(scene.whisper(scene.people.user("Stranger")), "USER_NOT_PARTICIPANT")


def test_an_ephemeral_command_is_unseen_and_may_be_answered_for_15_seconds(scene):
    scene.call("setMyCommands", commands=[{"command": "rules", "description": "x", "is_ephemeral": True}])
    command = scene.people.say(scene.ann, scene.group, "/rules@NotAloneBot lair")["message"]
    reply = {"ephemeral_message_id": command["ephemeral_message_id"]}
    assert command["message_id"] == scene.whisper(scene.ann, reply_parameters=reply)["message_id"] == 0
    assert refused(scene.send(reply_parameters=reply), "must be ephemeral")
    assert refused(scene.whisper(scene.bob, reply_parameters=reply), "not found")
    scene.now += 16
    assert refused(scene.whisper(scene.ann, reply_parameters=reply), "not found")
    scene.people.say(scene.ann, scene.group, "/new")
    assert scene.texts(scene.bob) == ["/new"]


def test_a_server_that_ignores_the_parameter_posts_in_public(scene):
    scene.quirks.ephemeral_ignored = True
    assert "ephemeral_message_id" not in scene.whisper(scene.ann, scene.tap(scene.ann))
    assert scene.texts(scene.bob) == ["hello", "…"]
    assert scene.change(scene.ann, 1) == "404 Not Found"


def test_a_success_can_show_nothing(scene):
    scene.quirks.ephemeral_invisible = True
    assert scene.change(scene.ann, scene.panel(scene.ann)) is True
    assert scene.texts(scene.ann) == ["hello"]


@pytest.mark.parametrize("spent", [True, False])
def test_an_answer_spends_the_tap_or_not(scene, spent):
    scene.quirks.answer_spends_tap = spent
    tap = scene.tap(scene.ann)
    assert scene.whisper(scene.ann, tap)["message_id"] == 0
    assert scene.call("answerCallbackQuery", callback_query_id=tap) is True
    assert refused(scene.whisper(scene.ann, tap), "query ID is invalid") == spent


def test_every_send_can_be_refused_with_any_text(scene):
    scene.quirks.ephemeral_error = "NEVER_SEEN"
    assert scene.whisper(scene.ann, scene.tap(scene.ann)) == "400 Bad Request: NEVER_SEEN"


@pytest.mark.parametrize("expire", [True, False])
def test_late_edits_fail_or_not(scene, expire):
    scene.quirks.ephemeral_edits_expire = expire
    panel = scene.panel(scene.ann)
    scene.now += 16
    assert refused(scene.change(scene.ann, panel), "EXPIRED") == expire


@pytest.mark.parametrize(("admin", "texts"), [(False, ["hello"]), (True, ["hello", "…"])])
def test_only_an_admin_bot_reaches_a_second_device(scene, admin, texts):
    if admin:
        scene.people.promote_bot(scene.ann, scene.group)
    scene.panel(scene.ann)
    scene.ann.device = 1
    assert scene.texts(scene.ann)[-len(texts) :] == texts


def test_it_can_be_a_photo_and_change(scene):
    receiver = {"receiver_user_id": scene.ann.id, "callback_query_id": scene.tap(scene.ann)}
    sent = scene.call("sendPhoto", photo=picture(), ephemeral_message_parameters=receiver)
    address = {"receiver_user_id": scene.ann.id, "ephemeral_message_id": sent["ephemeral_message_id"]}
    media = {"type": "photo", "media": "attach://new"}
    assert scene.call("editEphemeralMessageMedia", media=media, new=picture((9, 9)), **address) is True
    assert scene.call("editEphemeralMessageCaption", caption="secret", **address) is True
    assert (scene.last(scene.ann).photo, scene.last(scene.ann).text) == (picture((9, 9)), "secret")
    assert refused(scene.change(scene.ann, sent["ephemeral_message_id"]), "no text")
    scene.quirks.ephemeral_edit_uploads = False
    assert refused(scene.call("editEphemeralMessageMedia", media=media, new=picture(), **address), "uploaded")
    assert scene.texts(scene.bob) == ["hello"]


def test_long_edits_fail_or_not(scene):
    panel = scene.panel(scene.ann)
    assert scene.change(scene.ann, panel, "x" * 1024) is True
    assert refused(scene.change(scene.ann, panel, "x" * 1025), "too long")
    scene.quirks.ephemeral_edit_limit = False
    assert scene.change(scene.ann, panel, "x" * 1025) is True


@pytest.mark.parametrize(("shared", "edits"), [(True, 18), (False, 30)])
def test_they_share_the_groups_rate_or_not(scene, shared, edits):
    scene.quirks.rate_limit, scene.quirks.ephemeral_shares_rate = True, shared
    panel = scene.panel(scene.ann)
    assert [scene.change(scene.ann, panel, str(count)) for count in range(30)].count(True) == edits


@pytest.mark.parametrize("reused", [True, False])
def test_ids_are_reused_or_not(scene, reused):
    scene.quirks.ephemeral_ids_reused = reused
    first = scene.panel(scene.ann)
    scene.people.vanish(scene.ann)
    assert (scene.panel(scene.ann) == first) == reused


@pytest.mark.parametrize(("error", "outcome"), [("Bad Request: ODD", "400 Bad Request: ODD"), (None, True)])
def test_a_vanished_message_fails_with_any_text_or_not_at_all(scene, error, outcome):
    scene.quirks.vanished_error = error
    panel = scene.panel(scene.ann)
    scene.people.vanish(scene.ann)
    assert scene.change(scene.ann, panel) == outcome
    assert scene.texts(scene.ann) == ["hello"]
