"""Entry: the CloudFormation custom resource that points Telegram at the stack.

The token is one of the resource's properties, so a new one runs it again and a rollback brings the old one.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Any, TypeVar

import httpx
import msgspec
from aws_lambda_powertools.utilities.typing import LambdaContext
from telegram import Bot, error

from handlers import config, profile
from handlers.adapters.botapi import make_bot
from handlers.logs import log_bug, logger

T = TypeVar("T")

ALLOWED_UPDATES = ("message", "callback_query", "my_chat_member")
BAD_TOKEN = "Telegram refused the bot token. Copy it again from @BotFather (/mybots, API Token)."

# A changed physical id would make CloudFormation delete the webhook that it had just set.
_PHYSICAL_ID = "telegram-webhook"
_RETRY_PAUSES = (1.0, 3.0, 9.0)
_SECONDS_TO_ANSWER = 25
MENU_PATIENCE = 15
"""How many seconds a deploy spends on the menus. Telegram may ask for a wait of many hours."""


class _Properties(msgspec.Struct, rename="pascal"):
    webhook_url: str
    bot_token: str = ""
    max_concurrency: int = 0

    def token(self) -> str:
        return config.clean_token(self.bot_token) if self.bot_token else config.bot_token(fresh=True)


def handler(event: Mapping[str, Any], context: LambdaContext) -> None:
    kind, failure, username = event.get("RequestType"), "", ""
    try:
        seconds = context.get_remaining_time_in_millis() / 1000
        username = asyncio.run(
            _apply(event, time.monotonic() + max(seconds - _SECONDS_TO_ANSWER, seconds / 2))
        )
    except Exception as raised:
        failure = _explain(raised)
    logger.info("registration", extra={"request": kind, "failure": failure})
    # Failing here would wedge the stack, and a revoked token, the usual cause, cannot be brought back.
    forgiven = failure and (kind == "Delete" or (kind == "Update" and _rolling_back(event["StackId"])))
    # The template's outputs need links even then, and BotFather is where a new token comes from.
    link = f"https://t.me/{username or 'BotFather'}"
    answer = {key: event[key] for key in ("StackId", "RequestId", "LogicalResourceId")} | {
        "Status": "FAILED" if failure and not forgiven else "SUCCESS",
        "Reason": failure,
        "PhysicalResourceId": event.get("PhysicalResourceId", _PHYSICAL_ID),
        "Data": {"AddToGroup": f"{link}?startgroup=true", "PlayAlone": link},
    }
    _respond(event["ResponseURL"], msgspec.json.encode(answer))


@asynccontextmanager
async def opened(token: str) -> AsyncIterator[Bot]:
    """A bot whose token Telegram has accepted; its connections close on the way out."""
    async with make_bot(token, config.api_url()) as bot:
        yield bot


async def connect(bot: Bot, url: str, max_concurrency: int = 0) -> None:
    """Have Telegram send the bot's updates to `url`. Those that are waiting are kept."""
    await bot.set_webhook(
        url,
        secret_token=config.webhook_secret(bot.token),
        allowed_updates=ALLOWED_UPDATES,
        # Telegram then queues what the cap would have made Lambda refuse. 40 is its default.
        max_connections=min(max_concurrency or 40, 100),
    )


async def publish_menus(bot: Bot, patience: float = math.inf) -> bool:
    """Try for `patience` seconds to set the menus and descriptions. The bot plays without them too."""
    give_up_at = time.monotonic() + patience
    try:
        await _patiently(lambda: profile.publish(bot), give_up_at)
    except (error.TelegramError, TimeoutError) as raised:
        logger.warning("the command menus were not set", extra={"why": type(raised).__name__})
        return False
    return True


async def _apply(event: Mapping[str, Any], give_up_at: float) -> str:
    """Carry out the request by `give_up_at`, on the monotonic clock, and return the bot's username."""
    new = msgspec.convert(event["ResourceProperties"], _Properties, strict=False)
    if event["RequestType"] == "Delete":
        await _patiently(lambda: _disconnect(new), give_up_at)
        return ""
    username = await _patiently(lambda: _connect(new), give_up_at)
    if "OldResourceProperties" in event:
        # A bot that has been replaced would go on sending its updates here, to be refused.
        with suppress(error.TelegramError, TimeoutError, config.ConfigError, msgspec.ValidationError):
            old = msgspec.convert(event["OldResourceProperties"], _Properties, strict=False)
            if old.token().partition(":")[0] != new.token().partition(":")[0]:
                await asyncio.wait_for(_disconnect(old), give_up_at - time.monotonic())
    bot = make_bot(new.token(), config.api_url())
    async with bot.request:
        await publish_menus(bot, min(MENU_PATIENCE, give_up_at - time.monotonic()))
    return username


async def _patiently(attempt: Callable[[], Awaitable[T]], give_up_at: float) -> T:
    """Retry after passing faults, and never sooner than Telegram asks."""
    pauses = iter(_RETRY_PAUSES)
    while True:
        try:
            return await asyncio.wait_for(attempt(), give_up_at - time.monotonic())
        except (error.NetworkError, error.RetryAfter) as raised:
            # A new URL's name may not have reached Telegram's resolver yet.
            lasting = isinstance(raised, error.BadRequest) and "resolve host" not in raised.message.lower()
            asked = raised.retry_after if isinstance(raised, error.RetryAfter) else 0
            pause = max(
                next(pauses, math.inf), asked.total_seconds() if isinstance(asked, timedelta) else asked
            )
            if lasting or time.monotonic() + pause >= give_up_at:
                raise
            await asyncio.sleep(pause)


async def _connect(properties: _Properties) -> str:
    async with opened(properties.token()) as bot:
        await connect(bot, properties.webhook_url, properties.max_concurrency)
        return bot.username


async def _disconnect(properties: _Properties) -> None:
    async with opened(properties.token()) as bot:
        if (await bot.get_webhook_info()).url == properties.webhook_url:
            await bot.delete_webhook()


def _explain(raised: Exception) -> str:
    """A sentence for the deployer. Other errors' own texts may hold the token, so they are never quoted."""
    match raised:
        case config.ConfigError():
            return str(raised)
        case error.InvalidToken():
            return BAD_TOKEN
        case error.BadRequest():
            return f"Telegram refused the set-up: {raised.message[:300]}"
        case error.RetryAfter():
            return "Telegram is limiting this bot's calls. Deploy again in a few minutes."
        case error.TelegramError() | TimeoutError():
            return "Telegram could not be reached. Deploy again in a few minutes."
    log_bug(raised)
    return f"Registering the bot failed with {type(raised).__name__}. The RegisterFunction's log says where."


def _rolling_back(stack: str) -> bool:
    # `poll` uses this module too, and need not keep boto3 in memory.
    import boto3
    from botocore.config import Config

    try:
        brief = Config(connect_timeout=2, read_timeout=2, retries={"total_max_attempts": 2})
        described = boto3.client("cloudformation", config=brief).describe_stacks(StackName=stack)
        return "ROLLBACK" in described["Stacks"][0]["StackStatus"]
    except Exception as raised:
        log_bug(raised)
        return False


def _respond(url: str, body: bytes) -> None:
    for pause in (*_RETRY_PAUSES[:2], 0):
        with suppress(httpx.TransportError):
            # The URL is signed for a request without a content type.
            if httpx.put(url, content=body, timeout=3).is_success:
                return
        time.sleep(pause)
    raise ConnectionError("CloudFormation did not take the answer.")
