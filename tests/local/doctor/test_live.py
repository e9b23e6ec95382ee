"""`doctor --live` against the stand-in, with each of its switches both ways."""

import re
import time

import pytest

from handlers import config
from local.doctor import session
from local.doctor.command import doctor
from local.standin import People
from tests.support import TOKEN, URL, run_command

WAYS_OUT = ("It is not there", "It has gone")


class Operator:
    """Does as they are told whenever the check waits for them. Waiting takes no real time."""

    def __init__(self, api, monkeypatch):
        self.api, self.people = api, People(api, queue=True)
        self.user = self.people.user("Annabel")
        self.chat = self.people.group("Our secret den", members=[self.user])
        self.done, self.now, self.idle, self.restart_loses = set(), time.time(), False, False
        api.world.clock = lambda: self.now
        api.quirks.rate_limit = True
        call = api.call

        def act_and_call(method, params, *rest):
            if method == "getUpdates" and "timeout" in params:
                self.act()
                params = {**params, "timeout": 0}
            return call(method, params, *rest)

        monkeypatch.setattr(api, "call", act_and_call)
        monkeypatch.setattr(session.secrets, "randbelow", lambda _: 234)
        for module in ("doctor.session", "doctor.live", "standin.transports"):
            monkeypatch.setattr(f"local.{module}.time", self)

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def act(self):
        self.sleep(60 if self.idle else 1)
        if not self.done:
            self.done.add(self.people.say(self.user, self.chat, "/check1234@NotAloneBot")["update_id"])
        if self.restart_loses and "Close Telegram" in self.people.sees(self.user, self.chat)[-1].text:
            self.people.vanish(self.user)
        offered = [(m, b) for m in self.people.sees(self.user, self.chat) for b in m.buttons]
        fresh = [(m, b) for m, b in offered if b.data not in self.done]
        if fresh and not self.idle:
            self.people.tap(self.user, *min(fresh, key=lambda each: each[1].text in WAYS_OUT))
            self.done.update(button.data for _, button in fresh)

    def check(self, *options):
        result = run_command(doctor, "--live", *options, env={"BOT_TOKEN": TOKEN})
        assert not re.search(
            rf"{TOKEN.partition(':')[2]}|Annabel|secret den|NotAloneBot|\d{{8}}", result.stdout
        )
        assert [message.text for message in self.chat.messages.values() if message.from_bot] == []
        return result


@pytest.fixture
def operator(api, monkeypatch):
    return Operator(api, monkeypatch)


SWITCHES = [
    ("ephemeral_ignored", True, "FIX Ephemeral messages: they come out public"),
    ("ephemeral_invisible", True, "FIX Ephemeral messages: accepted, but not shown"),
    ("ephemeral_error", "BOT_NOT_ADMIN", "FIX Ephemeral messages: refused (Bad Request: BOT_NOT_ADMIN)"),
    ("ephemeral_edits_expire", True, "FIX An ephemeral edit after 15 s: the edit was refused"),
    ("ephemeral_shares_rate", True, "FIX The rate of ephemeral edits: limited"),
    ("ephemeral_edit_limit", False, "ok  A long ephemeral edit: accepted"),
    ("ephemeral_edit_uploads", False, "ok  An ephemeral photo edit: refused"),
    ("ephemeral_ids_reused", True, "ok  Ephemeral ids: used again"),
    ("answer_spends_tap", True, "ok  Sending after the tap's answer: refused"),
    ("vanished_error", None, "ok  Editing a deleted ephemeral message: accepted"),
    (
        "missing_message_error",
        "MESSAGE_ID_INVALID",
        "deleted message: refused (Bad Request: MESSAGE_ID_INVALID)",
    ),
]


def test_a_telegram_that_behaves_needs_no_setting_changed(operator, api):
    result = operator.check()
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 14)
    assert [line for _, _, line in SWITCHES if line in result.stdout] == []
    assert "the message stays" in result.stdout
    assert not api.world.updates


@pytest.mark.parametrize(("switch", "value", "line"), SWITCHES, ids=[each[0] for each in SWITCHES])
def test_each_switch_is_found(operator, api, switch, value, line):
    setattr(api.quirks, switch, value)
    result = operator.check()
    assert line in result.stdout
    assert result.exit_code == line.startswith("FIX") == ("Hands: in private" in result.stdout)


def test_a_message_that_a_restart_loses_is_reported(operator):
    operator.restart_loses = True
    assert "the message is lost" in operator.check().stdout


@pytest.mark.parametrize("method", ["sendPhoto", "editMessageMedia", "editMessageCaption"])
def test_photos_that_fail_lead_to_the_text_board(operator, api, method):
    api.fail_next(method, 400, "Bad Request: no")
    result = operator.check()
    assert (result.exit_code, "Board: text" in result.stdout) == (1, True)


def test_a_webhook_is_left_alone_unless_told(operator, api):
    api.world.webhook.url = URL
    result = operator.check()
    assert (result.exit_code, "--take-over" in result.stderr) == (1, True)
    assert [call.method for call in api.calls] == ["getWebhookInfo"]


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_webhook_is_put_back_as_it_was_and_no_players_update_is_lost(operator, api, abandoned):
    kinds = ["message", "callback_query"]
    api.call("setWebhook", {"url": URL, "max_connections": 7, "allowed_updates": kinds})
    bo = operator.people.user("Bo")
    waiting = operator.people.say(bo, operator.people.private_chat(bo), "/start")
    operator.idle = abandoned
    assert operator.check("--take-over").exit_code == abandoned
    hook = api.world.webhook
    assert (hook.url, hook.max_connections, hook.allowed_updates) == (URL, 7, kinds)
    assert hook.secret_token == config.webhook_secret(TOKEN)
    assert waiting in api.world.updates
