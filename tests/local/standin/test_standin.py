"""The stand-in refuses what Telegram's documentation rules out, and accepts what is just within it."""

import pytest

from tests.local.standin.standin_scene import Scene, keyboard, picture, refused


@pytest.fixture
def scene():
    return Scene()


def test_text_is_measured_in_utf16_units_after_markup(scene):
    assert scene.send(f"<b>{'😀' * 2047}&lt;&#x27;</b>")["text"].endswith("😀<'")
    assert scene.send("😀" * 2048 + "x") == "400 Bad Request: message is too long"
    assert scene.send("<b> </b>") == "400 Bad Request: message text is empty"
    assert refused(scene.send("\ud83d"), "UTF-8")


def test_markup_becomes_entities(scene):
    sent = scene.send(
        "\n😀<blockquote expandable><b>a<tg-spoiler>b</tg-spoiler></b></blockquote>"
        '<tg-time unix="9" format="r">c</tg-time>'
        "<a href='tg://user?id=1'>d </a>"
    )
    assert sent["text"] == "😀abcd"
    assert sent["entities"] == [
        {"type": "expandable_blockquote", "offset": 2, "length": 2},
        {"type": "bold", "offset": 2, "length": 2},
        {"type": "spoiler", "offset": 3, "length": 1},
        {"type": "date_time", "offset": 4, "length": 1, "unix_time": 9, "date_time_format": "r"},
        {"type": "text_link", "offset": 5, "length": 1, "url": "tg://user?id=1"},
    ]


@pytest.mark.parametrize(
    "html",
    [
        *("1 < 2", "2 > 1", "you & me", "&nbsp;", "&#0;", "a<br>b", "<b>open", "shut</b>", "<b><i>x</b></i>"),
        "<span>x</span>",
        "<code><b>x</b></code>",
        "<blockquote><blockquote>x</blockquote></blockquote>",
        '<a href="https://a.example"><tg-time unix="1">x</tg-time></a>',
        '<a href="javascript:alert(1)">x</a>',
        '<tg-time unix="1.5" format="r">x</tg-time>',
        '<tg-time unix="1" format="rt">x</tg-time>',
    ],
)
def test_broken_html_is_refused(scene, html):
    assert refused(scene.send(html), "400 Bad Request: can't parse entities")
    assert scene.call("sendMessage", text=html)["text"] == html


DATA = {"callback_data": "d"}


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ([[{"callback_data": "林" * 21 + "x"}]], [[{"callback_data": "林" * 21 + "xx"}]]),
        ([[DATA]], [[{"callback_data": ""}]]),
        ([[DATA]], [[{}]]),
        ([[DATA]], [[DATA | {"text": " "}]]),
        ([[DATA] * 8], [[DATA] * 9]),
        ([[DATA]] * 100, [[DATA]] * 101),
        ([[DATA | {"style": "danger"}]], [[DATA | {"style": "red"}]]),
        ([[{"url": "https://t.me/B?start=" + "a" * 64}]], [[{"url": "https://t.me/B?start=" + "a" * 65}]]),
        ([[{"url": "https://t.me/B?startgroup=a-b"}]], [[{"url": "https://t.me/B?startgroup=a:b"}]]),
    ],
)
def test_keyboard_limits(scene, within, beyond):
    assert scene.send(reply_markup=keyboard(*within))["reply_markup"] == keyboard(*within)
    assert refused(scene.send(reply_markup=keyboard(*beyond)), "400 Bad Request")


def test_photos(scene):
    sent = scene.call("sendPhoto", photo=picture(), caption="x" * 1024)
    scene.call("sendPhoto", photo=sent["photo"][0]["file_id"])
    assert [message.photo for message in scene.people.sees(scene.bob, scene.group)] == [picture()] * 2
    assert refused(scene.call("sendPhoto", photo=picture(), caption="x" * 1025), "caption is too long")
    assert refused(scene.call("sendPhoto", photo=b"not a picture"), "IMAGE_PROCESS_FAILED")
    assert refused(scene.call("sendPhoto", photo=picture((210, 10))), "PHOTO_INVALID_DIMENSIONS")
    assert refused(scene.call("editMessageText", message_id=sent["message_id"], text="x"), "no text")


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
    assert refused(scene.call("editMessageReplyMarkup", message_id=ours), "message to edit not found")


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
    scene.group.closed_topics.add(topic)
    assert refused(scene.send(message_thread_id=topic), "TOPIC_CLOSED")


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


@pytest.mark.parametrize(
    ("obstruct", "error"),
    [
        (lambda s: s.people.remove_bot(s.ann, s.group), "403 Forbidden: bot was kicked from the"),
        (lambda s: s.call("leaveChat"), "403 Forbidden: bot is not a member of the"),
        (lambda s: setattr(s.group, "deleted", True), "403 Forbidden: the group chat was deleted"),
        (lambda s: setattr(s.group, "can_send_text", False), "not enough rights to send text messages"),
    ],
)
def test_a_group_can_shut_the_bot_out(scene, obstruct, error):
    obstruct(scene)
    assert refused(scene.send(), error)


def test_a_group_can_forbid_only_photos(scene):
    scene.group.can_send_photos = False
    assert refused(scene.call("sendPhoto", photo=picture()), "not enough rights to send photos")
    assert scene.send()["text"] == "hello"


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


def test_privacy_mode_keeps_most_messages_from_the_bot(scene):
    def heard(text):
        return scene.people.say(scene.ann, scene.group, text) in scene.call("getUpdates")

    texts = ("/new", "/new@notalonebot", "/new@OtherBot", "hello")
    assert [heard(text) for text in texts] == [True, True, False, False]
    scene.group.other_bot_posted_last = True
    assert [heard(text) for text in texts] == [False, True, False, False]
    scene.people.promote_bot(scene.ann, scene.group)
    assert all(map(heard, texts))


def test_an_anonymous_admin_speaks_as_the_group(scene):
    message = scene.people.say(scene.ann, scene.group, "😀 /end", anonymous=True)["message"]
    assert (message["from"]["id"], message["sender_chat"]["id"]) == (1087968824, scene.group.id)
    assert message["entities"] == [{"type": "bot_command", "offset": 3, "length": 4}]


def test_updates_stay_until_an_offset_confirms_them_and_a_webhook_excludes_polling(scene):
    first, second = (scene.people.say(scene.ann, scene.group, text) for text in ("/a", "/b"))
    assert scene.call("getUpdates", limit=1) == [first]
    assert scene.call("getUpdates", offset=first["update_id"] + 1) == [second]
    assert refused(scene.call("setWebhook", url="http://bot.example"), "HTTPS")
    assert refused(scene.call("setWebhook", url="https://bot.example", secret_token="a b"), "secret token")
    scene.call("setWebhook", url="https://bot.example", allowed_updates=["callback_query"])
    scene.call("setWebhook", url="https://bot.example/2")
    scene.people.say(scene.ann, scene.group, "/c")
    info = scene.call("getWebhookInfo")
    assert (info["allowed_updates"], info["pending_update_count"]) == (["callback_query"], 1)
    assert refused(scene.call("getUpdates"), "409 Conflict")
    scene.call("deleteWebhook", drop_pending_updates=True)
    assert scene.call("getUpdates") == []


def test_menus_and_descriptions_are_checked(scene):
    new = [{"command": "new", "description": "x"}]
    assert refused(scene.call("setMyCommands", commands=[new[0] | {"command": "New"}]), "BOT_COMMAND_INVALID")
    assert refused(scene.call("setMyCommands", commands=new, language_code="zh-hant"), "language code")
    assert refused(scene.call("setMyShortDescription", short_description="x" * 121), "too long")
    assert refused(scene.call("setMyDescription", description="x" * 513), "too long")
    scene.call("setMyCommands", commands=new, language_code="zh", scope={"type": "all_group_chats"})
    mei, menu = scene.people.user("美", "zh-hant"), scene.api.world.command_menu
    assert menu(mei, scene.group) == new
    assert menu(scene.ann, scene.group) == menu(mei, scene.people.private_chat(mei)) == []


def test_an_injected_failure_hits_only_the_next_matching_call(scene):
    scene.api.fail_next("sendMessage", retry_after=7, when=lambda params: params["text"] == "b")
    scene.api.fail_next("sendMessage", takes_effect=True, when=lambda params: params["text"] == "c")
    for text in "abbc":
        scene.send(text)
    assert [call.status for call in scene.api.calls] == [200, 429, 200, 502]
    assert scene.texts(scene.ann) == ["a", "b", "c"]
