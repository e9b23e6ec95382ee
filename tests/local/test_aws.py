"""The local AWS is atomic, delivers batches as Lambda does, and is the only place that calls can go."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import boto3
import pytest
from aws_lambda_powertools.utilities.data_classes import SQSEvent
from moto.dynamodb.models.table import Table

from local.aws import LocalAws


@pytest.fixture
def aws():
    with LocalAws() as aws:
        yield aws


def test_of_racing_conditional_writes_exactly_one_wins(aws, monkeypatch):
    dynamodb, read = aws.client("dynamodb"), Table.get_item

    def slow_read(*args, **kwargs):
        """Widen the gap between moto's check and its write, so that a missing lock is sure to show."""
        item = read(*args, **kwargs)
        time.sleep(0.05)
        return item

    def claim(_):
        item = {"pk": {"S": "game"}, "sk": {"S": "x"}}
        try:
            dynamodb.put_item(
                TableName=aws.table_name, Item=item, ConditionExpression="attribute_not_exists(pk)"
            )
        except dynamodb.exceptions.ConditionalCheckFailedException:
            return False
        return True

    monkeypatch.setattr(Table, "get_item", slow_read)
    with ThreadPoolExecutor(7) as pool:
        assert sum(pool.map(claim, range(7))) == 1


def test_a_users_aws_settings_are_set_aside_and_come_back(monkeypatch, tmp_path):
    with LocalAws() as decoy:
        (tmp_path / "config").write_text(f"[default]\nendpoint_url = {decoy.url}\n")
        monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
        monkeypatch.setenv("AWS_PROFILE", "production")
        monkeypatch.setenv("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "false")
        for name in ("AWS_ENDPOINT_URL_DYNAMODB", "http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, decoy.url)
        before, calls = dict(os.environ), []
        with LocalAws(observer=calls.append) as aws, aws.activated(BOT_TOKEN="1:a"):
            assert os.environ["BOT_TOKEN"] == "1:a"
            table = boto3.client("dynamodb").describe_time_to_live(TableName=os.environ["TABLE_NAME"])
            secrets = boto3.client("secretsmanager")
            arn = secrets.create_secret(Name=aws.table_name, SecretString="hush")["ARN"]
            assert secrets.get_secret_value(SecretId=arn)["SecretString"] == "hush"
        assert dict(os.environ) == before
    assert table["TimeToLiveDescription"]["AttributeName"] == "expires"
    assert [call.operation for call in calls] == ["DescribeTimeToLive", "CreateSecret", "GetSecretValue"]


def test_only_due_messages_are_delivered_and_only_failed_ones_again(aws):
    sqs, batches = aws.client("sqs"), []
    sqs.set_queue_attributes(QueueUrl=aws.queue_url, Attributes={"VisibilityTimeout": "0"})
    for body, delay in (("good", 0), ("bad", 0), ("later", 900)):
        sqs.send_message(QueueUrl=aws.queue_url, MessageBody=body, DelaySeconds=delay)

    def handle(event):
        records = list(SQSEvent(event).records)
        batches.append({record.body for record in records})
        return {"batchItemFailures": [{"itemIdentifier": r.message_id} for r in records if r.body == "bad"]}

    aws.deliver(handle)
    aws.deliver(handle)
    assert batches == [{"good", "bad"}, {"bad"}]
