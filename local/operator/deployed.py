"""A deployed table and queue, reached with the operator's own AWS credentials."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from handlers.adapters.aws import DynamoStore, SqsQueue, read_item
from handlers.ports import Item, Key, Unavailable
from local.operator import ToolError

_PAGE = 500
_PATIENT = Config(retries={"mode": "standard", "total_max_attempts": 8})


class Deployed(DynamoStore):
    def __init__(self, table: str, queue_url: str | None) -> None:
        super().__init__(boto3.client("dynamodb", config=_PATIENT), table)
        self._queue = SqsQueue(boto3.client("sqs", config=_PATIENT), queue_url) if queue_url else None

    @classmethod
    def of_stack(cls, stack: str) -> Self:
        listed = boto3.client("cloudformation").describe_stack_resources(StackName=stack)
        ids = {each["LogicalResourceId"]: each.get("PhysicalResourceId") for each in listed["StackResources"]}
        if not (ids.get("Table") and ids.get("WakeupQueue")):
            raise ToolError(f"The stack {stack} is not a Not Alone bot: it lacks the table or the queue.")
        return cls(ids["Table"], ids["WakeupQueue"])

    def scan(self, sk: str | None = None) -> Iterator[tuple[Key, Item]]:
        request: dict[str, Any] = {"TableName": self._table, "ConsistentRead": True, "Limit": _PAGE}
        if sk:
            request |= {"FilterExpression": "sk = :sk", "ExpressionAttributeValues": {":sk": {"S": sk}}}
        for page in self._client.get_paginator("scan").paginate(**request):
            for found in page["Items"]:
                yield Key(found["pk"]["S"], found["sk"]["S"]), read_item(found)

    async def wake(self, game: str, delay: int) -> None:
        assert self._queue is not None, "a tool that wakes games says so to `open_database`"
        await self._queue.wake(game, delay)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError, Unavailable) as error:
        raise ToolError(f"AWS: {error}\nCheck the names, AWS_PROFILE and AWS_DEFAULT_REGION.") from None
