"""Starts all that stands behind the page: the stand-in, the local AWS and the two handlers."""

import asyncio
import contextlib
import os
import secrets
import threading
from collections.abc import Callable, Iterator
from typing import Any

from telegram import Bot

from handlers import profile
from local.aws import LocalAws
from local.lambda_events import Event, LambdaContext
from local.playground.webhook_sender import WebhookSender
from local.standin import BotApi, BotApiServer, InProcessRequest, Quirks

# Only what needs attention should reach the terminal. The user's own values win.
_QUIET = {"POWERTOOLS_LOG_LEVEL": "WARNING", "POWERTOOLS_METRICS_DISABLED": "true"}


@contextlib.contextmanager
def running_bot() -> Iterator[BotApi]:
    """A stand-in whose queued updates reach the real handlers. It takes over the process's environment."""
    api = BotApi(f"8000000001:{secrets.token_urlsafe(26)}", quirks=Quirks(rate_limit=True))
    secret = secrets.token_hex(16)
    with BotApiServer(api) as telegram, LocalAws() as aws:
        variables = {name: os.environ.get(name, value) for name, value in _QUIET.items()} | {
            "BOT_TOKEN": api.token,
            "WEBHOOK_SECRET": secret,
            "TELEGRAM_API_URL": telegram.url,
            "ALLOWED_CHATS": "",
        }
        with aws.activated(**variables):
            # Powertools reads its variables on import.
            from handlers import wakeup, webhook

            _publish_menus(api)
            turn = threading.Lock()
            with (
                WebhookSender(api, secret, _as_lambda(webhook.handler, turn)),
                aws.pump(_as_lambda(wakeup.handler, turn)),
            ):
                yield api


def _publish_menus(api: BotApi) -> None:
    request = InProcessRequest(api)
    asyncio.run(profile.publish(Bot(api.token, request=request, get_updates_request=request)))


def _as_lambda(handler: Callable[[Any, Any], Any], turn: threading.Lock) -> Callable[[Event], Any]:
    """Lambda gives a process one event at a time, and the handlers rely on it."""

    def invoke(event: Event) -> Any:
        with turn:
            return handler(event, LambdaContext())

    return invoke
