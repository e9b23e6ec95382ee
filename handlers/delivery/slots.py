"""Decides which messages a game should have, from the table and from what people asked for."""

from handlers.delivery import alerts
from handlers.delivery.record import LAST_PAGE, LOBBY_PAGE, Delivery, Failure, Refresh, Slot
from handlers.ports import Trouble
from handlers.table.model import Table

REPOST_AFTER = 30
"""Anyone may send /board, so a group gets at most one repost in this many seconds."""

BURIED_BY = 10
"""A board with this many messages below it is off a phone's screen."""

_SUPERGROUPS_BELOW = -(10**12)


def current_page(table: Table) -> int:
    if table.state is None:
        return LOBBY_PAGE
    return table.state.round if table.live else LAST_PAGE


def arrange(delivery: Delivery, table: Table, now: float) -> None:
    chat = table.room.chat
    if delivery.room is None or delivery.room.chat != chat:
        # After an upgrade to a supergroup, the old messages are out of reach.
        delivery.boards = {}
        delivery.reminders, delivery.posted, delivery.round_post = [], {}, 0
        delivery.panels = {user: slot for user, slot in delivery.panels.items() if not slot.receiver}
    if delivery.room != table.room:
        delivery.room, delivery.halted = table.room, False
    page = current_page(table)
    delivery.boards = {n: slot for n, slot in delivery.boards.items() if slot.message or n == page}
    if table.live or table.state is not None:
        delivery.boards.setdefault(page, Slot(chat))
    _follow_posts(delivery, table, now)
    if table.settings.keep == "two" and table.state is not None:
        for old in [n for n in delivery.posted if LOBBY_PAGE < n < table.state.round - 1]:
            discard(delivery, Slot(chat, delivery.posted.pop(old)))
            delivery.boards.pop(old, None)
    requests, delivery.requests = delivery.requests, []
    for request in requests:
        if request.kind == "board":
            _repost(delivery, table, request.receipt, now)
        elif request.failure:
            delivery.last_error = request.failure
            delivery.refusals += _is_refusal(request.failure)
        else:
            _grant_panel(delivery, table, request, now)
    if delivery.halted_at and page in delivery.boards and not delivery.boards[page].digest:
        # A chat that refuses even the board says nothing about whether it would show hands.
        delivery.refusals = 0
    _clear_reminders(delivery, table)
    if table.state is not None and not table.room.private:
        _place_panels(delivery, table)
        alerts.arrange(delivery, table, now)


def _is_refusal(failure: Failure) -> bool:
    """Whether Telegram would not take the call, as opposed to a fault that will pass."""
    return failure.trouble not in (Trouble.THROTTLED.name, Trouble.UNKNOWN.name, Trouble.TAP_EXPIRED.name)


def is_buried(delivery: Delivery, board: Slot) -> bool:
    """Whether a board is probably off the screen, going by the last round and by the bot's later posts."""
    later = [reminder.message for reminder in delivery.reminders]
    return bool(board.message) and (
        delivery.busy or _far_apart(board.chat, board.message, max(later, default=0))
    )


def board_url(delivery: Delivery) -> str:
    """A link to the newest board. Only a supergroup's messages have links."""
    if not (delivery.room and delivery.posted and delivery.room.chat < _SUPERGROUPS_BELOW):
        return ""
    return f"https://t.me/c/{_SUPERGROUPS_BELOW - delivery.room.chat}/{delivery.posted[max(delivery.posted)]}"


def _far_apart(chat: int, earlier: int, later: int) -> bool:
    """The bot does not see what people write, but in a supergroup every message takes the next id."""
    return chat < _SUPERGROUPS_BELOW and earlier > 0 and later - earlier > BURIED_BY


def _follow_posts(delivery: Delivery, table: Table, now: float) -> None:
    """Note where each round's board is, and learn from a new page's id how busy the chat has been."""
    chat, page = table.room.chat, current_page(table)
    new = delivery.boards.get(page)
    if new and new.message and page not in delivery.posted:
        last = max(delivery.posted, default=LOBBY_PAGE)
        if last != LOBBY_PAGE and not delivery.busy and _far_apart(chat, delivery.posted[last], new.message):
            # The last reveal turns out to be buried. The new message takes it over, and another follows.
            discard(delivery, Slot(chat, delivery.posted[last]))
            delivery.boards[last] = Slot(chat, new.message, picture=new.picture)
            delivery.boards[page] = Slot(chat, asked_at=now)
            delivery.busy = True
        else:
            delivery.busy = _far_apart(chat, delivery.round_post, new.message)
            delivery.round_post = new.message
    delivery.posted |= {n: slot.message for n, slot in delivery.boards.items() if slot.message}


def _repost(delivery: Delivery, table: Table, receipt: int, now: float) -> None:
    page = current_page(table)
    old = delivery.boards.get(page)
    if old and old.receipt != receipt and (table.room.private or now > old.asked_at + REPOST_AFTER):
        discard(delivery, old)
        delivery.boards[page] = Slot(old.chat, receipt=receipt, asked_at=now, revealed=old.revealed)


def _clear_reminders(delivery: Delivery, table: Table) -> None:
    asked = {(turn.seat, turn.prompt) for turn in table.turns}
    for reminder in [reminder for reminder in delivery.reminders if asked.isdisjoint(reminder.prompts)]:
        delivery.reminders.remove(reminder)
        discard(delivery, Slot(table.room.chat, reminder.message))


def _grant_panel(delivery: Delivery, table: Table, request: Refresh, now: float) -> None:
    user, receipt, chat = request.user, request.receipt, table.room.chat
    match request.kind:
        case "private" if not delivery.has_seen(receipt):
            _drop_panel(delivery, user)
            visiting = any(u == user and not table.panel_is_private(p) for u, p in table.people)
            delivery.panels[user] = Slot(user, receipt=receipt, visiting=visiting)
        case "placeholder":
            delivery.note_whisper(now)
            _drop_panel(delivery, user)
            delivery.panels[user] = Slot(chat, request.message, user, round=request.round, receipt=receipt)
            # Ephemeral ids are reused: an old panel's id may now be the new one's.
            delivery.trash = [s for s in delivery.trash if (s.receiver, s.message) != (user, request.message)]
        case "redraw" if user in delivery.panels:
            slot = delivery.panels[user]
            slot.digest = 0
            if not slot.receiver and request.message != slot.message:
                # The tap came from a double that a crash left in their private chat.
                discard(delivery, Slot(user, request.message))


def _place_panels(delivery: Delivery, table: Table) -> None:
    if table.settings.panels == "private":
        delivery.refusals = 0
    for user in delivery.panels.keys() - dict(table.people).keys():
        _drop_panel(delivery, user)  # A latecomer has their seat, which the panel offers back.
    for user, player in table.people:
        private = table.panel_is_private(player)
        slot = delivery.panels.get(user)
        if slot and private == bool(slot.receiver) and not slot.visiting:
            discard(delivery, delivery.panels.pop(user))
        if private and table.live and player.presence == "here":
            delivery.panels.setdefault(user, Slot(user))


def _drop_panel(delivery: Delivery, user: int) -> None:
    if slot := delivery.panels.pop(user, None):
        discard(delivery, slot)
        discard(delivery, slot.replaces)


def discard(delivery: Delivery, slot: Slot | None) -> None:
    if slot and slot.message:
        delivery.trash.append(Slot(slot.chat, slot.message, slot.receiver))
