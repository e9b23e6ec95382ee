"""The entries as deployed: boto3 and httpx over real HTTP, to servers on loopback."""

import os
import socket
import subprocess
import time
from pathlib import Path

import boto3
import pytest

from local.aws import REGION, TABLE, LocalAws
from local.standin import BotApi, BotApiServer

DYNALITE = Path(__file__).parents[3] / ".tools/dynalite/node_modules/.bin/dynalite"
TOKEN = "4242:TEST-token_for_the_standin"
SECRET = "a-test-secret"


@pytest.fixture
def aws():
    with LocalAws() as aws:
        yield aws


@pytest.fixture
def api():
    return BotApi(TOKEN)


@pytest.fixture
def variables(api):
    with BotApiServer(api) as server:
        yield {"BOT_TOKEN": TOKEN, "WEBHOOK_SECRET": SECRET, "TELEGRAM_API_URL": server.url}


@pytest.fixture
def dynalite(aws):
    """The address of a second DynamoDB, with a table of the same name as moto's."""
    if not DYNALITE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "dynalite is not installed: run `make dynalite`"
        )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [DYNALITE, "--host", "127.0.0.1", "--port", str(port), "--createTableMs", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert b"listening" in process.stdout.readline()
            url = f"http://127.0.0.1:{port}"
            client = dynamodb_at(url)
            table = {name: value for name, value in TABLE.items() if name != "TimeToLiveSpecification"}
            client.create_table(TableName=aws.table_name, **table)
            while client.describe_table(TableName=aws.table_name)["Table"]["TableStatus"] != "ACTIVE":
                time.sleep(0.05)
            yield url
        finally:
            process.terminate()


def dynamodb_at(url):
    return boto3.Session("local", "local", region_name=REGION).client("dynamodb", endpoint_url=url)
