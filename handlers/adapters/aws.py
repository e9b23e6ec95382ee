"""The DynamoDB and SQS adapters.

boto3 blocks, so each call runs in a thread. Calls to Telegram and other reads go on meanwhile.
"""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from handlers.ports import Conflict, Item, Key, Unavailable, WakeUp

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_dynamodb.type_defs import AttributeValueTypeDef, PutItemInputTypeDef
    from mypy_boto3_sqs import SQSClient

CLIENT_CONFIG = Config(
    connect_timeout=2,
    read_timeout=3,
    retries={"mode": "standard", "total_max_attempts": 2},
    tcp_keepalive=True,
    parameter_validation=False,
)


class DynamoStore:
    def __init__(self, client: DynamoDBClient, table: str) -> None:
        self._client = client
        self._table = table

    async def get(self, key: Key) -> Item | None:
        with _sorted_errors():
            address = {"pk": {"S": key.pk}, "sk": {"S": key.sk}}
            reply = await asyncio.to_thread(
                self._client.get_item, TableName=self._table, Key=address, ConsistentRead=True
            )
        found = reply.get("Item")
        return None if found is None else read_item(found)

    async def put(self, key: Key, item: Item) -> None:
        await self.put_over(key, item, item.version - 1)

    async def put_over(self, key: Key, item: Item, version: int) -> None:
        """Write the item if the stored one has this version (0 for none), or else raise `Conflict`."""
        request: PutItemInputTypeDef = {
            "TableName": self._table,
            "Item": {
                "pk": {"S": key.pk},
                "sk": {"S": key.sk},
                "version": {"N": str(item.version)},
                "format": {"N": str(item.format)},
                "body": {"B": item.body},
                "expires": {"N": str(item.expires)},
            },
            "ConditionExpression": "#v = :read" if version else "attribute_not_exists(#v)",
            "ExpressionAttributeNames": {"#v": "version"},
        }
        if version:
            request["ExpressionAttributeValues"] = {":read": {"N": str(version)}}
        with _sorted_errors():
            await asyncio.to_thread(self._client.put_item, **request)


def read_item(found: Mapping[str, AttributeValueTypeDef]) -> Item:
    # Only `format` is sure to be there in an item that a later release wrote.
    version, form, expires = (int(found.get(n, {}).get("N", 0)) for n in ("version", "format", "expires"))
    return Item(version, form, found.get("body", {}).get("B", b""), expires)


class SqsQueue:
    def __init__(self, client: SQSClient, url: str) -> None:
        self._client = client
        self._url = url

    async def wake(self, game: str, delay: int) -> None:
        body = msgspec.json.encode(WakeUp(game)).decode()
        with _sorted_errors():
            await asyncio.to_thread(
                self._client.send_message, QueueUrl=self._url, MessageBody=body, DelaySeconds=delay
            )


@contextmanager
def _sorted_errors() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code", "")
        raise (Conflict if code == "ConditionalCheckFailedException" else Unavailable)(code) from None
    except BotoCoreError as error:
        raise Unavailable(type(error).__name__) from None
