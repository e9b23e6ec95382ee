"""The playground's server and its delivery of updates, without a browser."""

import json

import httpx
import pytest

from local.playground.server import page_server
from local.playground.session import Session
from local.playground.webhook_sender import WebhookSender
from local.standin import BotApi
from tests.local.standin.standin_scene import Scene, picture


@pytest.fixture
def session():
    return Session(BotApi("123:abc"))


@pytest.fixture
def client(session):
    with (
        page_server(session) as server,
        httpx.Client(base_url=server.url, trust_env=False, verify=False) as client,
    ):
        act(client, "open", language="zh-hant")
        yield client


def act(client, name, **fields):
    return client.post("/api/act", json={"act": name, **fields})


def screen(client, player):
    return client.get("/api/screen", params={"player": player})


def test_the_first_page_adds_the_bot_once_in_its_language(client, session):
    act(client, "open", language="en")
    added, _service = session.api.world.updates
    assert added["my_chat_member"]["from"]["language_code"] == "zh-hant"


def test_there_is_room_for_seven(client):
    assert [act(client, "invite", language="en").status_code for _ in range(6)] == [200] * 5 + [409]
    assert len({player["name"] for player in screen(client, 6).json()["players"]}) == 7


def test_a_player_gets_nothing_of_anothers_secrets(client, session):
    ann = session.players[0]
    act(client, "say", player=0, chat="private", text="/start")
    session.api.call("sendPhoto", {"chat_id": ann.id, "photo": picture(), "caption": "secret picture"})
    key = session.people.sees(ann)[-1].key
    tap = act(client, "press", player=0, message=key, data="x").json()["tap"]
    session.api.call("answerCallbackQuery", {"callback_query_id": tap, "text": "secret notice"})
    session.people.promote_bot(ann, session.group)
    only_ann = {"chat_id": session.group.id, "ephemeral_message_parameters": {"receiver_user_id": ann.id}}
    session.api.call("sendMessage", only_ann | {"text": "secret panel"})

    assert [screen(client, player).text.count("secret") for player in (0, 1)] == [3, 0]
    photos = [client.get("/api/photo", params={"player": player, "message": key}) for player in (0, 1)]
    assert (photos[0].content, photos[1].status_code) == (picture(), 409)
    assert act(client, "press", player=1, message=key, data="x").status_code == 409


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_other_sites_cannot_act(client, session, headers, status):
    invite = {"act": "invite", "language": "en"}
    assert client.post("/api/act", json=invite, headers=headers).status_code == status
    assert len(session.players) == 2


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b'{"act": "say", "player": 0, "chat": "group", "text": "\xff"}', 400),
        ({"act": "say", "player": 0, "chat": "group", "text": " "}, 400),
        ({"act": "profile", "player": 0, "name": "x" * 65, "language": "en"}, 400),
        ({"act": "toggle", "switch": "__class__", "on": True}, 400),
        ({"act": "restart", "player": -1}, 409),
        ({"act": "follow", "player": 0, "url": "https://t.me/OtherBot?start=a"}, 409),
    ],
)
def test_bad_requests_are_refused_and_change_nothing(client, body, status):
    before = screen(client, 0).json()
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post("/api/act", content=content, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    after = screen(client, 0).json()
    assert all(after[part] == before[part] for part in ("players", "chats", "switches"))


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/app.js").headers["Content-Type"].startswith("text/javascript")
    assert client.get("/..%2Fserver.py").status_code == 404


def test_a_taken_port_gives_way_to_a_free_one(client, session):
    with page_server(session, client.base_url.port) as second:
        assert httpx.URL(second.url).port != client.base_url.port
        assert httpx.get(second.url, trust_env=False).status_code == 200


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
