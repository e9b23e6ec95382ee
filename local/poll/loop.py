"""One thread that waits for an update or the next wake-up, whichever comes first, and hands it over."""

import asyncio
import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import typer

from handlers import config, wakeup, webhook
from handlers.limits import FUNCTION_TIMEOUT
from handlers.logs import log_bug
from local.aws import LocalAws
from local.lambda_events import Event, LambdaContext, function_url_event, sqs_event
from local.poll import CannotPoll
from local.poll.feed import Feed, Unreachable, claim
from local.poll.savefile import SaveFile

_LONG_POLL = 25
_UPDATE_PAUSES = (0, 1, 2, 4)
"""Before each try. Then the update is dropped, because every other group is waiting behind it."""
_SWEEP_EVERY = 300
# As the deployed queue has them.
_BATCH, _RETRY_AFTER, _MOST_TRIES = 5, 30, 10


def serve(token: str, path: Path, take_over: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        closing(SaveFile(path)) as saved,
        LocalAws() as aws,
        aws.activated(BOT_TOKEN=token, POWERTOOLS_METRICS_DISABLED="true"),
        closing(Feed(token)) as feed,
    ):
        try:
            config.read_config()
        except config.ConfigError as malformed:
            raise CannotPoll(malformed) from None
        username = asyncio.run(claim(token, take_over))
        saved.attach(aws)
        typer.echo(f"@{username} is running. Games are saved in {path}. Ctrl-C stops it.")
        typer.echo(f"Add it to a group: https://t.me/{username}?startgroup=true")
        swept = time.monotonic()
        while True:
            for update in _wait(feed, saved):
                with _uninterrupted():
                    feed.done(update, _deliver(update, config.webhook_secret(token), saved))
            with _uninterrupted():
                _wake(saved)
            if time.monotonic() - swept > _SWEEP_EVERY:
                saved.sweep(aws)
                swept = time.monotonic()


def _wait(feed: Feed, saved: SaveFile) -> list[Event]:
    """Block while Telegram is out of reach: wake-ups would only play on for people who can see nothing."""
    pause = 0
    while True:
        due = saved.next_due()
        left = _LONG_POLL if due is None else min(max(due - time.time(), 0), _LONG_POLL)
        try:
            updates = feed.fetch(int(left))
        except Unreachable as failed:
            if not pause:
                typer.echo("Telegram is not answering. Still trying.", err=True)
            pause = min(pause * 2 or 1, 30)
            time.sleep(max(pause, failed.retry_after))
            continue
        if pause:
            typer.echo("Telegram is back.", err=True)
        # A long poll counts in whole seconds.
        if not updates and left < 1:
            time.sleep(left)
        return updates


def _deliver(update: Event, secret: str, saved: SaveFile) -> str | None:
    for pause in _UPDATE_PAUSES:
        time.sleep(pause)
        response = _invoke(webhook.handler, function_url_event(update, secret), saved)
        if response and response["statusCode"] < 300:
            return response.get("body")
    typer.echo(f"Gave up on update {update['update_id']}.", err=True)
    return None


def _wake(saved: SaveFile) -> None:
    due = {str(each.id): each for each in saved.due(_BATCH)}
    if not due:
        return
    event = sqs_event({"MessageId": name, "Body": each.body} for name, each in due.items())
    result = _invoke(wakeup.handler, event, saved)
    failed = set(due) if result is None else {f["itemIdentifier"] for f in result["batchItemFailures"]}
    for name, each in due.items():
        if name in failed and each.tries + 1 < _MOST_TRIES:
            saved.postpone(each, _RETRY_AFTER)
        else:
            saved.finish(each)


def _invoke(handler: Callable[[Event, Any], Any], event: Event, saved: SaveFile) -> Mapping[str, Any] | None:
    """The handler's result, or None if it crashed."""
    try:
        result: Mapping[str, Any] | None = handler(event, LambdaContext(timeout=FUNCTION_TIMEOUT))
    except Exception as crash:
        log_bug(crash)
        result = None
    saved.check()
    return result


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C until the work in hand is done. Stopping halfway is safe, but leaves the chat behind."""
    caught: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
    if caught:
        raise KeyboardInterrupt
