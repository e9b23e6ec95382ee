"""One tap or command: who sent it, from where, and what tells it from every other."""

import asyncio
import hashlib
import hmac
from base64 import b32encode
from dataclasses import dataclass, field

from handlers.chat.incoming.updates import Markup, Message, User
from handlers.delivery.snapshot import Snapshot
from handlers.i18n.languages import Language, match
from handlers.i18n.translator import Translator
from handlers.messages import Room
from handlers.ports import Services
from handlers.screens import taps
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person


@dataclass
class Request:
    services: Services
    sender: User
    message: Message | None
    """The command, or the message whose button was tapped, if Telegram says which."""
    identity: str
    """The same in every delivery of this update."""
    began: float
    language: Language
    """The language of the room: the sender's, until a table's or a group's is known. See also `reader`."""
    tap: str | None = None
    """Telegram's id for the tap. A command has none."""
    table: Table | None = None
    """The game that the request is about, once it has been loaded."""
    chosen_game: str = ""
    """The game that the sender picked for a command, when the bot had asked which."""
    chosen_language: Language | None = None
    """The sender's choice with /language, once it has been looked up."""
    early: asyncio.Task[Snapshot | None] | None = None
    """The reading of what the chat shows, while `respond.reading_early` has it under way."""
    updated: set[str] = field(default_factory=set)
    """The games whose messages this request has brought up to date."""

    @property
    def own_language(self) -> Language | None:
        return self.chosen_language or match(self.sender.language_code)

    @property
    def reader(self) -> Language:
        """The language to answer in: the sender's own if nobody else will see it, or else the room's."""
        message, table = self.message, self.table
        if not (self.tap or self.in_private or (message and message.ephemeral_message_id is not None)):
            return self.language
        if table and table.live and (seat := table.seat_of(self.sender.id)) is not None:
            return readers.language_for(table, seat)
        if self.in_private and (table is None or table.room.private):
            # A private chat's setting is the person's own choice, so it outranks their app.
            return self.chosen_language or self.language
        return self.own_language or self.language

    @property
    def t(self) -> Translator:
        return Translator(self.reader)

    @property
    def room(self) -> Room:
        message = self.message
        if message is None:
            raise Refused(Denial.UNKNOWN_BUTTON)
        # A chain of replies has a thread id too, and posting to that would fail.
        return Room(message.chat.id, message.message_thread_id if message.is_topic_message else 0)

    @property
    def in_private(self) -> bool:
        return self.message is not None and self.room.private

    @property
    def person(self) -> Person:
        """The sender. An anonymous admin or a channel is refused, because it could not hold cards."""
        if self.sender.is_bot or (not self.tap and self.message and self.message.sender_chat):
            raise Refused(Denial.ANONYMOUS)
        return Person(self.sender.id, self.sender.first_name, self.own_language)

    @property
    def receipt(self) -> int:
        """A game keeps this number once it has applied the request, so that a second copy does nothing."""
        return int.from_bytes(hashlib.blake2b(self.identity.encode(), digest_size=4).digest()) + 1

    @property
    def new_game_id(self) -> str:
        """The id for a game that this request opens. A second copy of the request gets the same id."""
        digest = hmac.digest(self.services.secret.encode(), self.identity.encode(), "sha256")
        return b32encode(digest).decode().lower()[:12]

    def buttons(self) -> list[taps.Tap | None]:
        """What the tapped message offers, which tells what kind of message it is."""
        return taps_in(self.message.reply_markup if self.message else None)

    def now(self) -> float:
        return self.services.now()


def taps_in(markup: Markup | None) -> list[taps.Tap | None]:
    rows = markup.inline_keyboard if markup else ()
    return [taps.decode(button.callback_data) for row in rows for button in row if button.callback_data]


def game_shown(markup: Markup | None) -> str:
    """The game that a message's buttons belong to, if they all belong to one."""
    named = {getattr(tap, "game", "") for tap in taps_in(markup)} - {""}
    return named.pop() if len(named) == 1 else ""
