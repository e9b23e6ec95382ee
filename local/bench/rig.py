"""The stack on this machine: functions in sandboxes, moto, the stand-in, and a record of all that they do."""

import heapq
import json
import mmap
import os
import struct
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from handlers import config
from local.aws import AwsCall, LocalAws
from local.bench.sandbox import FunctionFailed, Sandbox
from local.lambda_events import Event, function_url_event, sqs_event
from local.standin import BotApi, BotApiServer, Call, Json, People

WEBHOOK, WAKEUP, FLOOR = "handlers.webhook.handler", "handlers.wakeup.handler", "floor.handler"
TOKEN = "4242:Only-the-stand-in-takes-this"


@dataclass
class Invocation:
    handler: str
    began: float
    seconds: float = 0
    logged_bytes: int = 0
    aws: list[AwsCall] = field(default_factory=list)
    telegram: list[Call] = field(default_factory=list)


class Rig:
    """Invocations run one at a time, on a clock that runs as usual but can also `skip_to` a later time."""

    def __init__(
        self,
        built: Path,
        telegram_latency: float = 0,
        aws_latency: float = 0,
        variables: Mapping[str, str] | None = None,
        cpu_share: float = 1,
    ) -> None:
        self._built = built
        self._cpu_share = cpu_share
        self._variables = dict(variables or {})
        self._skipped = 0.0
        self._wakeups: list[tuple[float, str]] = []
        self.api = BotApi(TOKEN, self.now)
        self.people = People(self.api)
        self.aws = LocalAws(aws_latency, self._observe)
        self.telegram = BotApiServer(self.api, telegram_latency)
        self.invocations: list[Invocation] = []

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self.aws)
            stack.enter_context(self.telegram)
            clock = stack.enter_context(tempfile.NamedTemporaryFile())
            clock.truncate(8)
            self._clock = stack.enter_context(mmap.mmap(clock.fileno(), 0))
            self.floor_picture = Path(stack.enter_context(tempfile.NamedTemporaryFile()).name)
            self._sqs = self.aws.client("sqs")
            secrets = self.aws.client("secretsmanager")
            self.secret_arn = secrets.create_secret(Name=self.aws.table_name, SecretString=TOKEN)["ARN"]
            self._variables |= self.aws.env | {
                "BOT_TOKEN_SECRET_ARN": self.secret_arn,
                "TELEGRAM_API_URL": self.telegram.url,
                "POWERTOOLS_METRICS_NAMESPACE": "NotAlone",
                "WEBHOOK_SECRET": os.environ.get("WEBHOOK_SECRET", ""),
                "SKIPPED_TIME_FILE": clock.name,
                "FLOOR_PICTURE_FILE": str(self.floor_picture),
            }
            self.warm = {name: stack.enter_context(self.sandbox(name)) for name in (WEBHOOK, WAKEUP, FLOOR)}
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def sandbox(self, handler: str) -> Sandbox:
        return Sandbox(self._built, handler, self._variables, self.now, self._cpu_share)

    def now(self) -> float:
        return time.time() + self._skipped

    def skip_to(self, moment: float) -> None:
        self._skipped += max(0, moment - self.now())
        struct.pack_into("d", self._clock, 0, self._skipped)

    @property
    def next_wakeup(self) -> float:
        return self._wakeups[0][0] if self._wakeups else float("inf")

    def wake(self) -> None:
        """Skip to the next wake-up and deliver it."""
        due, body = heapq.heappop(self._wakeups)
        self.skip_to(due)
        if self.invoke(self.warm[WAKEUP], sqs_event([body]))["batchItemFailures"]:
            raise FunctionFailed(f"A wake-up failed.\n{self.warm[WAKEUP].log[-3000:]}")

    def send(self, update: Json, sandbox: Sandbox | None = None) -> Invocation:
        sandbox = sandbox or self.warm[WEBHOOK]
        response = self.invoke(sandbox, function_url_event(update, config.webhook_secret(self.api.token)))
        if response["statusCode"] != 200:
            raise FunctionFailed(f"An update got {response['statusCode']}.\n{sandbox.log[-3000:]}")
        return self.invocations[-1]

    def invoke(self, sandbox: Sandbox, event: Event) -> Any:
        calls, logged = len(self.api.calls), len(sandbox.log.encode())
        self.invocations.append(invocation := Invocation(sandbox.handler, self.now()))
        result = sandbox.invoke(event)
        invocation.seconds = self.now() - invocation.began
        invocation.telegram = self.api.calls[calls:]
        invocation.logged_bytes = len(sandbox.log.encode()) - logged
        if any(call.service == "sqs" for call in invocation.aws):
            # Wake-ups are delivered from `_wakeups`, and each that moto kept would slow its next send.
            self._sqs.delete_queue(QueueUrl=self.aws.queue_url)
            self._sqs.create_queue(QueueName=self.aws.queue_url.rpartition("/")[2])
        return result

    def _observe(self, call: AwsCall) -> None:
        invocation = self.invocations[-1]
        invocation.aws.append(call)
        if call.operation == "SendMessage" and invocation.handler != FLOOR:
            sent = json.loads(call.request)
            heapq.heappush(self._wakeups, (self.now() + sent.get("DelaySeconds", 0), sent["MessageBody"]))
