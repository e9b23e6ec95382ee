"""A conversation with the operator in a test group, which leaves the group and the bot as they were."""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
import typer

from handlers import config
from handlers.register import ALLOWED_UPDATES

Json = dict[str, Any]

PATIENCE = 300
"""How many seconds the check waits for the operator's next message or tap."""
_PAUSES = (1, 3, 9, 0)


class CannotCheck(Exception):
    """Its text tells the operator what to do."""


class CallRefused(Exception):
    """Telegram answered a call with an error. The text is Telegram's."""

    def __init__(self, status: int, description: str, retry_after: int = 0) -> None:
        super().__init__(description)
        self.status = status
        self.retry_after = retry_after


class Api:
    """Plain Bot API calls, because the check reports Telegram's own words, which a library would rewrite."""

    def __init__(self, token: str, client: httpx.Client) -> None:
        self._url = f"{config.api_url()}/bot{token}"
        self._client = client

    def call(self, method: str, **parameters: object) -> Any:
        """Make a call, waiting out passing faults and limits."""
        for pause in _PAUSES:
            try:
                return self.call_once(method, **parameters)
            except CallRefused as refused:
                if refused.status < 500 and not 0 < refused.retry_after <= 60:
                    raise
                time.sleep(max(pause, refused.retry_after))
        raise CannotCheck("Telegram is not answering. Check the network and try again.")

    def call_once(self, method: str, **parameters: object) -> Any:
        files = {name: value for name, value in parameters.items() if isinstance(value, bytes)}
        fields = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in parameters.items()
            if name not in files and value is not None
        }
        try:
            response = self._client.post(
                f"{self._url}/{method}", data=fields, files=files or None, timeout=30
            )
            body = response.json()
        except (httpx.HTTPError, ValueError):
            raise CallRefused(502, "no answer") from None
        if not body.get("ok"):
            wait = body.get("parameters", {}).get("retry_after", 0)
            raise CallRefused(response.status_code, body.get("description", ""), wait)
        return body["result"]


@contextmanager
def webhook_set_aside(api: Api, token: str, *, allowed: bool) -> Iterator[None]:
    """Taps can be fetched only while the bot has no webhook."""
    webhook = api.call("getWebhookInfo")
    if not webhook["url"]:
        yield
        return
    if not allowed:
        raise CannotCheck(
            "This bot is deployed, and the check needs its taps. Use another bot's token, or pass "
            "--take-over to pause the deployed bot for the few minutes of the check."
        )
    cap = webhook.get("max_connections", 40)
    command = f"not-alone doctor --register {webhook['url']} --max-connections {cap}"
    typer.echo(f"Pausing the webhook. Should this check be killed, put it back with: {command}", err=True)
    try:
        api.call("deleteWebhook")
        yield
    finally:
        kept = {"max_connections": cap, "allowed_updates": webhook.get("allowed_updates", [])}
        try:
            api.call("setWebhook", url=webhook["url"], secret_token=config.webhook_secret(token), **kept)
        except (CallRefused, CannotCheck):
            raise CannotCheck(f"The webhook could not be put back. Run: {command}") from None
        typer.echo("The webhook is back.", err=True)


class Session:
    """Every message sent through it is deleted by `clean_up`."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.chat = self.user = 0
        self._topic: int | None = None
        self._mark = f"check{secrets.randbelow(9000) + 1000}"
        self._sent: list[Json] = []
        self._own_updates: set[int] = set()
        self._offset = 0

    def find_group(self) -> None:
        command = f"/{self._mark}@{self.api.call('getMe')['username']}"
        typer.echo(f"Add the bot to a test group, and send this there as yourself: {command}", err=True)

        def is_command(update: Json) -> bool:
            message = update.get("message", {})
            return self._mark in message.get("text", "").lower() and message["chat"]["id"] < 0

        message = self._wait_for(is_command)["message"]
        self.chat = message["chat"]["id"]
        self._topic = message["message_thread_id"] if message.get("is_topic_message") else None
        typer.echo("Follow the bot's messages in the group. The check takes about a minute.", err=True)

    def send(self, method: str = "sendMessage", **parameters: object) -> Json:
        sent: Json = self.api.call(method, chat_id=self.chat, message_thread_id=self._topic, **parameters)
        self._sent.append(sent)
        return sent

    def send_ephemeral(self, tap: Json | None) -> Json:
        receiver = {"receiver_user_id": self.user} | ({"callback_query_id": tap["id"]} if tap else {})
        return self.send(text="Checking…", ephemeral_message_parameters=receiver)

    def address(self, message: Json) -> Json:
        """The parameters that name this message in an edit or a deletion."""
        if (number := message.get("ephemeral_message_id")) is not None:
            return {"chat_id": self.chat, "receiver_user_id": self.user, "ephemeral_message_id": number}
        return {"chat_id": self.chat, "message_id": message["message_id"]}

    def delete(self, message: Json) -> None:
        method = "deleteEphemeralMessage" if "ephemeral_message_id" in message else "deleteMessage"
        self._sent.remove(message)
        with suppress(CallRefused):
            self.api.call(method, **self.address(message))

    def button(self, label: str, name: str) -> Json:
        return {"inline_keyboard": [[{"text": label, "callback_data": f"{self._mark}:{name}"}]]}

    def next_tap(self, *names: str) -> tuple[str, Json]:
        """The name of the button that was tapped, and the tap. The first person to tap does the check."""

        def is_wanted(update: Json) -> bool:
            tap = update.get("callback_query", {})
            wanted = tap.get("data") in [f"{self._mark}:{name}" for name in names]
            return wanted and self.user in (0, tap["from"]["id"])

        tap = self._wait_for(is_wanted)["callback_query"]
        self.user = tap["from"]["id"]
        return tap["data"].partition(":")[2], tap

    def answer(self, tap: Json) -> None:
        with suppress(CallRefused):
            self.api.call("answerCallbackQuery", callback_query_id=tap["id"])

    def clean_up(self) -> None:
        with suppress(CallRefused, CannotCheck):
            for message in self._sent[::-1]:
                self.delete(message)
            self.api.call("getUpdates", offset=self._offset, limit=1)

    def _wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        """Updates are confirmed only up to the first that is a real player's, so none of those is lost."""
        give_up_at = time.time() + PATIENCE
        while time.time() < give_up_at:
            asked = {"offset": self._offset, "timeout": 10, "allowed_updates": ALLOWED_UPDATES}
            updates, only_ours = self.api.call("getUpdates", **asked), True
            for update in updates:
                wanted = update["update_id"] not in self._own_updates and is_wanted(update)
                if wanted or self._mark in update.get("callback_query", {}).get("data", ""):
                    self._own_updates.add(update["update_id"])
                only_ours = only_ours and update["update_id"] in self._own_updates
                if only_ours:
                    self._offset = update["update_id"] + 1
                if wanted:
                    return dict(update)
            if not only_ours:
                if len(updates) == 100:
                    raise CannotCheck("Too many players' updates are waiting. Use another bot's token.")
                time.sleep(1)
        raise CannotCheck(f"Nothing came from the group for {PATIENCE // 60} minutes. Run the check again.")
