import json

from local.playground.webhook_sender import WebhookSender
from tests.local.standin.scene import Scene


def deliveries(scene, respond, seconds):
    """When, counted from now, each text or tap reached a webhook that answers with `respond(text)`."""
    start, seen = scene.now, []

    def webhook(event):
        assert event["headers"]["x-telegram-bot-api-secret-token"] == "hush"
        update = json.loads(event["body"])
        text = update["message"]["text"] if "message" in update else "tap"
        seen.append((scene.now - start, text))
        return respond(text)

    sender = WebhookSender(scene.api, "hush", webhook)
    for _ in range(seconds):
        while sender.deliver_next():
            pass
        scene.now += 1
    return seen


def test_a_failed_message_comes_again_and_holds_up_only_its_own_chat():
    scene, statuses = Scene(), [503, 503, 500]
    scene.people.say(scene.ann, scene.group, "/first")
    scene.people.say(scene.bob, scene.group, "/second")
    scene.tap(scene.ann)
    seen = deliveries(
        scene, lambda text: {"statusCode": statuses.pop() if text == "/first" and statuses else 200}, 9
    )
    assert seen == [(0, "/first"), (0, "/first"), (0, "tap"), (2, "/first"), (6, "/first"), (6, "/second")]


def test_a_tap_that_always_crashes_expires():
    scene = Scene()
    scene.tap(scene.ann)
    assert [at for at, _ in deliveries(scene, lambda _: 1 / 0, 300)] == [0, 0, 2, 6, 14, 30, 62, 126]


def test_the_call_in_a_webhooks_response_is_made():
    scene = Scene()
    tap = scene.tap(scene.ann)
    body = json.dumps({"method": "answerCallbackQuery", "callback_query_id": tap, "text": "Laid."})
    deliveries(scene, lambda _: {"statusCode": 200, "body": body}, 1)
    assert scene.api.world.taps[tap].answer.text == "Laid."
