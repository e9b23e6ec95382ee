"""The three ways to respond: `answer` a tap, `reply` to a command, and `update_chat` to match the game."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from handlers.chat.incoming.request import Request
from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import Refresh
from handlers.delivery.snapshot import Snapshot
from handlers.logs import logger
from handlers.messages import Screen
from handlers.ports import Services, TelegramFault, Trouble, Unavailable
from handlers.screens import taps
from handlers.storage.repository import Stored
from handlers.table.model import Table

REPLY_WITHIN = 20
"""A command that could not be answered for this long is dropped, so that it stops blocking its group."""


async def catch_up(
    services: Services,
    stored: Stored[Table],
    began: float,
    *refreshes: Refresh,
    known: Snapshot | None = None,
    tapper: int = 0,
) -> None:
    # Delivery and its screens are loaded here, so that a cold start answers its tap first.
    from handlers import catchup

    await catchup.catch_up(services, stored, began, refreshes, known=known, tapper=tapper)


async def update_chat(
    request: Request, stored: Stored[Table], *refreshes: Refresh, known: Snapshot | None = None
) -> None:
    """Let the computer and the clock act, and then make the game's messages match the saved game."""
    request.updated.add(stored.value.id)
    known = known or await read_so_far(request, stored.value)
    await catch_up(request.services, stored, request.began, *refreshes, known=known, tapper=request.sender.id)


@asynccontextmanager
async def reading_early(request: Request, tap: taps.Tap | None) -> AsyncIterator[None]:
    """For a tap in a game, read what the chat shows while the block is loading and saving that game."""
    if not (isinstance(tap, taps.MoveTap) and request.message):
        yield
        return
    # A hand in a private chat may belong to a game in any group.
    chat = None if request.in_private else request.room.chat
    reading = asyncio.create_task(Snapshot.read_early(request.services, tap.game, chat))
    request.early = reading
    try:
        yield
    finally:
        reading.cancel()
        await asyncio.gather(reading, return_exceptions=True)


async def read_so_far(request: Request, table: Table) -> Snapshot | None:
    """What `reading_early` found, unless it has been used already."""
    reading, request.early = request.early, None
    snapshot = await reading if reading else None
    if snapshot and request.room.chat != table.room.chat:
        snapshot.budget = None  # The game has moved to a supergroup, which has a budget of its own.
    return snapshot


async def answer(request: Request, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
    """Show a notice to the tapper alone. A failure is only logged, so that the chat is still updated."""
    if request.tap is None:
        return
    for _ in range(2):
        try:
            await request.services.telegram.answer(request.tap, text, alert=alert, url=url)
            return
        except TelegramFault as fault:
            logger.warning("tap not answered", trouble=str(fault))
            if fault.trouble is not Trouble.UNKNOWN or request.now() > request.began + 2:
                return


@asynccontextmanager
async def answering(
    request: Request, text: str = "", *, alert: bool = False, url: str | None = None
) -> AsyncIterator[None]:
    """Answer the tap, and run the block as soon as the answer is on its way."""
    answered = await request.services.telegram.start(answer(request, text, alert=alert, url=url))
    try:
        yield
    finally:
        await answered


async def reply(
    request: Request, screen: Screen, *, urgent: bool = False, public: bool = False, silent: bool = True
) -> int:
    """Reply as privately as the request was made. It may come out public, so it holds no secret.

    An `urgent` reply, such as that to the host's /end, goes out even when others flood the group.
    Returns the id of a public reply, or 0.
    """
    telegram, room, message = request.services.telegram, request.room, request.message
    assert message is not None
    async with _replying(request):
        if message.ephemeral_message_id is not None and not public:
            command = None if request.tap else message.ephemeral_message_id
            try:
                await telegram.whisper(room, screen, request.sender.id, tap=request.tap, command=command)
                return 0
            except TelegramFault as fault:
                if fault.passing:
                    raise
                logger.warning("ephemeral reply refused, so it goes to the group", trouble=str(fault))
        if room.private or await _charge_budget(request, urgent):
            return await telegram.send(room, screen, silent=silent)
    return 0


async def revise(request: Request, screen: Screen) -> None:
    """Replace the reply whose button was tapped."""
    telegram, room, message = request.services.telegram, request.room, request.message
    assert message is not None
    async with _replying(request):
        if message.ephemeral_message_id is not None:
            await telegram.edit(room.chat, message.ephemeral_message_id, screen, receiver=request.sender.id)
        elif room.private or await _charge_budget(request, urgent=False):
            await telegram.edit(room.chat, message.message_id, screen)


async def withdraw_question(request: Request) -> None:
    """Delete the tapped message if it was only a question, which has now been answered."""
    telegram, message, offered = request.services.telegram, request.message, request.buttons()
    if not (message and offered and all(isinstance(tap, taps.QuestionTap) for tap in offered)):
        return
    with suppress(TelegramFault):
        if message.ephemeral_message_id is None:
            await telegram.delete(message.chat.id, message.message_id)
        else:
            await telegram.delete(message.chat.id, message.ephemeral_message_id, request.sender.id)


@asynccontextmanager
async def _replying(request: Request) -> AsyncIterator[None]:
    """A passing fault makes Telegram repeat a fresh request. Any other is only logged."""
    try:
        yield
    except TelegramFault as fault:
        if fault.trouble is Trouble.THROTTLED:
            await note_throttle(request, request.room.chat, fault.wait)
        if fault.passing and _is_worth_retrying(request):
            raise
        logger.warning("command not answered", trouble=str(fault))


async def note_throttle(request: Request, chat: int, wait: float, whispers: Iterable[float] = ()) -> None:
    await BUDGETS.update(
        request.services, chat, lambda b: (b or Budget()).throttled(request.now(), wait, whispers)
    )


async def _charge_budget(request: Request, urgent: bool) -> bool:
    """Whether the group's message budget allows a public reply now. If so, the reply is counted."""
    user, in_game = request.sender.id, request.table is not None and request.table.stage == "playing"
    granted = flooded = False

    def charge(stored: Budget | None) -> Budget | None:
        nonlocal granted, flooded
        budget, now = stored or Budget(), request.now()
        flooded = not urgent and budget.flooded(now, user, in_game=in_game)
        granted = not flooded and budget.can_reply(now, in_game=in_game and not urgent)
        return budget.reply(now, user) if granted else None

    await BUDGETS.update(request.services, request.room.chat, charge)
    if not granted and not flooded and _is_worth_retrying(request):
        raise Unavailable("the group's budget is spent")  # Telegram will deliver the command again.
    return granted


def _is_worth_retrying(request: Request) -> bool:
    message = request.message
    return bool(request.tap or (message and request.now() < message.date + REPLY_WITHIN))
