from tests.local.standin.scene import refused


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
