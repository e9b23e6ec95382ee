"""Messages for one person inside a group: the panel's placeholder, and pages of the manual or a replay.

A panel is the message that shows one player their hand and their question.
An ephemeral message is sent with its tap's id. An answer may spend that id, so the answer comes second.
"""

from collections.abc import Iterable
from contextlib import suppress

from handlers.chat.finding import starting_settings
from handlers.chat.incoming.context import Context
from handlers.chat.respond import answer, answering, read_so_far, reply, revise, update_chat
from handlers.delivery.rate import BUDGETS, Urgency, noting_waits
from handlers.delivery.record import Delivery, Refresh, Shown, failure
from handlers.delivery.snapshot import Snapshot
from handlers.limits import LONGEST_HOLD
from handlers.messages import NOTICE_LIMIT, Room, Screen, clip, units
from handlers.ports import TelegramFault, Trouble
from handlers.screens import taps
from handlers.screens.buttons import start_url
from handlers.screens.lobby import replies
from handlers.screens.play import labels
from handlers.service import games
from handlers.storage import chats
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import seats

FRESH = 45
"""Seconds for which a full bot does not replace a hand. The shortest clock is longer."""

MOST_REFUSALS = 3
"""After this many hands in a row that Telegram would not show, the table's hands move to private chats."""


class CameOutPublic(Exception):
    """This server knows no ephemeral messages."""


async def answer_with_panel(
    context: Context,
    stored: Stored[Table],
    notice: str = "",
    *others: Refresh,
    alert: bool = False,
    asked: bool = False,
) -> None:
    """Answer, give the player a fresh panel if they `asked` or have none from this round, and catch up.

    If the panel cannot open in the group, the answer leads to the private chat, or says how to get there.
    """
    table, user = stored.value, context.sender.id
    seat = table.seat_of(user)
    refreshes, known, lacks_panel = list[Refresh](), None, False
    if seat is None or table.state is None or not table.live:
        pass
    elif table.room.private or context.in_private:
        if asked:
            refreshes.append(Refresh("board" if table.room.private else "private", context.receipt, user))
    elif table.panel_is_private(table.players[seat]):
        # A hand that is still in the group could not be deleted, and is never brought up to date.
        lacks_panel = (asked and not notice) or context.ephemeral
    elif context.ephemeral and [type(tap) for tap in context.buttons()] == [taps.Hand]:
        lacks_panel = True  # This placeholder never became a hand, and another may fare no better.
    elif context.tap:
        known = await read_so_far(context, table)
        known = known or await Snapshot.read(context.services, table.id, table.room.chat)
        must_wait = asked and _can_do_without(known.delivery, table, seat, context.now())
        if must_wait:
            busy = context.t(
                "🐢 So many games are on that I cannot send another hand just now. "
                "The one you have still works."
            )
            notice = notice or busy
        move_hands = known.delivery.refusals >= MOST_REFUSALS
        try:
            refreshes = (
                [] if move_hands or must_wait else await _open_placeholder(context, table, known, asked)
            )
        except CameOutPublic:
            move_hands = True
        if move_hands:
            stored = await games.amend(
                context.services, stored, lambda t: seats.move_all_panels(t, "private")
            )
        failed = move_hands or any(refresh.failure for refresh in refreshes)
        lacks_panel = failed and (asked or move_hands or not known.delivery.panel_round(user))
    url = None
    if lacks_panel and asked:
        notice, alert, url = "", False, start_url(table.bot, taps.Hand(table.id))
    elif lacks_panel:
        advice = context.t(
            "Your hand could not be shown here. Tap {hand} to open it.", **labels.on_board(table.settings)
        )
        notice, alert = f"{clip(notice, NOTICE_LIMIT - units(advice) - 1)}\n{advice}", True
    async with answering(context, notice, alert=alert, url=url):
        await update_chat(context, stored, *others, *refreshes, known=known)


async def show_page(context: Context, tap: taps.PageTap, screen: Screen) -> None:
    """Turn the page if the tap came from one that only this person sees; otherwise open it for them."""
    room = context.room
    turns = context.tap and _is_page(context) and (room.private or context.ephemeral)
    if turns or room.private:
        await answer(context)
        await (revise(context, screen) if turns else reply(context, screen))
    elif (whisper := await whisper_page(context, room, screen)) is not None:
        await answer(context)
        if screen.picture:
            await revise(context, screen, Shown(room.chat, whisper, context.sender.id))
    else:
        await answer(context, url=start_url(await context.services.telegram.username(), tap))


def _can_do_without(delivery: Delivery, table: Table, seat: int, now: float) -> bool:
    """Whether a player who asks for another hand must wait, because it would only slow a full bot further.

    They must if their hand is fresh, or if the game is waiting for its share and their clock is not running.
    """
    hand = delivery.panels.get(table.players[seat].user or 0)
    if hand is None or not delivery.share.is_full:
        return False
    running = (delivery.credits.get(turn.key) for turn in table.turns if turn.seat == seat)
    on_the_clock = any(credit and credit.opened_with is None for credit in running)
    is_stalled = delivery.share.next_free(Urgency.PROMPT) > now and not on_the_clock
    return is_stalled or (hand.round == table.begun().round and now < hand.asked_at + FRESH)


def _is_page(context: Context) -> bool:
    """A board or a hand has the same buttons for opening a page, so only their company tells."""
    carried = context.buttons()
    return bool(carried) and all(isinstance(tap, taps.PageTap) for tap in carried)


async def whisper_page(context: Context, room: Room, screen: Screen) -> int | None:
    """Open the page as an ephemeral text, and return its id if that worked."""
    settings = await starting_settings(context)
    budget = await BUDGETS.get_or_new(context.services, room.chat)
    if settings.panels == "private" or budget.crowded(context.now()) or budget.blocked_until > context.now():
        return None
    try:
        return await _whisper(context, room, screen)
    except TelegramFault as fault:
        failure(context.now(), "page", fault)
    except CameOutPublic:
        await chats.choose_settings(context.services, room.chat, settings, panels="private")
    return None


async def _open_placeholder(context: Context, table: Table, known: Snapshot, asked: bool) -> list[Refresh]:
    """Send the message that will become the panel, if one is needed, and tell delivery how that went."""
    services, user, in_round = context.services, context.sender.id, table.begun().round
    opened = known.delivery.panel_round(user)
    if known.delivery.has_seen(context.receipt) or (opened == in_round and not asked):
        return []
    budget = (await known.budget_of(services, table.room.chat)).value
    crowded = budget.crowded(context.now())
    if crowded and opened and not asked:
        return []  # The old panel is further up, but it costs nothing.
    try:
        if budget.blocked_until > context.now() + LONGEST_HOLD:
            raise TelegramFault(Trouble.THROTTLED, "the group must still wait")
        if crowded:
            await BUDGETS.edit(services, table.room.chat, lambda budget: budget.spend(context.now()))
        placeholder = replies.placeholder(context.t, table.id)
        message = await _whisper(context, table.room, placeholder, known.delivery.suspect_whispers)
    except TelegramFault as fault:
        known.budget = None
        return [Refresh("failed", context.receipt, user, failure=failure(context.now(), "hand", fault))]
    return [Refresh("placeholder", context.receipt, user, message, in_round)]


async def _whisper(context: Context, room: Room, screen: Screen, earlier: Iterable[float] = ()) -> int:
    """Send an ephemeral message. `earlier` are the times of the game's others."""
    services = context.services
    async with noting_waits(services, room.chat, earlier):
        private, public = await services.telegram.whisper(room, screen, context.sender.id, tap=context.tap)
    if private is None:
        with suppress(TelegramFault):
            await services.telegram.delete(room.chat, public)
        await BUDGETS.edit(services, room.chat, lambda budget: budget.spend(context.now()))
        raise CameOutPublic
    return private
