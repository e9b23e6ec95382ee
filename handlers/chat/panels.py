"""Messages for one person inside a group: the panel's placeholder, and pages of the manual or a replay."""

from contextlib import suppress

from msgspec.structs import replace

from handlers.chat.request import Request
from handlers.chat.respond import answer, note_throttle, reply, update_chat
from handlers.delivery.rate import BUDGETS, Budget
from handlers.delivery.record import DELIVERIES, Delivery, Refresh
from handlers.logs import logger
from handlers.messages import Room, Screen
from handlers.ports import TelegramFault, Trouble
from handlers.screens import taps
from handlers.screens.buttons import start_url
from handlers.screens.play import panel
from handlers.service import games
from handlers.storage import chats
from handlers.storage.repository import Stored
from handlers.table import seats
from handlers.table.model import Table
from handlers.table.settings import Settings

LONGEST_WAIT = 4
"""Seconds to wait out a 429 on an ephemeral send. The queue cannot retry one: its tap would be too old."""


class CameOutPublic(Exception):
    """This server knows no ephemeral messages."""


async def sync_with_panel(request: Request, stored: Stored[Table], *, asked: bool) -> None:
    """Give the tapper a fresh panel if they `asked` or have none from this round, and catch up."""
    table, user = stored.value, request.sender.id
    seat = table.seat_of(user)
    requests = []
    if seat is None or table.state is None or not table.live:
        pass
    elif table.room.private or request.in_private:
        if asked:
            requests.append(Refresh("board" if table.room.private else "private", request.receipt, user))
    elif request.tap and not table.panel_is_private(table.players[seat]):
        try:
            requests = await _open_placeholder(request, table, asked)
        except CameOutPublic:
            stored = await _give_up_on_whispers(request, stored)
    await update_chat(request, stored, *requests)


async def show_page(request: Request, tap: taps.Manual | taps.Replay, screen: Screen) -> None:
    """Turn the page if the tap came from one that only this person sees; otherwise open it for them."""
    telegram, message, room = request.services.telegram, request.message, request.room
    assert message is not None
    if request.tap and _is_page(request) and (room.private or message.ephemeral_message_id is not None):
        await answer(request)
        with suppress(TelegramFault):
            if message.ephemeral_message_id is None:
                await telegram.edit(room.chat, message.message_id, screen)
            else:
                await telegram.edit_whisper(
                    room.chat, request.sender.id, message.ephemeral_message_id, screen
                )
    elif room.private:
        await answer(request)
        await reply(request, screen)
    elif await _whisper_page(request, room, screen):
        await answer(request)
    else:
        await answer(request, url=start_url(await telegram.username(), tap))


async def must_wait_too_long(request: Request, room: Room) -> bool:
    """Whether Telegram has told this group to wait for longer than a tap can."""
    budget = await BUDGETS.get(request.services, room.chat) or Budget()
    return budget.blocked_until > request.began + LONGEST_WAIT


def _is_page(request: Request) -> bool:
    carried = request.buttons()
    return bool(carried) and all(isinstance(tap, taps.Manual | taps.Replay) for tap in carried)


async def _whisper_page(request: Request, room: Room, screen: Screen) -> bool:
    group = await chats.GROUPS.get(request.services, room.chat)
    settings = (group and group.settings) or Settings(language=request.language)
    budget = await BUDGETS.get(request.services, room.chat) or Budget()
    if settings.panels == "private" or budget.crowded(request.now()) or budget.blocked_until > request.now():
        return False
    try:
        return await _whisper(request, room, screen) is not None
    except CameOutPublic:
        await chats.remember_settings(request.services, room.chat, replace(settings, panels="private"))
        return False


async def _open_placeholder(request: Request, table: Table, asked: bool) -> list[Refresh]:
    services, user, in_round = request.services, request.sender.id, table.begun().round
    delivery = await DELIVERIES.get(services, table.id) or Delivery()
    opened = delivery.panel_round(user)
    if delivery.has_seen(request.receipt) or (opened == in_round and not asked):
        return []
    budget = await BUDGETS.get(services, table.room.chat) or Budget()
    crowded = budget.crowded(request.now())
    if crowded and opened and not asked:
        return []  # the old panel is further up, but it costs nothing
    if not await _wait_out(request, budget.blocked_until - request.now()):
        return []
    if crowded:
        await BUDGETS.update(services, table.room.chat, lambda b: (b or Budget()).spend(request.now()))
    message = await _whisper(request, table.room, panel.placeholder(request.t, table.id))
    return [] if message is None else [Refresh("placeholder", request.receipt, user, message, in_round)]


async def _whisper(request: Request, room: Room, screen: Screen) -> int | None:
    services = request.services
    while True:
        try:
            private, public = await services.telegram.whisper(
                room, screen, request.sender.id, tap=request.tap
            )
            break
        except TelegramFault as fault:
            logger.warning("call failed", call="whisper", trouble=str(fault))
            if fault.trouble is not Trouble.THROTTLED:
                return None
            await note_throttle(request, room.chat, fault.wait)
            if not await _wait_out(request, max(1, fault.wait)):
                return None
    if private is None:
        with suppress(TelegramFault):
            await services.telegram.delete(room.chat, public)
        await BUDGETS.update(services, room.chat, lambda b: (b or Budget()).spend(request.now()))
        raise CameOutPublic
    return private


async def _wait_out(request: Request, wait: float) -> bool:
    if request.now() + wait > request.began + LONGEST_WAIT and wait > 0:
        return False
    if wait > 0:
        await request.services.sleep(wait)
    return True


async def _give_up_on_whispers(request: Request, stored: Stored[Table]) -> Stored[Table]:
    return await games.amend(request.services, stored, lambda table: seats.move_all_panels(table, "private"))
