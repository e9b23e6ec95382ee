"""DynamoDB, SQS and Secrets Manager on loopback, served by moto.

with LocalAws() as aws, aws.activated(BOT_TOKEN=token):
    ...
"""

import contextlib
import io
import json
import os
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import boto3
from botocore.config import Config
from moto.moto_server.werkzeug_app import create_backend_app
from werkzeug import Request, Response

from local.lambda_events import REGION, Event, sqs_event
from local.loopback import LoopbackServer

TABLE: Mapping[str, Any] = {
    "AttributeDefinitions": [
        {"AttributeName": "pk", "AttributeType": "S"},
        {"AttributeName": "sk", "AttributeType": "S"},
    ],
    "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    "BillingMode": "PAY_PER_REQUEST",
    "TimeToLiveSpecification": {"AttributeName": "expires", "Enabled": True},
}
"""The table, as the properties of a CloudFormation resource."""

_SERVICES: Mapping[str, Any] = {
    "DynamoDB_20120810": "dynamodb",
    "AmazonSQS": "sqs",
    "secretsmanager": "secretsmanager",
}
_OWN_KEY = "housekeeping"

BatchHandler = Callable[[Event], Mapping[str, Any] | None]


@dataclass(frozen=True)
class AwsCall:
    service: str
    operation: str
    status: int
    request: bytes
    response: bytes


class LocalAws:
    """A fresh table and queue. `latency` (seconds) and `observer` may be changed while it runs.

    Neither applies to `deliver`, nor to clients from `client`, so they measure only the code under test.
    """

    def __init__(self, latency: float = 0, observer: Callable[[AwsCall], None] | None = None) -> None:
        self.latency = latency
        self.observer = observer
        # moto's state is global to the process, so the names keep two instances apart.
        self.table_name = f"not-alone-{uuid.uuid4().hex[:8]}"
        self._apps: dict[str, Any] = {}
        self._locks = {service: threading.Lock() for service in _SERVICES.values()}

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            self.url = stack.enter_context(LoopbackServer(Request.application(self._respond))).url
            with _environment(_isolated(self._connection())):
                self._session = boto3.Session(_OWN_KEY, "local", region_name=REGION)
                dynamodb, self._sqs = self.client("dynamodb"), self.client("sqs")
            table = dict(TABLE)
            expiry = table.pop("TimeToLiveSpecification")
            dynamodb.create_table(TableName=self.table_name, **table)
            stack.callback(dynamodb.delete_table, TableName=self.table_name)
            dynamodb.update_time_to_live(TableName=self.table_name, TimeToLiveSpecification=expiry)
            self.queue_url: str = self._sqs.create_queue(QueueName=self.table_name)["QueueUrl"]
            stack.callback(self._sqs.delete_queue, QueueUrl=self.queue_url)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def env(self) -> dict[str, str]:
        """The variables to set. `environ` and `activated` also remove those that would compete."""
        return {**self._connection(), "TABLE_NAME": self.table_name, "QUEUE_URL": self.queue_url}

    def environ(self, **extra: str) -> dict[str, str]:
        """The whole environment for a child process that must reach only this server."""
        return _isolated({**self.env, **extra})

    def activated(self, **extra: str) -> contextlib.AbstractContextManager[None]:
        """Give this process that environment for a while."""
        return _environment(self.environ(**extra))

    def client(self, service: Any) -> Any:
        config = Config(proxies={}, retries={"total_max_attempts": 1})
        return self._session.client(service, endpoint_url=self.url, config=config)

    def deliver(self, handle: BatchHandler) -> int:
        """Hand `handle` one batch of the messages that are due, as Lambda does, and count them.

        What it lists in `batchItemFailures`, or everything if it raises, comes again after the
        queue's visibility time-out.
        """
        messages = self._sqs.receive_message(
            QueueUrl=self.queue_url, MaxNumberOfMessages=10, MessageSystemAttributeNames=["All"]
        ).get("Messages", [])
        if not messages:
            return 0
        result = handle(sqs_event(messages, self.table_name)) or {}
        failed = {failure.get("itemIdentifier") for failure in result.get("batchItemFailures") or []}
        # Lambda takes an identifier that is not in the batch as a failure of all of it.
        if failed <= {message["MessageId"] for message in messages}:
            for message in messages:
                if message["MessageId"] not in failed:
                    self._sqs.delete_message(QueueUrl=self.queue_url, ReceiptHandle=message["ReceiptHandle"])
        return len(messages)

    def _connection(self) -> dict[str, str]:
        return {
            "AWS_ACCESS_KEY_ID": "local",
            "AWS_SECRET_ACCESS_KEY": "local",
            "AWS_REGION": REGION,
            "AWS_DEFAULT_REGION": REGION,
            "AWS_ENDPOINT_URL": self.url,
            "AWS_EC2_METADATA_DISABLED": "true",
            # A default profile can name endpoints and roles of its own.
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "NO_PROXY": "127.0.0.1,localhost",
            "no_proxy": "127.0.0.1,localhost",
        }

    def _respond(self, request: Request) -> Response:
        prefix, _, operation = request.headers.get("x-amz-target", "").partition(".")
        service = _SERVICES.get(prefix)
        if service is None:
            return Response('{"message": "Only DynamoDB, SQS and Secrets Manager run here."}', 400)
        measured = f"Credential={_OWN_KEY}/" not in request.headers.get("authorization", "")
        if measured and self.latency:
            time.sleep(self.latency)
        # moto checks a condition and then writes, so without a lock two racing writes can both win.
        # A long poll must not hold it, or the message that it waits for could never be sent.
        long_poll = operation == "ReceiveMessage" and json.loads(request.data).get("WaitTimeSeconds")
        with contextlib.nullcontext() if long_poll else self._locks[service]:
            response = self._ask_moto(service, request)
        if measured and self.observer:
            self.observer(AwsCall(service, operation, response.status_code, request.data, response.data))
        return response

    def _ask_moto(self, service: Any, request: Request) -> Response:
        if service not in self._apps:
            self._apps[service] = create_backend_app(service)
            self._apps[service].debug = False
        # The body has been read, so moto gets a copy.
        environ = request.environ | {"wsgi.input": io.BytesIO(request.data)}
        return Response.from_app(self._apps[service], environ, buffered=True)


def _isolated(variables: Mapping[str, str]) -> dict[str, str]:
    """The user's environment without its AWS settings, and with `variables`."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    return kept | dict(variables)


@contextlib.contextmanager
def _environment(wanted: Mapping[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    _become(wanted)
    try:
        yield
    finally:
        _become(before)


def _become(wanted: Mapping[str, str]) -> None:
    for name in os.environ.keys() - wanted.keys():
        del os.environ[name]
    os.environ.update(wanted)
    # The default session remembers the credentials and the profile that it found first.
    boto3.DEFAULT_SESSION = None
