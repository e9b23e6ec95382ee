"""The least that any handler must do for a tap, with the product's libraries and none of its code.

That is one read and one answer, and when cold, one fetch of the token. The tap's data asks for more where
the bot could not avoid it either: a conditional write, a wake-up before that, a new panel's placeholder
before the answer, and beside the answer either an edit (a panel) or an upload (a reveal).
"""

import asyncio
import os
from collections.abc import Awaitable, Mapping
from pathlib import Path
from typing import Any

import boto3
import msgspec
from aws_lambda_powertools import Logger, Metrics
from aws_lambda_powertools.utilities.parameters import get_secret
from telegram import Bot
from telegram.request import HTTPXRequest

logger, metrics = Logger(), Metrics()
dynamodb, sqs = boto3.client("dynamodb"), boto3.client("sqs")
request = HTTPXRequest()
bot = Bot(
    str(get_secret(os.environ["BOT_TOKEN_SECRET_ARN"])),
    base_url=f"{os.environ['TELEGRAM_API_URL']}/bot",
    request=request,
    get_updates_request=request,
)
runner = asyncio.Runner()


async def reply(tap: Mapping[str, Any], asked: list[str]) -> None:
    chat, message = tap["message"]["chat"]["id"], tap["message"]["message_id"]
    if "open" in asked:
        receiver = {"receiver_user_id": tap["from"]["id"], "callback_query_id": tap["id"]}
        await bot.send_message(chat, "Your hand", api_kwargs={"ephemeral_message_parameters": receiver})
    calls: list[Awaitable[object]] = [bot.answer_callback_query(tap["id"], "Done")]
    if "editMessageText" in asked:
        calls.append(bot.edit_message_text(tap["id"], chat, message))
    if "sendPhoto" in asked:
        calls.append(bot.send_photo(chat, Path(os.environ["FLOOR_PICTURE_FILE"]).read_bytes()))
    await asyncio.gather(*calls)


def handler(event: Mapping[str, Any], _context: object) -> Mapping[str, int]:
    tap, table = msgspec.json.decode(event["body"])["callback_query"], os.environ["TABLE_NAME"]
    key = {"pk": {"S": "floor"}, "sk": {"S": "floor"}}
    item = dynamodb.get_item(TableName=table, Key=key, ConsistentRead=True)["Item"]
    asked = tap["data"].split()
    if "wake" in asked:
        sqs.send_message(QueueUrl=os.environ["QUEUE_URL"], MessageBody="floor", DelaySeconds=25)
    if "save" in asked:
        dynamodb.put_item(
            TableName=table,
            Item={**item, "version": {"N": str(int(item["version"]["N"]) + 1)}},
            ConditionExpression="version = :read",
            ExpressionAttributeValues={":read": item["version"]},
        )
    runner.run(reply(tap, asked))
    logger.info("tap")
    return {"statusCode": 200}
