"""Who is told that a turn is theirs, how, and when. No I/O.

A quick table gets a mention when time is running out. At a slow one each turn gets one alert as it begins:
the player's hand is posted in their private chat, and if Telegram refuses that, they are mentioned.

Being asked in a card window could reveal a card. So a window mentions everyone whom the bot is not known to
reach in private, whether they are asked or not, and its private alerts have no public consequence.
"""

from typing import NamedTuple

from handlers.delivery.record import MENTIONS, Delivery, Slot
from handlers.table import quiet
from handlers.table.model import Table
from handlers.table.seat import Turn
from handlers.table.turns import play, unattended

JUST_ACTED = 300
"""A player who moved this many seconds ago is still looking, so their alert waits."""


class Mention(NamedTuple):
    seats: tuple[int, ...]
    turns: tuple[Turn, ...]
    """The message is deleted once these are over."""
    window: bool


def arrange(delivery: Delivery, table: Table, now: float) -> None:
    """Give each player whose private alert is due a new panel in their private chat."""
    if table.pause:
        # A pause may last for days, so the turns that it interrupts are announced again when it ends.
        delivery.alerted.clear()
        delivery.undelivered.clear()
    for turn, due in _private(delivery, table, now).items():
        player = table.players[turn.seat]
        if due <= now and player.user is not None:
            old = delivery.panels.get(player.user)
            old = old.replaces if old and old.alert else old
            visiting = not table.panel_is_private(player)
            delivery.panels[player.user] = Slot(player.user, alert=turn, replaces=old, visiting=visiting)
            delivery.alerted[turn.seat] = turn.prompt


def delivered(delivery: Delivery, slot: Slot) -> None:
    """The panel that the alert replaces may go."""
    if (old := slot.replaces) and old.message:
        delivery.trash.append(Slot(old.chat, old.message, old.receiver))
    delivery.reachable.add(slot.chat)
    slot.alert = slot.replaces = None


def refused(delivery: Delivery, slot: Slot, turn: Turn) -> None:
    """The player keeps the panel that they had, and is mentioned instead."""
    del delivery.panels[slot.chat]
    if slot.replaces:
        delivery.panels[slot.chat] = slot.replaces
    if not turn.window:
        delivery.reachable.discard(slot.chat)
        delivery.undelivered[turn.seat] = turn.prompt


def mentions(delivery: Delivery, table: Table, now: float) -> list[Mention]:
    """The messages that are due in the game's chat."""
    due = [turn for turn, at in _named(delivery, table, now).items() if at <= now]
    found = [
        Mention(tuple(turn.seat for turn in due[n : n + MENTIONS]), tuple(due[n : n + MENTIONS]), False)
        for n in range(0, len(due), MENTIONS)
    ]
    seats, at = _window(delivery, table, now)
    asked = tuple(turn for turn in table.turns if turn.window)
    if at <= now:
        found += [Mention(seats[n : n + MENTIONS], asked, True) for n in range(0, len(seats), MENTIONS)]
    return found


def due_times(delivery: Delivery, table: Table, now: float) -> list[float]:
    named, private = _named(delivery, table, now), _private(delivery, table, now)
    return [*named.values(), *private.values(), _window(delivery, table, now)[1]]


def is_hushed(table: Table, now: float, *, is_alert: bool) -> bool:
    """Whether a new message must make no sound. In a running slow game only the alerts do."""
    in_slow_game = table.settings.slow and table.stage == "playing"
    return (in_slow_game and not is_alert) or quiet.next_loud(table.settings, now) > now


def _private(delivery: Delivery, table: Table, now: float) -> dict[Turn, float]:
    if not table.settings.slow or table.room.private:
        return {}
    return {
        turn: _when(table, (turn.seat,), now)
        for turn in table.turns
        if delivery.alerted.get(turn.seat) != turn.prompt
        and (not turn.window or table.players[turn.seat].user in delivery.reachable)
    }


def _named(delivery: Delivery, table: Table, now: float) -> dict[Turn, float]:
    """The turns, outside windows, that are still owed a mention."""
    reminded = {key for reminder in delivery.reminders for key in reminder.prompts}
    turns = [turn for turn in table.turns if not turn.window and (turn.seat, turn.prompt) not in reminded]
    if not table.settings.slow:
        return {
            turn: unattended.deadline(table, turn, delivery.extra_time(now))
            - play.time_allowed(table, False) / 3
            for turn in turns
        }
    return {
        turn: _when(table, (turn.seat,), now)
        for turn in turns
        if table.room.private or delivery.undelivered.get(turn.seat) == turn.prompt
    }


def _window(delivery: Delivery, table: Table, now: float) -> tuple[tuple[int, ...], float]:
    """The seats that an open window has yet to mention, and when."""
    asked = {(turn.seat, turn.prompt) for turn in table.turns if turn.window}
    if not (asked and table.settings.slow):
        return (), 0
    told = {seat for sent in delivery.reminders if asked.intersection(sent.prompts) for seat in sent.seats}
    seats = tuple(
        seat
        for seat, player in enumerate(table.players)
        if player.presence == "here" and player.user not in delivery.reachable and seat not in told
    )
    return seats, _when(table, seats, now) if seats else 0


def _when(table: Table, seats: tuple[int, ...], now: float) -> float:
    acted_at = max(table.players[seat].acted_at for seat in seats)
    return quiet.next_loud(table.settings, max(now, acted_at + JUST_ACTED))
