"""The three ways to respond: `answer` a tap, `reply` to a command, and `update_chat` to match the game."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from handlers.chat.incoming.context import Context
from handlers.delivery.rate import BUDGETS, Budget, noting_waits
from handlers.delivery.record import UNKNOWN_PICTURE, Refresh, Shown, failure
from handlers.delivery.show import Mode, Wanted, show
from handlers.delivery.snapshot import Snapshot
from handlers.logs import logger
from handlers.messages import Screen
from handlers.ports import Services, TelegramFault, Trouble, Unavailable
from handlers.screens import taps
from handlers.service import games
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


async def act(context: Context, edit: Callable[[Table], Table]) -> Stored[Table]:
    """Apply `edit` to the context's table and save, unless the game has already applied this update."""
    return await games.amend(context.services, context.stored, edit, context.receipt)


async def update_chat(
    context: Context, stored: Stored[Table], *refreshes: Refresh, known: Snapshot | None = None
) -> None:
    """Let the computer and the clock act, and then make the game's messages match the saved game."""
    known = known or await read_so_far(context, stored.value)
    context.updated.add(stored.value.id)
    await catch_up(context.services, stored, context.began, *refreshes, known=known, tapper=context.sender.id)


@asynccontextmanager
async def reading_early(context: Context, tap: taps.Tap | None) -> AsyncIterator[Context]:
    """For a tap in a game, read what the chat shows while the block is loading and saving that game."""
    if not (isinstance(tap, taps.MoveTap) and context.message):
        yield context
        return
    # A hand in a private chat may belong to a game in any group.
    chat = None if context.in_private else context.room.chat
    reading = asyncio.create_task(Snapshot.read_early(context.services, tap.game, chat))
    try:
        yield replace(context, early=reading)
    finally:
        reading.cancel()
        await asyncio.gather(reading, return_exceptions=True)


async def read_so_far(context: Context, table: Table) -> Snapshot | None:
    """What `reading_early` found, unless the chat has been updated since."""
    snapshot = await context.early if context.early and not context.updated else None
    if snapshot and context.room.chat != table.room.chat:
        snapshot.budget = None  # The game has moved to a supergroup, which has a budget of its own.
    return snapshot


async def answer(context: Context, text: str = "", *, alert: bool = False, url: str | None = None) -> bool:
    """Show a notice to the tapper alone, and say whether Telegram is known to have taken it.

    A failure is only logged, so that the chat is still updated.
    """
    if context.tap is None:
        return False
    for _ in range(2):
        try:
            await context.services.telegram.answer(context.tap, text, alert=alert, url=url)
            return True
        except TelegramFault as fault:
            logger.warning("tap not answered", trouble=str(fault))
            if fault.trouble is not Trouble.UNKNOWN or context.now() > context.began + 2:
                break
    return False


@asynccontextmanager
async def answering(
    context: Context, text: str = "", *, alert: bool = False, url: str | None = None
) -> AsyncIterator[None]:
    """Answer the tap, and run the block as soon as the answer is on its way."""
    sending = await context.services.telegram.start(answer(context, text, alert=alert, url=url))
    try:
        yield
    finally:
        await sending


async def reply(
    context: Context, screen: Screen, *, urgent: bool = False, public: bool = False, silent: bool = True
) -> int:
    """Reply as privately as the command or the tap was made. It may come out public, so it holds no secret.

    An `urgent` reply, such as that to the host's /end, goes out even when others flood the group.
    Returns the id of a public reply, or 0.
    """
    telegram, room, message = context.services.telegram, context.room, context.message
    assert message is not None
    async with _replying(context):
        if message.ephemeral_message_id is not None and not public:
            command = None if context.tap else message.ephemeral_message_id
            try:
                await telegram.whisper(room, screen, context.sender.id, tap=context.tap, command=command)
                return 0
            except TelegramFault as fault:
                if fault.passing:
                    raise
                logger.warning("ephemeral reply refused, so it goes to the group", trouble=str(fault))
        if room.private or await _charge_budget(context, urgent):
            shown = Shown(room.chat)
            await _show(context, Wanted("reply", room, screen, rings=not silent), shown)
            return shown.message
    return 0


async def ask_about_game(context: Context, screen: Screen) -> None:
    """Reply with a question about the context's game, or its room's. It is removed when any of them ends."""
    if message := await reply(context, screen, urgent=not context.undecided):
        for stored in context.live if context.undecided else [context.stored]:
            await update_chat(
                context, stored, Refresh("question", context.receipt, context.sender.id, message)
            )


async def is_first_of_backlog(context: Context) -> bool:
    """After downtime many commands come at once. Only a person's first in a minute is worth a reply."""
    now, user, is_first = context.now(), context.sender.id, False

    def note(budget: Budget) -> Budget:
        nonlocal is_first
        is_first = not budget.has_replied(now, user)
        return budget.reply(now, user) if is_first else budget

    await BUDGETS.edit(context.services, context.room.chat, note)
    return is_first


async def revise(context: Context, screen: Screen, shown: Shown | None = None) -> None:
    """Change a reply or a page. By default it is the one whose button was tapped."""
    shown = shown or _tapped(context)
    async with _replying(context):
        if shown.receiver or context.in_private or await _charge_budget(context, urgent=False):
            await _show(context, Wanted("reply", context.room, screen, Mode.EDIT), shown)


async def withdraw_question(context: Context) -> None:
    """Delete the tapped message, which was a question and has now been answered."""
    with suppress(TelegramFault):
        await _show(context, Wanted("question", context.room, Screen(""), Mode.DELETE), _tapped(context))


def _tapped(context: Context) -> Shown:
    message = context.message
    assert message is not None
    if message.ephemeral_message_id is None:
        return Shown(message.chat.id, message.message_id, picture=UNKNOWN_PICTURE)
    return Shown(message.chat.id, message.ephemeral_message_id, context.sender.id, picture=UNKNOWN_PICTURE)


async def _show(context: Context, wanted: Wanted, shown: Shown) -> None:
    await show(context.services, wanted, shown, partial(failure, context.now(), wanted.what), context.began)


@asynccontextmanager
async def _replying(context: Context) -> AsyncIterator[None]:
    """A passing fault makes Telegram repeat a fresh update. Any other is only logged."""
    try:
        async with noting_waits(context.services, context.room.chat):
            yield
    except TelegramFault as fault:
        if fault.passing and _is_worth_retrying(context):
            raise
        logger.warning("command not answered", trouble=str(fault))


async def _charge_budget(context: Context, urgent: bool) -> bool:
    """Whether the group's message budget allows a public reply now. If so, the reply is counted."""
    tables = [context.table] if context.table else [stored.value for stored in context.live]
    user, in_game = context.sender.id, any(table.stage == "playing" for table in tables)
    granted = flooded = False

    def charge(budget: Budget) -> Budget:
        nonlocal granted, flooded
        now = context.now()
        flooded = not urgent and budget.flooded(now, user, in_game=in_game)
        granted = not flooded and budget.can_reply(now, in_game=in_game and not urgent)
        return budget.reply(now, user) if granted else budget

    await BUDGETS.edit(context.services, context.room.chat, charge)
    if not granted and not flooded and _is_worth_retrying(context):
        raise Unavailable("the group's budget is spent")  # Telegram will deliver the command again.
    return granted


def _is_worth_retrying(context: Context) -> bool:
    message = context.message
    return bool(context.tap or (message and context.now() < message.date + REPLY_WITHIN))
