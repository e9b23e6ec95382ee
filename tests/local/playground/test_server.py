"""The playground's server, without a browser."""

import json

import httpx
import pytest

from local.playground.server import page_server
from local.playground.session import Session
from local.standin import BotApi
from tests.local.standin.scene import picture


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


def test_a_reply_stays_in_its_chat(client, session):
    act(client, "say", player=0, chat="private", text="secret")
    key = session.people.sees(session.players[0])[-1].key
    assert act(client, "say", player=0, chat="group", text="x", reply_to=key).status_code == 409
    assert act(client, "say", player=0, chat="private", text="x", reply_to=key).status_code == 200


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
        ({"act": "say", "player": 0, "chat": "group", "text": "x", "reply_to": 999}, 409),
        ({"act": "skip", "seconds": -1}, 400),
        ({"act": "skip", "seconds": 10**9}, 400),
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
