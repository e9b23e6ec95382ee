"""One person's tap or command, with the ways to answer it."""

import hashlib
import hmac
from base64 import b32encode
from dataclasses import dataclass

from handlers.chat.updates import Message, User
from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import Refresh
from handlers.delivery.sync import catch_up
from handlers.i18n.translator import Translator
from handlers.logs import logger
from handlers.messages import Room, Screen
from handlers.ports import Services, TelegramFault, Trouble, Unavailable
from handlers.screens import taps
from handlers.service import games, rooms
from handlers.storage.repository import Stored
from handlers.table.model import Person, Table
from handlers.table.refusal import Refusal, Refused
from handlers.table.settings import Language

REPLY_WITHIN = 20
"""A command that could not be answered for this long is dropped, so that it stops blocking its group."""


@dataclass
class Errand:
    services: Services
    sender: User
    message: Message | None
    """The command, or the message whose button was tapped, if Telegram says which."""
    identity: str
    """The same in every delivery of this update."""
    began: float
    language: Language
    """The sender's, until a table's is known."""
    tap: str | None = None
    in_game: bool = False
    has_authority: bool = False

    @property
    def t(self) -> Translator:
        return Translator(self.language)

    @property
    def room(self) -> Room:
        message = self.message
        if message is None:
            raise Refused(Refusal.UNKNOWN_BUTTON)
        # A chain of replies has a thread id too, and posting to that would fail.
        return Room(message.chat.id, message.message_thread_id if message.is_topic_message else 0)

    @property
    def in_private(self) -> bool:
        return self.message is not None and self.room.private

    @property
    def person(self) -> Person:
        """Who this is. An anonymous admin or a channel is nobody who could hold cards."""
        if self.sender.is_bot or (not self.tap and self.message and self.message.sender_chat):
            raise Refused(Refusal.ANONYMOUS)
        return Person(self.sender.id, self.sender.first_name)

    @property
    def receipt(self) -> int:
        return int.from_bytes(hashlib.blake2b(self.identity.encode(), digest_size=4).digest()) + 1

    @property
    def new_game_id(self) -> str:
        """A redelivered /new finds the game that its first delivery made."""
        digest = hmac.digest(self.services.secret.encode(), self.identity.encode(), "sha256")
        return b32encode(digest).decode().lower()[:12]

    def buttons(self) -> list[taps.Tap | None]:
        """What the tapped message offers, which tells what kind of message it is."""
        markup = self.message.reply_markup if self.message else None
        rows = markup.inline_keyboard if markup else ()
        return [taps.decode(button.callback_data) for row in rows for button in row if button.callback_data]

    def now(self) -> float:
        return self.services.now()

    def notice(self, table: Table) -> None:
        """This is the game that the errand is about."""
        self.language, self.in_game = table.settings.language, table.stage == "playing"
        logger.append_keys(game_id=table.id)

    async def load(self, game_id: str) -> Stored[Table]:
        stored = await games.load(self.services, game_id)
        self.notice(stored.value)
        return stored

    async def current_game(self) -> Stored[Table]:
        stored = await rooms.current_game(self.services, self.room)
        if stored is not None:
            self.notice(stored.value)
        if stored is None or not stored.value.live:
            raise Refused(Refusal.NO_GAME)
        return stored

    async def require_host(self, table: Table) -> None:
        """Or an admin of the table's group."""
        message = self.message
        if not self.tap and message and message.sender_chat:
            allowed = message.sender_chat.id == table.room.chat
        else:
            allowed = self.sender.id == table.host or await self._is_admin(table.room)
        if not allowed:
            raise Refused(Refusal.HOST_ONLY)
        self.has_authority = True

    async def sync(self, stored: Stored[Table], *requests: Refresh) -> None:
        await catch_up(self.services, stored, self.began, requests)

    async def answer(self, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
        """To a tap, a notice that only the tapper sees. Its loss must not keep the chat from catching up."""
        if self.tap is None:
            return
        for _ in range(2):
            try:
                await self.services.telegram.answer(self.tap, text, alert=alert, url=url)
                return
            except TelegramFault as fault:
                logger.warning("tap not answered", trouble=str(fault))
                if fault.trouble is not Trouble.UNKNOWN or self.now() > self.began + 2:
                    return

    async def reply(self, screen: Screen) -> None:
        """To a command, as privately as it was given. `screen` holds no secret."""
        services, room, message = self.services, self.room, self.message
        assert message is not None
        try:
            if message.ephemeral_message_id is not None:
                await services.telegram.whisper(
                    room, screen, self.sender.id, command=message.ephemeral_message_id
                )
            elif room.private or await self._afford_reply(room.chat):
                await services.telegram.send(room, screen, silent=True)
        except TelegramFault as fault:
            if fault.trouble is Trouble.THROTTLED:
                await self.note_throttle(room.chat, fault.wait)
            if fault.passing and self._is_fresh():
                raise
            logger.warning("command not answered", trouble=str(fault))

    async def note_throttle(self, chat: int, wait: float) -> None:
        await BUDGETS.update(
            self.services, chat, lambda budget: (budget or Budget()).throttled(self.now(), wait)
        )

    async def _afford_reply(self, chat: int) -> bool:
        granted = flooded = False

        def charge(stored: Budget | None) -> Budget | None:
            nonlocal granted, flooded
            budget, now = stored or Budget(), self.now()
            # However others behave, the host's /end and /kick get through.
            flooded = not self.has_authority and budget.flooded(now, self.sender.id, in_game=self.in_game)
            granted = not flooded and budget.can_reply(now, in_game=self.in_game and not self.has_authority)
            return budget.reply(now, self.sender.id) if granted else None

        await BUDGETS.update(self.services, chat, charge)
        if not granted and not flooded and self._is_fresh():
            raise Unavailable("the group's budget is spent")  # Telegram will deliver the command again
        return granted

    def _is_fresh(self) -> bool:
        return bool(self.tap or (self.message and self.now() < self.message.date + REPLY_WITHIN))

    async def _is_admin(self, room: Room) -> bool:
        try:
            return not room.private and await self.services.telegram.is_admin(room.chat, self.sender.id)
        except TelegramFault as fault:
            if fault.passing:
                raise
            return False
