from local.playground.webhook_sender import WebhookSender
from tests.local.standin.scene import Scene


def deliveries(scene, respond, seconds):
    """When, counted from now, each text or tap reached a webhook that answers with `respond(text)`."""
    start, seen = scene.now, []

    def webhook(update):
        text = update["message"]["text"] if "message" in update else "tap"
        seen.append((scene.now - start, text))
        return respond(text)

    sender = WebhookSender(scene.api, webhook)
    for _ in range(seconds):
        while sender.deliver_next():
            pass
        scene.now += 1
    return seen


def test_a_failed_message_comes_again_and_holds_up_only_its_own_chat():
    scene, answers = Scene(), [True, False, False, False]
    scene.people.say(scene.ann, scene.group, "/first")
    scene.people.say(scene.bob, scene.group, "/second")
    scene.tap(scene.ann)
    seen = deliveries(scene, lambda text: text != "/first" or answers.pop(), 9)
    assert seen == [(0, "/first"), (0, "/first"), (0, "tap"), (2, "/first"), (6, "/first"), (6, "/second")]


def test_a_tap_that_always_crashes_expires():
    scene = Scene()
    scene.tap(scene.ann)
    assert [at for at, _ in deliveries(scene, lambda _: 1 / 0, 300)] == [0, 0, 2, 6, 14, 30, 62, 126]


def test_a_tap_expires_while_the_bot_is_down_but_a_message_waits():
    scene = Scene()
    scene.tap(scene.ann)
    scene.people.say(scene.ann, scene.group, "/first")
    scene.now += 151
    assert deliveries(scene, lambda _: True, 1) == [(0, "/first")]
