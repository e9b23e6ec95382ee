import base64
import json

import pytest

from local.aws import AwsCall
from local.bench import cost
from local.bench.rig import WAKEUP, WEBHOOK, Invocation


def item(size):
    return json.dumps(
        {"Item": {"body": {"B": base64.b64encode(bytes(size - len("body"))).decode()}}}
    ).encode()


def test_each_call_is_priced_by_its_started_units():
    calls = [
        AwsCall("dynamodb", "PutItem", 200, item(1024), b"{}"),
        AwsCall("dynamodb", "PutItem", 400, item(1025), b"{}"),
        AwsCall("dynamodb", "GetItem", 200, b"{}", item(4097)),
        AwsCall("dynamodb", "GetItem", 200, b"{}", b"{}"),
        AwsCall("sqs", "SendMessage", 200, b"{}", b"{}"),
    ]
    game = [
        Invocation(WEBHOOK, 0, seconds=1.5, logged_bytes=200, aws=calls),
        Invocation(WAKEUP, 60, seconds=0.5),
    ]
    millionths = {part: usd * 1e6 for part, usd in cost.dollars(game).items()}
    assert millionths == pytest.approx(
        {"lambda": 46.47, "dynamodb": 3 * 0.625 + 3 * 0.125, "sqs": 1.2, "secret": 20, "logs": 0.5}, rel=1e-3
    )
