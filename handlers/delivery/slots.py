"""Decides which messages a game should have, from the table and from what people asked for."""

from handlers.delivery.record import LAST_PAGE, LOBBY_PAGE, Delivery, Request, Slot
from handlers.table.model import Table


def current_page(table: Table) -> int:
    if table.state is None:
        return LOBBY_PAGE
    return table.state.round if table.live else LAST_PAGE


def arrange(delivery: Delivery, table: Table) -> None:
    chat = table.room.chat
    if delivery.room != table.room:
        # After an upgrade to a supergroup, the old messages are out of reach.
        delivery.room, delivery.boards, delivery.halted_at = table.room, {}, 0
        delivery.panels = {user: slot for user, slot in delivery.panels.items() if not slot.receiver}
    page = current_page(table)
    delivery.boards = {n: slot for n, slot in delivery.boards.items() if slot.message or n == page}
    if table.live or table.state is not None:
        delivery.boards.setdefault(page, Slot(chat))
    requests, delivery.requests = delivery.requests, []
    for request in requests:
        _grant(delivery, request, chat, page)
    if table.state is not None and not table.room.private:
        _place_panels(delivery, table)


def _grant(delivery: Delivery, request: Request, chat: int, page: int) -> None:
    user, receipt = request.user, request.receipt
    match request.kind:
        case "board" if page in delivery.boards and delivery.boards[page].receipt != receipt:
            _discard(delivery, delivery.boards[page])
            delivery.boards[page], delivery.halted_at = Slot(chat, receipt=receipt), 0
        case "private" if not delivery.has_seen(receipt):
            _discard(delivery, delivery.panels.get(user))
            delivery.panels[user] = Slot(user, receipt=receipt)
        case "placeholder":
            _discard(delivery, delivery.panels.get(user))
            delivery.panels[user] = Slot(chat, request.message, user, round=request.round, receipt=receipt)
            # Ephemeral ids are reused: an old panel's id may now be the new one's.
            delivery.trash = [s for s in delivery.trash if (s.receiver, s.message) != (user, request.message)]
        case "redraw" if user in delivery.panels:
            delivery.panels[user].digest = 0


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
