"""What the open internet can throw at the webhook."""

import pytest

from handlers import webhook
from local.lambda_events import function_url_event
from tests.handlers.harness import SECRET


@pytest.mark.parametrize("secret", [None, "", "wrong", SECRET + "x", "密碼"])
def test_a_wrong_secret_gets_401_and_touches_nothing(bot, monkeypatch, secret):
    party = bot.party()
    monkeypatch.setattr("handlers.wiring.services", None)
    event = function_url_event(bot.people.say(party.host, party.chat, "/new"), secret)
    assert webhook.handler(event, None)["statusCode"] == 401


@pytest.mark.parametrize(
    "body",
    [
        "",
        "{",
        "[]",
        "null",
        b"\xff\xfe",
        '{"update_id": 1, "x": ' + "[" * 200_000 + "]" * 200_000 + "}",
        '{"update_id": 1, "message": {"message_id": 1, "chat": {"id": 1e99}}}',
        '{"update_id": 1, "message": {"message_id": 1, "chat": {"id": 5}, "text": "\\ud800"}}',
        '{"update_id": 1, "message": {"message_id": 1, "chat": {"id": -5}, "text": "/new"}}',
        '{"update_id": 1, "poll": {}}',
        '{"update_id": 1, "edited_message": {"message_id": 1, "chat": {"id": 5}, "text": "/new"}}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_useless_body_gets_200_and_changes_nothing(bot, body):
    assert webhook.handler(function_url_event(body, SECRET), None)["statusCode"] == 200
    assert (bot.api.calls, bot.snapshot()) == ([], ({}, []))


@pytest.mark.parametrize("base64_body", [False, True])
def test_a_body_over_a_megabyte_is_not_read(bot, base64_body):
    party = bot.party()
    update = bot.people.say(party.host, party.chat, "/new")
    for padding, games in ((1_100_000, 0), (900_000, 1)):
        event = function_url_event(update | {"padding": "x" * padding}, SECRET, base64_body=base64_body)
        assert webhook.handler(event, None)["statusCode"] == 200
        assert len(bot.tables()) == games
