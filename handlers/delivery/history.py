"""Follows where a game's boards are in the chat, and moves a reveal down if people's talk has buried it."""

from handlers.delivery.record import LOBBY, Delivery, Shown, current_board
from handlers.table.model import Table

BURIED_BY = 10
"""A board with this many messages below it is off a phone's screen."""

_SUPERGROUPS_BELOW = -(10**12)


def follow(delivery: Delivery, table: Table, now: float) -> None:
    """Note where each board is, learn from a new one's id how busy the chat is, and drop unwanted ones."""
    chat, number, history = table.room.chat, current_board(table), delivery.history
    new, posted = delivery.boards.get(number), history.posted
    if new and new.message and number not in posted:
        last = max(posted, default=LOBBY)
        if last != LOBBY and not history.busy and _far_apart(chat, posted[last], new.message):
            # The last reveal turns out to be buried. The new message takes it over, and another follows.
            delivery.boards[last] = Shown(
                chat, new.message, replaces=Shown(chat, posted[last]), picture=new.picture
            )
            delivery.boards[number] = Shown(chat, asked_at=now)
            history.busy = True
        else:
            history.busy = _far_apart(chat, history.round_post, new.message)
            history.round_post = new.message
    posted |= {n: shown.message for n, shown in delivery.boards.items() if shown.message}
    if table.settings.keep == "two" and table.state is not None:
        for old in [n for n in posted if LOBBY < n < table.state.round - 1]:
            message = posted.pop(old)
            delivery.discard(delivery.boards.pop(old, Shown(chat, message)))


def is_buried(delivery: Delivery, board: Shown) -> bool:
    """Whether a board is probably off the screen, going by the last round and by the bot's later posts."""
    latest = max((reminder.shown.message for reminder in delivery.reminders), default=0)
    return delivery.history.busy or _far_apart(board.chat, board.message, latest)


def board_url(delivery: Delivery) -> str:
    """A link to the newest board. Only a supergroup's messages have links."""
    posted = delivery.history.posted
    if not (delivery.room and posted and delivery.room.chat < _SUPERGROUPS_BELOW):
        return ""
    return f"https://t.me/c/{_SUPERGROUPS_BELOW - delivery.room.chat}/{posted[max(posted)]}"


def _far_apart(chat: int, earlier: int, later: int) -> bool:
    """The bot does not see what people write, but in a supergroup every message takes the next id."""
    return chat < _SUPERGROUPS_BELOW and earlier > 0 and later - earlier > BURIED_BY
