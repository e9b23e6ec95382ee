"""The events and the context that Lambda hands to the entry points."""

import base64
import hashlib
import json
import time
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from handlers.limits import FUNCTION_TIMEOUT

REGION = "us-east-1"
ACCOUNT = "123456789012"

Event = dict[str, Any]

_URL_ID = "notalonelocal0000000000000000000"
_TELEGRAM_ADDRESS = "149.154.167.220"


def function_url_event(
    update: Mapping[str, Any] | str | bytes, secret: str | None, *, base64_body: bool = False
) -> Event:
    """Telegram's request for `update`. Text or bytes become the body as they are."""
    body = json.dumps(update) if isinstance(update, Mapping) else update
    raw = body.encode() if isinstance(body, str) else body
    encoded = base64_body or isinstance(body, bytes)
    now = time.time()
    host = f"{_URL_ID}.lambda-url.{REGION}.on.aws"
    headers = {
        "accept-encoding": "gzip, deflate",
        "content-length": str(len(raw)),
        "content-type": "application/json",
        "host": host,
        "x-amzn-trace-id": f"Root=1-{int(now):08x}-{uuid.uuid4().hex[:24]}",
        "x-forwarded-for": _TELEGRAM_ADDRESS,
        "x-forwarded-port": "443",
        "x-forwarded-proto": "https",
    }
    if secret is not None:
        headers["x-telegram-bot-api-secret-token"] = secret
    return {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": "/",
        "rawQueryString": "",
        "headers": headers,
        "requestContext": {
            "accountId": "anonymous",
            "apiId": _URL_ID,
            "domainName": host,
            "domainPrefix": _URL_ID,
            "http": {
                "method": "POST",
                "path": "/",
                "protocol": "HTTP/1.1",
                "sourceIp": _TELEGRAM_ADDRESS,
                "userAgent": None,
            },
            "requestId": str(uuid.uuid4()),
            "routeKey": "$default",
            "stage": "$default",
            "time": time.strftime("%d/%b/%Y:%H:%M:%S +0000", time.gmtime(now)),
            "timeEpoch": int(now * 1000),
        },
        "body": base64.b64encode(raw).decode() if encoded else body,
        "isBase64Encoded": encoded,
    }


def sqs_event(messages: Iterable[str | Mapping[str, Any]], queue_name: str = "not-alone") -> Event:
    """A batch of bodies, or of messages as ReceiveMessage returns them."""
    received = ({"Body": message} if isinstance(message, str) else message for message in messages)
    return {"Records": [_sqs_record(message, queue_name) for message in received]}


def _sqs_record(message: Mapping[str, Any], queue_name: str) -> Event:
    now = str(int(time.time() * 1000))
    return {
        "messageId": message.get("MessageId") or str(uuid.uuid4()),
        "receiptHandle": message.get("ReceiptHandle") or uuid.uuid4().hex,
        "body": message["Body"],
        "attributes": {
            "ApproximateReceiveCount": "1",
            "SentTimestamp": now,
            "SenderId": ACCOUNT,
            "ApproximateFirstReceiveTimestamp": now,
            **message.get("Attributes", {}),
        },
        "messageAttributes": {},
        "md5OfBody": hashlib.md5(message["Body"].encode(), usedforsecurity=False).hexdigest(),
        "eventSource": "aws:sqs",
        "eventSourceARN": f"arn:aws:sqs:{REGION}:{ACCOUNT}:{queue_name}",
        "awsRegion": REGION,
    }


@dataclass
class LambdaContext:
    """What the bot reads of one invocation's context. Its time starts to run when it is made."""

    timeout: float = FUNCTION_TIMEOUT
    invoked_function_arn: str = f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:not-alone"
    _started: float = field(default_factory=time.monotonic, init=False)

    def get_remaining_time_in_millis(self) -> int:
        return max(0, int((self._started + self.timeout - time.monotonic()) * 1000))
