"""All that a handler is told about one tap or command: its sender, language, room and table."""

import asyncio
import hashlib
import hmac
from base64 import b32encode
from dataclasses import dataclass, field, replace

from handlers.chat.incoming.updates import Message, Replied, User
from handlers.delivery.snapshot import Snapshot
from handlers.i18n.languages import Language, match
from handlers.i18n.translator import Translator
from handlers.messages import Room
from handlers.ports import Services
from handlers.screens import taps
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person


@dataclass(frozen=True)
class Context:
    services: Services
    sender: User
    message: Message | None
    """The command, or the message whose button was tapped, if Telegram says which."""
    identity: str
    """The same in every delivery of this update."""
    began: float
    language: Language
    """The language of the table, or else of the group, or else of the sender. See also `reader`."""
    tap: str | None = None
    """Telegram's id for the tap. A command has none."""
    argument: str = ""
    """What was typed after the command, without any table's letter."""
    named: frozenset[int] = frozenset()
    """The people whom /kick may mean, by its argument or by the message that it replies to."""
    chosen_language: Language | None = None
    """The sender's choice with /language. It is not read for a player's tap, as their seat knows it."""
    found: Stored[Table] | Denial = Denial.NO_GAME
    """The table that this is about, or the reason why there is none."""
    undecided: bool = False
    """The command could be for any of the room's live tables, and `found` is only one of them."""
    in_room: tuple[Stored[Table], ...] = ()
    """The room's games, finished or not. They are not read for a button that names its game."""
    early: asyncio.Task[Snapshot | None] | None = None
    """The reading of what the chat shows, while `respond.reading_early` has it under way."""
    updated: set[str] = field(default_factory=set)
    """`respond.update_chat` notes each game here, so that none is brought up to date twice."""

    def at(self, stored: Stored[Table]) -> "Context":
        return replace(self, found=stored, language=stored.value.settings.language)

    @property
    def stored(self) -> Stored[Table]:
        """The table, for a handler that needs one. If there is none, the sender is told why."""
        if isinstance(self.found, Denial):
            raise Refused(self.found)
        return self.found

    @property
    def table(self) -> Table | None:
        return None if isinstance(self.found, Denial) else self.found.value

    @property
    def live(self) -> list[Stored[Table]]:
        return [stored for stored in self.in_room if stored.value.live]

    @property
    def own_language(self) -> Language | None:
        return self.chosen_language or match(self.sender.language_code)

    @property
    def reader(self) -> Language:
        """The language to answer in: the sender's own if nobody else will see it, or else the room's."""
        table = self.table
        if not (self.tap or self.in_private or self.ephemeral):
            return self.language
        if table and table.live and (seat := table.seat_of(self.sender.id)) is not None:
            return readers.language_for(table, seat)
        if self.in_private and (table is None or table.room == self.room):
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
    def ephemeral(self) -> bool:
        """Whether the message is in a group, and only the sender sees it."""
        return self.message is not None and self.message.ephemeral_message_id is not None

    @property
    def replied(self) -> Replied | None:
        """The message that a command replies to."""
        return self.message.reply_to_message if self.message and not self.tap else None

    @property
    def person(self) -> Person:
        """The sender. An anonymous admin or a channel is refused, because it could not hold cards."""
        if self.sender.is_bot or (not self.tap and self.message and self.message.sender_chat):
            raise Refused(Denial.ANONYMOUS)
        return Person(self.sender.id, self.sender.first_name, self.own_language)

    @property
    def asker(self) -> int:
        """Who may answer a question that this update raises. Anyone may, if its sender is anonymous."""
        return 0 if self.sender.is_bot else self.sender.id

    @property
    def opener(self) -> int:
        """Whom a new game counts against. All anonymous admins share one id, so for them it is the chat."""
        return self.asker or self.room.chat

    @property
    def receipt(self) -> int:
        """A game keeps this number once it has applied the update, so that a second copy does nothing."""
        return int.from_bytes(hashlib.blake2b(self.identity.encode(), digest_size=4).digest()) + 1

    @property
    def new_game_id(self) -> str:
        """The id for a game that this update opens. A second copy of the update gets the same id."""
        digest = hmac.digest(self.services.secret.encode(), self.identity.encode(), "sha256")
        return b32encode(digest).decode().lower()[:12]

    def buttons(self) -> list[taps.Tap | None]:
        """What the tapped message offers."""
        return taps_on(self.message) if self.message else []

    def now(self) -> float:
        return self.services.now()


def taps_on(message: Message | Replied) -> list[taps.Tap | None]:
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    return [taps.decode(button.callback_data) for row in rows for button in row if button.callback_data]
