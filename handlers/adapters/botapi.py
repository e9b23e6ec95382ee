"""The Telegram adapter: screens go out through python-telegram-bot, and errors come back sorted."""

import asyncio
import os
import re
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from datetime import timedelta
from typing import Any

import httpx
import telegram
from telegram import error
from telegram.request import BaseRequest, HTTPXRequest

from handlers.limits import TELEGRAM_TIMEOUT
from handlers.messages import NOTICE_LIMIT, MenuEntry, Room, Screen, clip
from handlers.ports import TelegramFault, Trouble

# Without this the library warns on every 429 that `retry_after` will change type.
os.environ.setdefault("PTB_TIMEDELTA", "1")

_NO_PREVIEW = telegram.LinkPreviewOptions(is_disabled=True)


# These texts only save calls. Any other is handled by trying a simpler message.
_BAD_REQUESTS = {
    "message is not modified": Trouble.UNCHANGED,
    "query is too old": Trouble.TAP_EXPIRED,
    "topic_closed": Trouble.CHAT_CLOSED,
    "not enough rights to send photos": Trouble.NO_PHOTOS,
}


_sent: ContextVar[asyncio.Event] = ContextVar("sent")


def note_sent() -> None:
    """Tell `TelegramClient.start` that the running task's request has gone out."""
    if sent := _sent.get(None):
        sent.set()


async def _watch(request: httpx.Request) -> None:
    async def trace(step: str, _details: object) -> None:
        if step == "http11.send_request_body.complete":
            note_sent()

    request.extensions["trace"] = trace


HOOKS = {"request": [_watch]}
"""The event hooks with which an httpx client calls `note_sent`."""


def make_bot(token: str, api_url: str, request: BaseRequest | None = None) -> telegram.Bot:
    request = request or HTTPXRequest(
        connect_timeout=TELEGRAM_TIMEOUT,
        read_timeout=TELEGRAM_TIMEOUT,
        write_timeout=TELEGRAM_TIMEOUT,
        media_write_timeout=TELEGRAM_TIMEOUT,
        httpx_kwargs={"limits": httpx.Limits(max_connections=32, keepalive_expiry=55), "event_hooks": HOOKS},
    )
    return telegram.Bot(token, base_url=f"{api_url}/bot", request=request, get_updates_request=request)


class TelegramClient:
    """The Telegram port, over the Bot API."""

    def __init__(self, bot: telegram.Bot) -> None:
        self._bot = bot
        self._username = ""
        self.menus_wait_until = 0.0
        self.id = int(bot.token.partition(":")[0])

    async def start(self, calls: Coroutine[object, object, object]) -> asyncio.Task[object]:
        sent, context = asyncio.Event(), copy_context()
        context.run(_sent.set, sent)
        task = asyncio.create_task(calls, context=context)
        task.add_done_callback(lambda _: sent.set())
        await sent.wait()
        return task

    async def username(self) -> str:
        if not self._username:
            with _sorted_errors():
                self._username = (await self._bot.get_me()).username or ""
        return self._username

    async def webhook_failed_at(self) -> float:
        with _sorted_errors():
            date = (await self._bot.get_webhook_info()).last_error_date
        return date.timestamp() + 1 if date else 0  # The date is rounded down to a second.

    async def is_admin(self, chat: int, user: int) -> bool:
        with _sorted_errors():
            try:
                member = await self._bot.get_chat_member(chat, user)
            except (error.BadRequest, error.Forbidden):
                # A group that hides its members may still list its admins.
                return any(one.user.id == user for one in await self._bot.get_chat_administrators(chat))
        return member.status in (member.OWNER, member.ADMINISTRATOR)

    async def username_of(self, chat: int, user: int) -> str:
        with _sorted_errors():
            return (await self._bot.get_chat_member(chat, user)).user.username or ""

    async def set_own_menu(self, chat: int, user: int, code: str, menu: list[MenuEntry]) -> None:
        scope = (
            telegram.BotCommandScopeChat(chat) if chat > 0 else telegram.BotCommandScopeChatMember(chat, user)
        )
        with _sorted_errors():
            present = await self._bot.get_my_commands(scope, code or None)
            if menu == [
                MenuEntry(c.command, c.description, bool(c.to_dict().get("is_ephemeral"))) for c in present
            ]:
                return
            if menu:
                await self._bot.set_my_commands(bot_commands(menu), scope, code or None)
            else:
                await self._bot.delete_my_commands(scope, code or None)

    async def is_outside(self, chat: int, user: int) -> bool:
        with _sorted_errors():
            member = await self._bot.get_chat_member(chat, user)
        return member.status in (member.LEFT, member.BANNED) or not getattr(member, "is_member", True)

    async def answer(self, tap: str, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
        with _sorted_errors():
            await self._bot.answer_callback_query(tap, clip(text, NOTICE_LIMIT) or None, alert or None, url)

    async def send(
        self, room: Room, screen: Screen, *, silent: bool = False, image: bytes | None = None
    ) -> int:
        if image is None:
            return (await self._send(room, screen, silent, {})).message_id
        with _sorted_errors():
            message = await self._bot.send_photo(
                room.chat,
                image,
                screen.text,
                silent or None,
                parse_mode="HTML",
                reply_markup=_markup(screen),
                message_thread_id=room.topic or None,
            )
        return message.message_id

    async def whisper(
        self, room: Room, screen: Screen, user: int, *, tap: str | None = None, command: int | None = None
    ) -> tuple[int | None, int]:
        receiver = {"receiver_user_id": user} | ({"callback_query_id": tap} if tap else {})
        extra: dict[str, object] = {"ephemeral_message_parameters": receiver}
        if command is not None:
            extra["reply_parameters"] = {"ephemeral_message_id": command}
        message = await self._send(room, screen, True, extra)
        return message.api_kwargs.get("ephemeral_message_id") or None, message.message_id

    async def edit(
        self,
        chat: int,
        message: int,
        screen: Screen,
        *,
        receiver: int = 0,
        image: bytes | None = None,
        caption: bool = False,
    ) -> None:
        content: dict[str, Any]
        if image is not None:
            part, content = "media", {"media": telegram.InputMediaPhoto(image, screen.text, "HTML")}
        elif caption:
            part, content = "caption", {"caption": screen.text, "parse_mode": "HTML"}
        else:
            part, content = "text", {"text": screen.text, "parse_mode": "HTML"}
            content["link_preview_options"] = _NO_PREVIEW
        with _sorted_errors(fine=Trouble.UNCHANGED):
            if receiver:
                content["reply_markup"] = _markup(screen) or telegram.InlineKeyboardMarkup(())
                address = _whisper_address(chat, receiver, message)
                await self._bot.do_api_request(f"edit_ephemeral_message_{part}", address | content)
            else:
                edit = getattr(self._bot, f"edit_message_{part}")
                await edit(chat_id=chat, message_id=message, reply_markup=_markup(screen), **content)

    async def delete(self, chat: int, message: int, receiver: int = 0) -> None:
        with _sorted_errors():
            if receiver:
                await self._bot.do_api_request(
                    "deleteEphemeralMessage", _whisper_address(chat, receiver, message)
                )
            else:
                await self._bot.delete_message(chat, message)

    async def _send(
        self, room: Room, screen: Screen, silent: bool, extra: dict[str, object]
    ) -> telegram.Message:
        with _sorted_errors():
            return await self._bot.send_message(
                room.chat,
                screen.text,
                parse_mode="HTML",
                disable_notification=silent or None,
                reply_markup=_markup(screen),
                message_thread_id=room.topic or None,
                link_preview_options=_NO_PREVIEW,
                api_kwargs=extra,
            )


def bot_commands(menu: list[MenuEntry]) -> list[telegram.BotCommand]:
    return [
        telegram.BotCommand(
            one.command, one.description, api_kwargs={"is_ephemeral": True} if one.ephemeral else None
        )
        for one in menu
    ]


def _whisper_address(chat: int, user: int, message: int) -> dict[str, object]:
    return {"chat_id": chat, "receiver_user_id": user, "ephemeral_message_id": message}


def _markup(screen: Screen) -> telegram.InlineKeyboardMarkup | None:
    rows = [
        [telegram.InlineKeyboardButton(b.label, b.url, b.data, style=b.style) for b in row]
        for row in screen.keyboard
    ]
    return telegram.InlineKeyboardMarkup(rows) if rows else None


@contextmanager
def _sorted_errors(fine: Trouble | None = None) -> Iterator[None]:
    try:
        yield
    except error.TelegramError as raised:
        fault = _sort(raised)
        if fault.trouble is not fine:
            raise fault from None


def _sort(raised: error.TelegramError) -> TelegramFault:
    match raised:
        case error.RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return TelegramFault(Trouble.THROTTLED, f"retry after {seconds:.0f} s", wait=seconds)
        case error.ChatMigrated():
            return TelegramFault(Trouble.MIGRATED, new_chat=raised.new_chat_id)
        case error.Forbidden():
            return TelegramFault(Trouble.CHAT_CLOSED, _reason(raised))
        case error.EndPointNotFound():
            return TelegramFault(Trouble.REJECTED, "unknown method")
        case error.BadRequest():
            text = raised.message.lower()
            trouble = next((t for s, t in _BAD_REQUESTS.items() if s in text), Trouble.REJECTED)
            return TelegramFault(trouble, _reason(raised))
    # A refused token lands here too: a new one may be on its way. Such an error's text can hold the token.
    return TelegramFault(Trouble.UNKNOWN, type(raised.__cause__ or raised).__name__)


def _reason(raised: error.TelegramError) -> str:
    """Telegram's description, cut before any detail that could quote a message."""
    return re.split('[:"]', raised.message.removeprefix("Forbidden: "))[0][:80].strip()
