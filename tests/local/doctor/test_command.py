import time

import pytest

from handlers import config
from local.doctor.command import doctor
from local.poll.locks import only_poll
from tests.support import TOKEN, URL, run_command


def examine(*arguments, token=TOKEN):
    result = run_command(doctor, *arguments, env={"BOT_TOKEN": token})
    assert TOKEN not in result.output
    assert result.exit_code == ("FIX" in result.output or "not valid" in result.output)
    return result.output


@pytest.fixture
def webhook(api):
    api.world.webhook.url = URL
    return api.world.webhook


def test_a_healthy_bot_passes_all_four_checks_and_nothing_is_changed(api, webhook):
    assert examine().splitlines() == [
        "ok  Token: belongs to @NotAloneBot.",
        f"ok  Webhook: {URL}",
        "ok  Last error: none.",
        "ok  Backlog: 0 waiting.",
    ]
    assert {call.method for call in api.calls} == {"getMe", "getWebhookInfo"}


def test_it_asks_for_the_token_without_showing_it(webhook):
    result = run_command(doctor, input=f' "bot{TOKEN}"\n')
    assert (result.exit_code, TOKEN in result.output) == (0, False)


@pytest.mark.parametrize("token", ["4242:Revoked", "@NotAloneBot"])
def test_a_bad_token_leads_to_botfather(api, token):
    assert "Copy it again from @BotFather" in examine(token=token)


def test_telegram_being_down_is_not_blamed_on_the_token(api):
    api.fail_next()
    assert examine().startswith("FIX Telegram: did not answer")


def test_a_missing_webhook_is_reported_and_can_be_put_back(api):
    assert "FIX Webhook: none is set" in examine()
    assert "FIX Webhook: Telegram refused it" in examine("--register", "stack.example")
    assert "FIX" not in examine("--register", URL)
    assert (api.world.webhook.url, api.world.webhook.secret_token) == (URL, config.webhook_secret(TOKEN))


def test_registering_again_keeps_the_connection_cap_unless_told_another(api):
    api.call("setWebhook", {"url": URL, "max_connections": 7})
    examine("--register", URL)
    assert api.world.webhook.max_connections == 7
    examine("--register", URL, "--max-connections", "12")
    assert api.world.webhook.max_connections == 12


@pytest.mark.parametrize("options", [["--max-connections", "3"], ["--take-over"]])
def test_an_option_that_would_do_nothing_is_refused(api, options):
    result = run_command(doctor, *options, env={"BOT_TOKEN": TOKEN})
    assert (result.exit_code, api.calls) == (2, [])


def test_a_running_poll_is_healthy_and_a_stopped_one_is_not(api, tmp_path):
    api.world.updates.append({"update_id": 1})
    with only_poll(TOKEN, tmp_path / "games"):
        assert "FIX" not in examine()
        assert "Stop it" in run_command(doctor, "--live", env={"BOT_TOKEN": TOKEN}).stderr
    assert "no `poll` is running here" in examine()
    with only_poll("1:another-users-settings", tmp_path / "games"):
        assert "FIX" not in examine("--file", str(tmp_path / "games"))


def test_a_webhook_that_is_not_sent_taps_is_reported(webhook):
    webhook.allowed_updates = ["message", "my_chat_member"]
    assert f"FIX Webhook: {URL} is not sent callback_query" in examine()


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("Wrong response from the webhook: 401 Unauthorized", "another token"),
        ("Wrong response from the webhook: 403 Forbidden", "stack is gone"),
        ("Wrong response from the webhook: 429 Too Many Requests", "MaxConcurrency"),
        ("Wrong response from the webhook: 502 Bad Gateway", "The function failed"),
        ("Wrong response from the webhook: 503 Service Unavailable", "could not reach"),
        ("Read timeout expired", "too slowly"),
    ],
)
def test_each_kind_of_recent_error_has_its_remedy(webhook, error, advice):
    webhook.last_error = (int(time.time()) - 130, error)
    output = examine()
    assert f"FIX Last error: {error} (2 min ago)" in output
    assert advice in output


def test_an_old_error_matters_only_while_updates_are_waiting(api, webhook):
    webhook.last_error = (int(time.time()) - 3600, "Connection timed out")
    assert "FIX" not in examine()
    api.world.updates.extend({"update_id": number} for number in range(12))
    output = examine()
    assert "FIX Last error" in output
    assert "FIX Backlog: 12 waiting" in output
