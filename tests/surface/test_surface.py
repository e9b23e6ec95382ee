"""What the first release offered to programs is still there. Additions are welcome; nothing here may change.

Stored items and the file that `poll` wrote have samples of their own, beside the tests of their readers.
"""

from pathlib import Path

import pytest

from handlers import config, wakeup
from handlers.screens import taps
from local.lambda_events import LambdaContext, sqs_event
from tests.handlers.conftest import bot, log  # noqa: F401
from tests.surface.facts import facts

COMMANDS = "new join begin board leave kick end settings start help rules stats nextgame forget"
BUTTONS = [
    "l:abcdefghijkl:3:10",
    "a:abcdefghijkl:2:q1:ready",
    "h:abcdefghijkl",
    "i:abcdefghijkl",
    "u:abcdefghijkl:4",
    *(f"p:abcdefghijkl:{to}" for to in ("private", "group")),
    *(f"o:abcdefghijkl:{verb}" for verb in ("join", "leave", "volunteer", "random")),
    *(f"o:abcdefghijkl:{verb}" for verb in ("computer", "add", "remove", "begin")),
    "s:abcdefghijkl:clock:60",
    "k:abcdefghijkl:123456789",
    *(f"e:abcdefghijkl:{sure}" for sure in ("yes", "no")),
    "n:abcdefghijkl",
    "r:abcdefghijkl:2",
    "m:en:voyage:places",
    "m:zh:rulebook:places",
    *(f"g:{kind}" for kind in ("hunted", "creature", "lobby")),
]


def test_every_fact_about_the_first_release_still_holds():
    pinned = Path(__file__).with_name("first_release.txt").read_text().splitlines()
    assert sorted(set(pinned) - facts()) == []


def test_buttons_and_links_that_are_already_in_chats_are_understood():
    for data in BUTTONS:
        tap = taps.decode(data)
        assert tap is not None, data
        assert taps.encode(tap).startswith(data)
        assert taps.from_payload(data.replace(":", "-")) == tap


@pytest.mark.parametrize("command", COMMANDS.split())
def test_a_chat_command_gets_a_reply_that_an_unknown_one_does_not(bot, command):  # noqa: F811
    party = bot.party(size=1)
    replies = []
    for text in ("/unheardof", f"/{command}"):
        party.say(party.host, text)
        replies.append({message.text for message in party.sees() if message.from_bot})
    assert replies[1] - replies[0]


def test_a_wake_up_that_is_already_in_the_queue_applies_its_games_deadline(bot):  # noqa: F811
    party = bot.party().begin(clock=60)
    before = party.table
    bot.time += 600
    wakeup.handler(sqs_event([f'{{"game":"{before.id}"}}']), LambdaContext())
    assert party.table != before


def test_the_variables_keep_their_names(monkeypatch):
    variables = {"TABLE_NAME": "t", "QUEUE_URL": "q", "TELEGRAM_API_URL": "u", "ALLOWED_CHATS": "-1,2"}
    for name, value in (variables | {"BOT_TOKEN": "1:a", "WEBHOOK_SECRET": "s"}).items():
        monkeypatch.setenv(name, value)
    read = config.read_config()
    assert (read.table_name, read.queue_url, read.api_url, read.allowed_chats) == ("t", "q", "u", {-1, 2})
    assert (config.bot_token(), config.webhook_secret("1:a")) == ("1:a", "s")
