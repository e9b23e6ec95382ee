import json
import re

import pytest

from handlers import config, limits, logs
from local.aws import TABLE
from local.bench import cost
from tests.infra.stack import Stack, source

PLAYING = ("WebhookFunction", "WakeupFunction")
PLAY = {
    ("dynamodb:GetItem", "Table.Arn"),
    ("dynamodb:PutItem", "Table.Arn"),
    ("sqs:SendMessage", "WakeupQueue.Arn"),
    ("secretsmanager:GetSecretValue", "TokenSecret.Id"),
}


@pytest.fixture(scope="module")
def stack():
    return Stack()


def accepts(parameter, value):
    return bool(re.fullmatch(source()["Parameters"][parameter]["AllowedPattern"], value))


def test_every_function_is_python_313_on_arm64_with_logs_that_expire(stack):
    functions = stack.of_type("AWS::Lambda::Function").values()
    assert {f["Handler"] for f in functions} == {
        "handlers.webhook.handler",
        "handlers.wakeup.handler",
        "handlers.register.handler",
    }
    for function in functions:
        assert (function["Runtime"], function["Architectures"]) == ("python3.13", ["arm64"])
        assert stack[function["LoggingConfig"]["LogGroup"]]["RetentionInDays"] == 14


def test_the_token_is_the_only_thing_that_must_be_typed_and_no_function_has_it_in_its_settings():
    parameters = source()["Parameters"]
    assert [name for name, spec in parameters.items() if "Default" not in spec] == ["BotToken"]
    assert parameters["BotToken"]["NoEcho"] is True
    filled = Stack(BotToken="1:hidden")
    holders = {name for name, resource in filled.resources.items() if "1:hidden" in json.dumps(resource)}
    assert holders == {"TokenSecret", "Registration"}
    assert "1:hidden" not in json.dumps(filled.outputs)


@pytest.mark.parametrize("pasted", ["123:Ab-c_d", "  123:Abc\n", '"123:Abc"', "bot123:Abc", "“123 : Abc”"])
def test_the_template_lets_through_every_token_that_the_code_can_clean(pasted):
    assert config.clean_token(pasted).startswith("123:Ab")
    assert accepts("BotToken", pasted)


@pytest.mark.parametrize(
    ("parameter", "good", "bad"),
    [
        ("BotToken", [], ["", "@my_bot", "AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw", "123:"]),
        ("AllowedChats", ["", "42", "-100123, 42,", "1 2"], ["@friends", "1-2", "-"]),
        ("AlarmEmail", ["", "me@example.com"], ["me", "a@b c@d"]),
        ("MaxConcurrency", ["0", "2", "999"], ["1", "-3", "", "1000"]),
        ("GamesPerDay", ["0", "1000"], ["-1", "", "1.5", "1,000"]),
    ],
)
def test_a_mistyped_parameter_is_refused_before_anything_is_created(parameter, good, bad):
    assert [value for value in good + bad if accepts(parameter, value)] == good


@pytest.mark.parametrize("function", PLAYING)
def test_a_playing_function_has_the_settings_and_the_time_that_the_code_expects(function, monkeypatch):
    stack = Stack(AllowedChats="-100123, 42,")
    variables = stack[function]["Environment"]["Variables"]
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    read = config.read_config()
    assert (read.table_name, read.queue_url, read.allowed_chats) == ("Table", "WakeupQueue", {-100123, 42})
    assert variables["BOT_TOKEN_SECRET_ARN"] == "TokenSecret"
    assert stack[function]["Timeout"] == limits.FUNCTION_TIMEOUT


def test_each_role_allows_its_own_work_and_nothing_else(stack):
    def logging(group):
        return {("logs:CreateLogStream", f"{group}.Arn"), ("logs:PutLogEvents", f"{group}.Arn")}

    receiving = {
        (f"sqs:{action}", "WakeupQueue.Arn")
        for action in ("ReceiveMessage", "DeleteMessage", "GetQueueAttributes")
    }
    assert stack.grants("WebhookFunction") == PLAY | logging("WebhookLogs")
    assert stack.grants("WakeupFunction") == PLAY | logging("WakeupLogs") | receiving
    assert stack.grants("RegisterFunction") == logging("RegisterLogs") | {
        ("cloudformation:DescribeStacks", "AWS::StackId")
    }


def test_the_table_outlives_the_stack_but_not_a_failed_first_deploy(stack):
    table = stack.resources["Table"]
    assert (table["DeletionPolicy"], table["UpdateReplacePolicy"]) == ("RetainExceptOnCreate", "Retain")
    assert stack["Table"]["PointInTimeRecoverySpecification"] == {"PointInTimeRecoveryEnabled": True}
    assert stack["Table"]["TimeToLiveSpecification"] == {"AttributeName": "expires", "Enabled": True}
    # With a fixed name, the table left by one stack would block the next.
    assert "TableName" not in stack["Table"]


def test_the_local_table_and_the_benchs_price_match_the_stack(stack):
    backups = {"PointInTimeRecoverySpecification": stack["Table"]["PointInTimeRecoverySpecification"]}
    assert stack["Table"] == {**TABLE, **backups}
    assert {stack[function]["MemorySize"] for function in PLAYING} == {cost.MEMORY_MB}


def test_wake_ups_are_prompt_may_chain_and_end_in_the_dead_letter_queue(stack):
    (mapping,) = stack.of_type("AWS::Lambda::EventSourceMapping").values()
    assert (mapping["EventSourceArn"], mapping["FunctionName"]) == ("WakeupQueue.Arn", "WakeupFunction")
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert mapping["BatchSize"] <= 5
    assert "MaximumBatchingWindowInSeconds" not in mapping
    assert stack["WakeupFunction"]["RecursiveLoop"] == "Allow"
    assert stack["WakeupQueue"]["VisibilityTimeout"] > limits.LEASE
    assert stack["WakeupQueue"]["RedrivePolicy"]["deadLetterTargetArn"] == "DeadLetterQueue.Arn"


def test_only_the_webhook_is_public_and_it_is_open_before_telegram_hears_of_it(stack):
    permissions = stack.of_type("AWS::Lambda::Permission")
    assert {p["FunctionName"] for p in permissions.values()} == {"WebhookFunction"}
    assert permissions.keys() <= set(stack.resources["Registration"]["DependsOn"]) <= stack.resources.keys()
    assert stack["Registration"]["WebhookUrl"] == "WebhookFunctionUrl.FunctionUrl"


def test_the_same_code_under_a_new_key_creates_nothing_that_could_fail(stack):
    """Lambda refuses to publish a version of unchanged code, and the stack would then roll back."""
    again = Stack(code="s3://bucket/another-prefix/code")
    assert again.resources.keys() == stack.resources.keys()
    assert not again.of_type("AWS::Lambda::Version")


def test_an_account_limited_to_512_mb_can_deploy_every_function():
    functions = Stack(MemorySize=512).of_type("AWS::Lambda::Function").values()
    assert {function["MemorySize"] for function in functions} == {512}
    assert source()["Parameters"]["MemorySize"]["MinValue"] <= 512


def test_registration_runs_again_for_a_new_token_and_cannot_hang(stack):
    assert Stack()["Registration"] == stack["Registration"]
    assert Stack(BotToken="2:new")["Registration"] != stack["Registration"]
    assert stack["RegisterFunction"]["Timeout"] < stack["Registration"]["ServiceTimeout"] <= 300


def test_the_cap_is_optional_and_covers_both_functions(stack):
    assert "ReservedConcurrentExecutions" not in stack["WebhookFunction"]
    assert "ScalingConfig" not in stack["WakeupFunctionQueue"]
    capped = Stack(MaxConcurrency="5")
    assert capped["WebhookFunction"]["ReservedConcurrentExecutions"] == "5"
    assert capped["WakeupFunctionQueue"]["ScalingConfig"] == {"MaximumConcurrency": "5"}


def test_alarms_watch_errors_and_dead_letters_and_mail_only_when_there_is_an_address(stack):
    alarms = stack.of_type("AWS::CloudWatch::Alarm").values()
    assert {(alarm["MetricName"], alarm["Dimensions"][0]["Value"]) for alarm in alarms} == {
        ("Errors", "WebhookFunction"),
        ("Errors", "WakeupFunction"),
        ("Faults", "not-alone"),
        ("GamesRefused", "not-alone"),
        ("ApproximateNumberOfMessagesVisible", "DeadLetterQueue.QueueName"),
    }
    assert not any("AlarmActions" in alarm for alarm in alarms)
    assert not stack.of_type("AWS::SNS::Topic")

    mailed = Stack(AlarmEmail="me@example.com")
    assert all(a["AlarmActions"] == ["AlarmTopic"] for a in mailed.of_type("AWS::CloudWatch::Alarm").values())
    assert mailed["AlarmSubscription"]["Endpoint"] == "me@example.com"


def test_the_stack_and_poll_have_the_same_limit_by_default(stack):
    assert stack["WebhookFunction"]["Environment"]["Variables"]["GAMES_PER_DAY"] == str(config.GAMES_PER_DAY)


@pytest.mark.parametrize(("name", "metric"), [("FaultsAlarm", "Faults"), ("DailyLimitAlarm", "GamesRefused")])
def test_an_alarm_watches_the_very_metric_that_the_code_emits(stack, name, metric):
    logs.metrics.clear_metrics()
    logs.count(metric)
    emitted = logs.metrics.serialize_metric_set()
    logs.metrics.clear_metrics()
    (described,) = emitted["_aws"]["CloudWatchMetrics"]
    alarm = stack[name]
    assert (
        stack["WebhookFunction"]["Environment"]["Variables"]["POWERTOOLS_SERVICE_NAME"] == emitted["service"]
    )
    assert alarm["Namespace"] == described["Namespace"]
    assert alarm["MetricName"] == described["Metrics"][0]["Name"]
    assert alarm["Dimensions"] == [
        {"Name": name, "Value": emitted[name]} for name in described["Dimensions"][0]
    ]
