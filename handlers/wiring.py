"""The one place where the real store, queue, clock and Telegram are put together."""

import asyncio
import gc
import os
import secrets
import time
from collections.abc import Coroutine
from functools import lru_cache
from typing import TypeVar

import boto3

from handlers import config
from handlers.adapters.aws import CLIENT_CONFIG, DynamoStore, SqsQueue
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.logs import flush_metrics
from handlers.ports import Services

T = TypeVar("T")

# Kept-alive connections belong to the loop that opened them, so one loop serves every invocation.
_runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)


def run(work: Coroutine[object, object, T]) -> T:
    try:
        return _runner.get_loop().run_until_complete(work)
    finally:
        flush_metrics()
        if not gc.isenabled():
            # What the cold start loaded lives as long as the process, so the collector may skip it for good.
            gc.freeze()
            gc.enable()


def services(token: str) -> Services:
    return _build(
        config.read_config(), token, config.webhook_secret(token), os.environ.get("AWS_ENDPOINT_URL")
    )


@lru_cache(maxsize=1)
def _build(settings: config.Config, token: str, secret: str, _endpoint: str | None) -> Services:
    return Services(
        store=DynamoStore(boto3.client("dynamodb", config=CLIENT_CONFIG), settings.table_name),
        queue=SqsQueue(boto3.client("sqs", config=CLIENT_CONFIG), settings.queue_url),
        telegram=TelegramClient(make_bot(token, settings.api_url)),
        now=lambda: time.time(),
        new_seed=lambda: secrets.randbits(128),
        secret=secret,
        allowed_chats=settings.allowed_chats,
        games_per_day=settings.games_per_day,
    )
