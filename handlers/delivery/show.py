"""Makes one message look as it should: a board, a panel, a page or a reply.

Telegram's list of error texts is open, so this goes by outcome. When a call is refused, it tries the next
simplest way.
"""

import enum
import math
import zlib
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from handlers.delivery.rate import Urgency
from handlers.delivery.record import UNKNOWN_PICTURE, Gist, Shown
from handlers.limits import LAST_CALL
from handlers.logs import log_bug
from handlers.messages import PANEL_LIMIT, Room, Screen, clip, escape, plain
from handlers.ports import Services, TelegramFault, Trouble
from handlers.screens import picture

MOST_TRIES = 3
"""Failures after which a message is posted anew as text, and a finished round's board is left as it is."""


class Mode(enum.Enum):
    KEEP_UP = enum.auto()
    """Edit the message, and post it anew if that is refused."""
    EDIT = enum.auto()
    """Never post it: it is not worth a second message, or it is a secret in a group."""
    POST = enum.auto()
    """Post it at the bottom of the chat, although it could be edited."""
    DELETE = enum.auto()


@dataclass(frozen=True)
class Wanted:
    """How one message should look, and how much that matters."""

    what: str
    """The kind of message, for the log."""
    to: Room
    screen: Screen
    mode: Mode = Mode.KEEP_UP
    as_text: Callable[[], Screen] | None = None
    """What to show if the picture cannot be shown. By default that is its caption."""
    rings: bool = False
    may_leave_topic: bool = False
    """If its topic refuses it, it goes to the main chat."""
    urgency: Urgency = Urgency.PROMPT
    uses_budget: bool = False
    """It counts against its group's 20 messages a minute."""
    is_awaited: bool = False
    """Its reader has just tapped and is watching it, so it goes out even beyond the game's share."""
    patience: float = math.inf
    """Seconds out of date after which it goes before everything but questions and reveals."""
    not_before: float = 0
    gist: Gist = Gist()  # noqa: RUF009
    asks: tuple[int, ...] = ()
    """The seats that cannot see their question until it is up."""
    linger: float = 0
    """Seconds for which it should stay the newest board."""

    @cached_property
    def image(self) -> bytes | None:
        """The picture, drawn when it is first needed. None if drawing it fails."""
        try:
            return picture.draw(self.screen.picture) if self.screen.picture else None
        except Exception as error:
            log_bug(error)
            return None

    @cached_property
    def text(self) -> Screen:
        return self.as_text() if self.as_text and self.screen.picture else replace(self.screen, picture=None)

    def screens(self) -> Iterator[Screen]:
        """From the best to the plainest, which is short text without markup. The buttons matter most."""
        if self.screen.picture:
            yield self.screen
        yield self.text
        yield Screen(escape(clip(plain(self.text.text), PANEL_LIMIT)), self.text.keyboard)

    def draw_ahead(self, shown: Shown) -> bytes | None:
        """Draw the picture now, if it will have to be uploaded."""
        return self.image if self.needs_upload(shown) else None

    def needs_upload(self, shown: Shown) -> bool:
        """Whether it has a picture that the message is not known to show."""
        is_known = digest(self.screen.picture) == shown.picture and not shown.recheck_at
        return self.screen.picture is not None and not is_known


def digest(content: object) -> int:
    """A checksum that is never 0, which stands for unknown content."""
    return zlib.crc32(msgspec.msgpack.encode(content)) + 1


class _Way(NamedTuple):
    to: Room
    screen: Screen
    call: Callable[[], Awaitable[None]]
    posts: bool = False


async def show(
    services: Services,
    wanted: Wanted,
    shown: Shown,
    on_fault: Callable[[TelegramFault], object],
    began: float,
) -> Room:
    """Send, edit or delete the message, note the result in `shown`, and return where it is now.

    Every failed call goes to `on_fault`, and the last is raised if no way worked. A new post leaves the old
    message in `shown.replaces`, for the caller to delete. The invocation started at `began`.
    """
    ways = _ways(services, wanted, shown)
    way = next(ways)
    while True:
        try:
            await way.call()
        except TelegramFault as fault:
            on_fault(fault)
            ways = _still_worth_trying(ways, way, fault, shown)
            if (other := next(ways, None)) is None:
                raise
            way = other
            if services.now() > began + LAST_CALL:
                raise TelegramFault(Trouble.UNKNOWN, "no time for another way") from None
        else:
            shown.digest = digest(way.screen if way.screen.picture else wanted.text)
            return way.to


def _still_worth_trying(
    ways: Iterator[_Way], failed: _Way, fault: TelegramFault, shown: Shown
) -> Iterator[_Way]:
    if fault.trouble in (Trouble.REJECTED, Trouble.NO_PHOTOS, Trouble.TAP_EXPIRED):
        return ways
    if fault.trouble is not Trouble.UNKNOWN or shown.failures < MOST_TRIES:
        return iter(())
    # The call keeps getting no answer. A text may get through where an upload does not, such as on a poor
    # connection, and a post where an edit does not.
    if failed.screen.picture:
        return (way for way in ways if not way.screen.picture)
    return (way for way in ways if way.posts and not failed.posts)


def _ways(services: Services, wanted: Wanted, shown: Shown) -> Iterator[_Way]:
    telegram, to = services.telegram, wanted.to
    if wanted.mode is Mode.DELETE:
        yield _Way(to, wanted.screen, partial(telegram.delete, shown.chat, shown.message, shown.receiver))
        return
    if wanted.mode is Mode.EDIT or (shown.message and wanted.mode is Mode.KEEP_UP):
        for screen in wanted.screens():
            # A text can become a photo, but never the reverse. A new post beats an outdated picture.
            if (
                wanted.mode is Mode.KEEP_UP
                and not screen.picture
                and (wanted.screen.picture or shown.picture)
            ):
                break
            edit = partial(_edit, services, wanted, shown, screen)
            if shown.picture == UNKNOWN_PICTURE and not screen.picture:
                yield _Way(to, screen, partial(edit, caption=False))
            yield _Way(to, screen, partial(edit, caption=bool(shown.picture)))
        if wanted.mode is Mode.EDIT:
            return
    for screen in wanted.screens():
        yield _Way(to, screen, partial(_post, services, wanted, shown, screen, to), posts=True)
    if to.topic and wanted.may_leave_topic:
        main = Room(to.chat)
        yield _Way(main, wanted.text, partial(_post, services, wanted, shown, wanted.text, main), posts=True)


async def _edit(services: Services, wanted: Wanted, shown: Shown, screen: Screen, *, caption: bool) -> None:
    image = _image_of(wanted) if screen.picture and wanted.needs_upload(shown) else None
    try:
        await services.telegram.edit(
            shown.chat, shown.message, screen, receiver=shown.receiver, image=image, caption=caption
        )
    except TelegramFault as fault:
        # While a recheck is due, an earlier upload may have landed after the last known one.
        if image and (fault.trouble is Trouble.UNKNOWN or shown.recheck_at):
            shown.picture = UNKNOWN_PICTURE
        raise
    shown.picture = digest(screen.picture) if image else shown.picture


async def _post(services: Services, wanted: Wanted, shown: Shown, screen: Screen, to: Room) -> None:
    image = _image_of(wanted) if screen.picture else None
    rings = wanted.rings and not shown.message
    message = await services.telegram.send(to, screen, silent=not rings, image=image)
    if shown.message:
        shown.replaces = Shown(shown.chat, shown.message, replaces=shown.replaces)
    shown.message, shown.picture = message, digest(screen.picture) if image else 0
    shown.text_only |= bool(wanted.screen.picture) and not image


def _image_of(wanted: Wanted) -> bytes:
    if wanted.image is None:
        raise TelegramFault(Trouble.REJECTED, "the picture could not be drawn")
    return wanted.image
