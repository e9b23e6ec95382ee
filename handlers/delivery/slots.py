"""Decides which messages a game should have, from the table and from what people asked for."""

from handlers.delivery.record import LAST_PAGE, LOBBY_PAGE, Delivery, Refresh, Slot
from handlers.table.model import Table

REPOST_AFTER = 30
"""Anyone may send /board, so a group gets at most one repost in this many seconds."""


def current_page(table: Table) -> int:
    if table.state is None:
        return LOBBY_PAGE
    return table.state.round if table.live else LAST_PAGE


def arrange(delivery: Delivery, table: Table, now: float) -> None:
    chat = table.room.chat
    if delivery.room != table.room:
        # After an upgrade to a supergroup, the old messages are out of reach.
        delivery.room, delivery.boards, delivery.halted_at = table.room, {}, 0
        delivery.reminders = []
        delivery.panels = {user: slot for user, slot in delivery.panels.items() if not slot.receiver}
    page = current_page(table)
    delivery.boards = {n: slot for n, slot in delivery.boards.items() if slot.message or n == page}
    if table.live or table.state is not None:
        delivery.boards.setdefault(page, Slot(chat))
    requests, delivery.requests = delivery.requests, []
    for request in requests:
        if request.kind == "board":
            _repost(delivery, table, request.receipt, now)
        else:
            _grant_panel(delivery, request, chat)
    _clear_reminders(delivery, table)
    if table.state is not None and not table.room.private:
        _place_panels(delivery, table)


def _repost(delivery: Delivery, table: Table, receipt: int, now: float) -> None:
    page, delivery.halted_at = current_page(table), 0
    old = delivery.boards.get(page)
    if old and old.receipt != receipt and (table.room.private or now > old.asked_at + REPOST_AFTER):
        _discard(delivery, old)
        delivery.boards[page] = Slot(old.chat, receipt=receipt, asked_at=now)


def _clear_reminders(delivery: Delivery, table: Table) -> None:
    asked = {(turn.seat, turn.prompt) for turn in table.turns}
    for reminder in [reminder for reminder in delivery.reminders if asked.isdisjoint(reminder.prompts)]:
        delivery.reminders.remove(reminder)
        _discard(delivery, Slot(table.room.chat, reminder.message))


def _grant_panel(delivery: Delivery, request: Refresh, chat: int) -> None:
    user, receipt = request.user, request.receipt
    match request.kind:
        case "private" if not delivery.has_seen(receipt):
            _discard(delivery, delivery.panels.get(user))
            delivery.panels[user] = Slot(user, receipt=receipt)
        case "placeholder":
            _discard(delivery, delivery.panels.get(user))
            delivery.panels[user] = Slot(chat, request.message, user, round=request.round, receipt=receipt)
            # Ephemeral ids are reused: an old panel's id may now be the new one's.
            delivery.trash = [s for s in delivery.trash if (s.receiver, s.message) != (user, request.message)]
        case "redraw" if user in delivery.panels:
            slot = delivery.panels[user]
            slot.digest = 0
            if not slot.receiver and request.message != slot.message:
                # The tap came from a double that a crash left in their private chat.
                _discard(delivery, Slot(user, request.message))


def _place_panels(delivery: Delivery, table: Table) -> None:
    for user, player in table.people:
        private = table.panel_is_private(player)
        if user in delivery.panels and private == bool(delivery.panels[user].receiver):
            _discard(delivery, delivery.panels.pop(user))
        if private and table.live and player.presence == "here":
            delivery.panels.setdefault(user, Slot(user))


def _discard(delivery: Delivery, slot: Slot | None) -> None:
    if slot and slot.message:
        delivery.trash.append(Slot(slot.chat, slot.message, slot.receiver))
