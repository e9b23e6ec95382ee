"""Decides which messages a game has, from the table, what people asked for, and what was refused."""

from handlers.delivery import alerts, hands, history, notices
from handlers.delivery.record import (
    PODIUM,
    UNKNOWN_PICTURE,
    Delivery,
    Gist,
    History,
    Refresh,
    Shown,
    current_board,
    needs_board,
)
from handlers.ports import Trouble
from handlers.table.model import Table
from handlers.table.people import matches

REPOST_AFTER = 30
"""Anyone may send /board, so a group gets at most one repost in this many seconds."""

_PASSING = (Trouble.THROTTLED.name, Trouble.UNKNOWN.name, Trouble.TAP_EXPIRED.name)


def arrange(delivery: Delivery, table: Table, now: float) -> None:
    _follow_room(delivery, table)
    chat, current = table.room.chat, current_board(table)
    # A finished round whose new post never came out keeps its old message.
    boards = {n: s if s.message or n in (current, PODIUM) else s.replaces for n, s in delivery.boards.items()}
    delivery.boards = {number: shown for number, shown in boards.items() if shown}
    if needs_board(table):
        delivery.boards.setdefault(current, Shown(chat))
    if matches.is_over(table) and (table.state is None or delivery.boards[current].message):
        delivery.boards.setdefault(PODIUM, Shown(chat))
    history.follow(delivery, table, now)
    alerts.conclude(delivery, table)
    _drop_refused(delivery)
    requests, delivery.requests = delivery.requests, []
    for request in requests:
        _grant(delivery, table, request, now)
    if current in delivery.boards and delivery.boards[current].retry_at:
        # A chat that refuses even the board says nothing about whether it would show hands.
        delivery.refusals = 0
    if table.state is not None and not table.room.private:
        _place_panels(delivery, table)
    alerts.arrange(delivery, table, now)
    notices.arrange(delivery, table, now)


def _follow_room(delivery: Delivery, table: Table) -> None:
    if delivery.room is None or delivery.room.chat != table.room.chat:
        # After an upgrade to a supergroup, the old messages are out of reach.
        delivery.boards, delivery.reminders, delivery.history = {}, [], History()
        delivery.panels = {user: shown for user, shown in delivery.panels.items() if not shown.receiver}
        delivery.notices = {k: s for k, s in delivery.notices.items() if k[0] == "call" and s.message}
    if delivery.room != table.room:
        delivery.room = table.room
        for board in delivery.boards.values():
            board.refused_at = 0


def _drop_refused(delivery: Delivery) -> None:
    """A refused panel gives way to the one before it. A private one with no such forerunner stays, so
    that the board can say that it is lost.
    """
    delivery.trash = [
        Shown(old.chat, old.message, picture=UNKNOWN_PICTURE, undeletable=True) if old.refused_at else old
        for old in delivery.trash
        if not (old.refused_at and (old.undeletable or old.receiver))
    ]
    for user, shown in list(delivery.panels.items()):
        if shown.refused_at and (shown.receiver or (shown.replaces and not shown.replaces.receiver)):
            delivery.fall_back(user)
        elif shown.refused_at:
            delivery.discard(shown.replaces)
            shown.replaces = None


def _grant(delivery: Delivery, table: Table, request: Refresh, now: float) -> None:
    user, receipt, chat, current = request.user, request.receipt, table.room.chat, current_board(table)
    board, panel = delivery.boards.get(current), delivery.panels.get(user)
    match request.kind:
        case "board" if board and board.receipt != receipt:
            if table.room.private or now > board.asked_at + REPOST_AFTER:
                again = Shown(chat, gist=Gist(revealed=board.gist.revealed), receipt=receipt, asked_at=now)
                delivery.boards[current] = delivery.renew(board, again)
        case "private" if not delivery.has_seen(receipt):
            elsewhere = any(u == user and not table.panel_is_private(p) for u, p in table.people)
            delivery.panels[user] = delivery.renew(panel, Shown(user, receipt=receipt, elsewhere=elsewhere))
        case "placeholder":
            delivery.note_whisper(now)
            delivery.share.spend(now)
            new = Shown(chat, request.message, user, round=request.round, receipt=receipt, asked_at=now)
            delivery.panels[user] = delivery.renew(panel, new)
            # Ephemeral ids are reused: an old panel's id may now be the new one's.
            delivery.trash = [s for s in delivery.trash if (s.receiver, s.message) != (user, new.message)]
            if new.replaces and (new.replaces.receiver, new.replaces.message) == (user, new.message):
                new.replaces = None
        case "redraw" if panel:
            panel.digest = 0
            if not panel.receiver and request.message != panel.message:
                # The tap came from a double that a crash left in their private chat.
                delivery.discard(Shown(user, request.message))
        case "request" if notice := delivery.notices.get(("request", user)):
            if now > notice.asked_at + REPOST_AFTER:
                notices.post_anew(delivery, table, ("request", user), now)
        case "question":
            delivery.discard(delivery.notices.get(("question", user)))
            delivery.notices["question", user] = Shown(chat, request.message)
        case "failed" if request.failure:
            delivery.last_error = request.failure
            delivery.refusals += request.failure.trouble not in _PASSING


def _place_panels(delivery: Delivery, table: Table) -> None:
    """Keep each player's panel where they or the table want it."""
    if table.settings.panels == "private":
        delivery.refusals = 0
    for user in delivery.panels.keys() - dict(table.people).keys():
        # A latecomer has their seat, which the panel offers back.
        delivery.discard(delivery.panels.pop(user))
    for user, player in table.people:
        private, shown = table.panel_is_private(player), delivery.panels.get(user)
        misplaced = shown and private == bool(shown.receiver) and not shown.elsewhere
        if private and table.live and player.presence == "here" and (misplaced or not shown):
            delivery.panels[user] = delivery.renew(shown, Shown(user))
        elif misplaced or (shown and _is_spent(delivery, table, user, shown)):
            delivery.discard(delivery.panels.pop(user))


def _is_spent(delivery: Delivery, table: Table, user: int, shown: Shown) -> bool:
    """Where a new hand may not open, the old one is kept up instead."""
    seat = table.seat_of(user)
    return (
        seat is not None
        and not (delivery.throttled or delivery.refusals)
        and hands.is_spent(table, seat, shown)
    )
