import hashlib
import json
import logging
import os

import boto3
import pytest
from werkzeug import Request, Response

from handlers import config, register
from local.lambda_events import LambdaContext
from local.loopback import LoopbackServer
from local.standin import BotApi, People
from tests.infra.stack import Stack
from tests.support import TOKEN, URL


class CloudFormation:
    """Sends the resource's requests, takes its answers, and describes the stack when asked."""

    def __init__(self):
        self.status = "UPDATE_IN_PROGRESS"
        self.answers = []
        self.refusals = 0
        self.server = LoopbackServer(Request.application(self.respond))

    def respond(self, request):
        if request.method == "POST":
            stacks = f"<Stacks><member><StackStatus>{self.status}</StackStatus></member></Stacks>"
            body = f"<Response><DescribeStacksResult>{stacks}</DescribeStacksResult></Response>"
            return Response(body, mimetype="text/xml")
        if self.refusals or "content-type" in request.headers or request.query_string != b"Signature=a%2Bb":
            self.refusals -= 1
            return Response(status=403)
        self.answers.append(json.loads(request.data))
        return Response()

    def send(self, kind, old=None, seconds=90, **changed):
        properties = {"BotToken": TOKEN, "WebhookUrl": URL, "MaxConcurrency": "0"}
        event = {
            "RequestType": kind,
            "ResponseURL": f"{self.server.url}/answer?Signature=a%2Bb",
            "StackId": "stack-id",
            "RequestId": f"request-{len(self.answers)}",
            "LogicalResourceId": "Registration",
            "ResourceProperties": properties | changed,
        }
        if kind == "Update":
            event["OldResourceProperties"] = properties | (old or {})
        if self.answers:
            event["PhysicalResourceId"] = self.answers[0]["PhysicalResourceId"]
        before = len(self.answers)
        register.handler(event, LambdaContext(timeout=seconds))
        (answer,) = self.answers[before:]
        assert all(answer[key] == event[key] for key in ("StackId", "RequestId", "LogicalResourceId"))
        assert answer["PhysicalResourceId"] == self.answers[0]["PhysicalResourceId"]
        return answer


@pytest.fixture
def stack(server, monkeypatch):
    stack = CloudFormation()
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_DEFAULT_REGION"):
        monkeypatch.setenv(name, "local")
    monkeypatch.setenv("AWS_ENDPOINT_URL", stack.server.url)
    monkeypatch.setenv("AWS_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", None)
    monkeypatch.setattr(register, "_RETRY_PAUSES", (0, 0, 0))
    with stack.server:
        yield stack


def test_create_sets_the_webhook_and_gives_the_links_that_the_template_outputs(stack, api):
    answer = stack.send("Create")
    assert answer["Status"] == "SUCCESS"
    assert answer["Data"]["AddToGroup"] == "https://t.me/NotAloneBot?startgroup=true"
    wanted = {
        value.partition(".")[2] for value in Stack().outputs.values() if value.startswith("Registration.")
    }
    assert wanted == answer["Data"].keys()
    webhook = api.world.webhook
    assert (webhook.url, webhook.secret_token) == (URL, config.webhook_secret(TOKEN))
    assert webhook.allowed_updates == ["message", "callback_query", "my_chat_member"]


def test_the_templates_own_properties_are_understood(stack, api):
    properties = Stack(BotToken=TOKEN, MaxConcurrency="7")["Registration"]
    assert stack.send("Create", **properties | {"WebhookUrl": URL})["Status"] == "SUCCESS"
    assert api.world.webhook.max_connections == 7


def test_each_person_gets_menus_and_descriptions_in_their_language(stack, api):
    stack.send("Create")
    people = People(api)
    for code, chinese in (("zh-hant", True), ("zh-hans", True), ("en", False), ("fr", False)):
        user = people.user("Ann", code)
        group = api.world.command_menu(user, people.group(members=[user]))
        private = api.world.command_menu(user, people.private_chat(user))
        assert {entry["description"].isascii() for entry in group + private} == {not chinese}
        assert {"new", "join", "begin", "end"} <= {e["command"] for e in group if not e.get("is_ephemeral")}
        assert {"manual", "scores"} <= {e["command"] for e in group if e.get("is_ephemeral")}
        assert private[0]["command"] == "start"
        assert not any(entry.get("is_ephemeral") for entry in private)
    for texts in (api.world.descriptions, api.world.short_descriptions):
        assert "Not Alone" in texts[""]
        assert "寂靜迷航" in texts["zh"]


@pytest.mark.parametrize("pasted", [f"  {TOKEN}\n", f'"{TOKEN}"', f"bot{TOKEN}", f" “Bot {TOKEN}” "])
def test_a_carelessly_pasted_token_works(stack, api, pasted):
    assert stack.send("Create", BotToken=pasted)["Status"] == "SUCCESS"
    assert api.world.webhook.secret_token == config.webhook_secret(TOKEN)


def test_without_the_property_the_token_comes_from_the_environment(stack, api, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", TOKEN)
    assert stack.send("Create", BotToken="")["Status"] == "SUCCESS"


@pytest.mark.parametrize(("token", "calls"), [("4242:Mistyped", 1), ("Mistyped!", 0)])
def test_a_bad_token_fails_at_once_with_a_sentence_and_its_rollback_goes_through(stack, api, token, calls):
    answer = stack.send("Create", BotToken=token)
    assert answer["Status"] == "FAILED"
    assert "bot token" in answer["Reason"]
    assert "BotFather" in answer["Reason"]
    assert "Mistyped" not in answer["Reason"]
    assert len(api.calls) == calls
    assert stack.send("Delete", BotToken=token)["Status"] == "SUCCESS"


def test_a_new_token_gives_a_new_secret_and_keeps_waiting_updates(stack, api):
    stack.send("Create")
    people = People(api, queue=True)
    ann = people.user("Ann")
    people.say(ann, people.private_chat(ann), "/start")
    api.token = "4242:Renewed"
    assert stack.send("Update", BotToken=api.token)["Status"] == "SUCCESS"
    assert (api.world.webhook.url, len(api.world.updates)) == (URL, 1)
    assert api.world.webhook.secret_token == config.webhook_secret("4242:Renewed")


def test_moving_to_another_bot_releases_the_first(stack, server, api, monkeypatch):
    stack.send("Create")
    other = BotApi("5151:Other", username="OtherBot")
    first = api.call
    monkeypatch.setattr(
        api, "call", lambda m, p, token, _: (other.call if token == other.token else first)(m, p, token)
    )
    assert stack.send("Update", BotToken=other.token)["Data"]["PlayAlone"] == "https://t.me/OtherBot"
    assert (api.world.webhook.url, other.world.webhook.url) == ("", URL)


def test_a_mistyped_replacement_for_a_revoked_token_fails_without_wedging_the_rollback(stack, api):
    stack.send("Create")
    api.token = "4242:Renewed"
    assert stack.send("Update", BotToken="4242:Renwed")["Status"] == "FAILED"
    stack.status = "UPDATE_ROLLBACK_IN_PROGRESS"
    assert stack.send("Update", old={"BotToken": "4242:Renwed"})["Status"] == "SUCCESS"


@pytest.mark.parametrize(
    ("current", "left"), [(URL, ""), ("https://other.example/", "https://other.example/")]
)
def test_delete_removes_only_its_own_webhook(stack, api, current, left):
    stack.send("Create")
    api.world.webhook.url = current
    assert stack.send("Delete")["Status"] == "SUCCESS"
    assert api.world.webhook.url == left


def test_delete_goes_through_when_telegram_is_down(stack, api):
    api.fail_next(times=99)
    assert stack.send("Delete")["Status"] == "SUCCESS"


def test_passing_faults_are_retried(stack, api):
    api.fail_next("getMe")
    api.fail_next("setWebhook", 400, "Bad Request: bad webhook: Failed to resolve host")
    stack.refusals = 1
    assert stack.send("Create")["Status"] == "SUCCESS"
    assert api.world.webhook.url == URL


def test_a_failed_set_up_leaves_another_stacks_webhook_and_menus_alone(stack, api):
    api.world.webhook.url = "https://other.example/"
    api.fail_next("setWebhook", times=99)
    answer = stack.send("Create")
    assert (answer["Status"], api.world.webhook.url) == ("FAILED", "https://other.example/")
    assert "could not be reached" in answer["Reason"]
    assert api.world.commands == {}


@pytest.mark.parametrize("failure", [{"retry_after": 80_000}, {"status": 400}, {"status": 502}])
def test_menus_that_cannot_be_set_do_not_fail_the_deploy(stack, api, failure):
    api.fail_next("setMyCommands", times=99, **failure)
    assert stack.send("Create")["Status"] == "SUCCESS"
    assert api.world.webhook.url == URL
    if "retry_after" in failure:
        tried = [json.dumps(call.params) for call in api.calls if call.method == "setMyCommands"]
        assert len(tried) == len(set(tried))


def test_the_menus_are_tried_again_once_telegrams_wait_is_over(stack, api, monkeypatch):
    waits, sleep = [], register.asyncio.sleep
    monkeypatch.setattr(register.asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    api.fail_next("setMyDescription", retry_after=7, when=lambda params: "language_code" not in params)
    stack.send("Create")
    assert max(waits) == 7
    assert "Not Alone" in api.world.descriptions[""]


def test_the_template_registers_again_whenever_what_is_registered_changes(stack, api):
    stack.send("Create")
    world = api.world
    told = [sorted(each.items()) for each in (world.commands, world.descriptions, world.short_descriptions)]
    digest = hashlib.sha256(json.dumps([told, world.webhook.allowed_updates], sort_keys=True).encode())
    revision = f"r{digest.hexdigest()[:8]}"
    assert Stack()["Registration"]["Revision"] == revision, f"Set Revision to {revision} in the template."


def test_telegrams_reason_for_refusing_the_address_is_passed_on(stack):
    assert "https url" in stack.send("Create", WebhookUrl="http://plain.example/")["Reason"].lower()


def test_it_answers_when_time_runs_out_or_the_request_is_malformed(stack, server):
    assert stack.send("Create", WebhookUrl=None)["Status"] == "FAILED"
    server.latency = 1
    assert stack.send("Create", seconds=0.1)["Status"] == "FAILED"


def test_neither_token_nor_secret_reaches_a_log_or_an_answer(stack, api, caplog):
    caplog.set_level(logging.DEBUG)
    stack.send("Create")
    api.token = "4242:Renewed"
    stack.send("Update")
    stack.send("Delete")
    written = repr([vars(record) for record in caplog.records]) + repr(stack.answers)
    assert "registration" in repr([record.msg for record in caplog.records])
    assert TOKEN.partition(":")[2] not in written
    assert config.webhook_secret(TOKEN) not in written
