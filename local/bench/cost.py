"""What some invocations would cost, at list prices in us-east-1 and with no free tier."""

import base64
import json
import math
from collections.abc import Mapping, Sequence

from handlers.config import TOKEN_MAX_AGE
from local.aws import AwsCall
from local.bench.rig import WAKEUP, Invocation

MEMORY_MB = 1769
"""The template's default, at which Lambda gives a function one whole core."""

_GB_SECOND, _INVOCATION = 0.0000133334, 0.20e-6
_KB_WRITTEN, _4KB_READ = 0.625e-6, 0.125e-6
_QUEUE_REQUEST, _SECRET_FETCH, _LOGGED_BYTE = 0.40e-6, 0.05e-4, 0.50e-9
_OWN_LOG_BYTES = 400
"""Lambda's START, END and REPORT lines, and CloudWatch's overhead on each line."""


def dollars(invocations: Sequence[Invocation], memory_mb: int = MEMORY_MB) -> dict[str, float]:
    calls = [call for invocation in invocations for call in invocation.aws]
    seconds = sum(invocation.seconds for invocation in invocations)
    logged = sum(invocation.logged_bytes + _OWN_LOG_BYTES for invocation in invocations)
    # Lambda receives each wake-up, and then deletes it.
    queued = sum(call.service == "sqs" for call in calls) + 2 * sum(i.handler == WAKEUP for i in invocations)
    # The token's cache runs on a clock that the bench does not skip, so charge both functions every refresh.
    fetches = 2 * math.ceil((invocations[-1].began - invocations[0].began + 1) / TOKEN_MAX_AGE)
    return {
        "lambda": seconds * memory_mb / 1024 * _GB_SECOND + len(invocations) * _INVOCATION,
        "dynamodb": sum(_dynamodb(call) for call in calls if call.service == "dynamodb"),
        "sqs": queued * _QUEUE_REQUEST,
        "secret": fetches * _SECRET_FETCH,
        "logs": logged * _LOGGED_BYTE,
    }


def _dynamodb(call: AwsCall) -> float:
    if call.operation == "PutItem":
        return _units(json.loads(call.request)["Item"], 1024) * _KB_WRITTEN
    if call.operation == "GetItem":
        return _units(json.loads(call.response).get("Item", {}), 4096) * _4KB_READ
    raise NotImplementedError(f"The bench has no price for {call.operation}.")


def _units(item: Mapping[str, Mapping[str, str]], size: int) -> int:
    stored = sum(
        len(name) + len(base64.b64decode(value) if kind == "B" else value.encode())
        for name, typed in item.items()
        for kind, value in typed.items()
    )
    return max(1, math.ceil(stored / size))
