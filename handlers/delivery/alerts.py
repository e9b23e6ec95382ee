"""Who is told that a turn is theirs, how, and when. No I/O.

A quick table gets a mention when time is running out. At a slow one each turn gets one alert as it begins:
the player's hand is posted in their private chat, and if Telegram refuses that, they are mentioned.
A slow game's ending is told in the same way, as a last turn of everyone's.

A card window mentions those whom the board names, unless the bot is known to reach them in private. If who
is asked is a secret, it mentions all such players, asked or not. Its private alerts have no public effect.
"""

import game
from handlers.delivery import credits
from handlers.delivery.record import MENTIONS, Alert, Delivery, Reminder, Shown, current_board
from handlers.table import quiet
from handlers.table.clock import Clock
from handlers.table.model import DAY, Table
from handlers.table.seat import Turn
from handlers.table.turns import unattended, windows

JUST_ACTED = 300
"""A player who moved this many seconds ago is still looking, so their alert waits."""

THE_END = -1
"""Stands for a prompt's id in the turn that tells of the ending."""


def conclude(delivery: Delivery, table: Table) -> None:
    """Note how the alerts and reminders that were due have fared."""
    for seat, alert in delivery.alerts.items():
        user = table.players[seat].user or 0
        panel = delivery.panels.get(user)
        if alert.state != "due":
            continue
        if panel and panel.refused_at and not panel.receiver:
            # The player keeps the panel that they had, and is mentioned instead.
            delivery.fall_back(user)
            delivery.reachable -= set() if alert.window else {user}
            alert.state = "refused"
        elif panel is None or panel.message:
            delivery.reachable |= {user} if panel and not panel.receiver else set()
            alert.state = "sent"
    for shown in (reminder.shown for reminder in delivery.reminders):
        if shown.failures and shown.retry_at:
            # A reminder is sent at most once. Editing the board finds out what is wrong with the chat.
            shown.retry_at = delivery.boards[current_board(table)].digest = 0


def arrange(delivery: Delivery, table: Table, now: float) -> None:
    """Add the alerts and reminders that are due, and remove the reminders that have served."""
    if table.pause:
        # A pause may last for days, so the turns that it interrupts are announced again when it ends.
        delivery.alerts = {seat: alert for seat, alert in delivery.alerts.items() if alert.state == "due"}
    for turn, due in _private(delivery, table, now).items():
        player = table.players[turn.seat]
        if due <= now and player.user is not None:
            new = Shown(player.user, elsewhere=not table.panel_is_private(player))
            delivery.panels[player.user] = delivery.renew(delivery.panels.get(player.user), new)
            delivery.alerts[turn.seat] = Alert(turn.prompt, turn.window)

    asked = {turn.key for turn in _turns(table, now)}
    # One that has not gone out yet is made anew, because some of its people may have answered.
    for reminder in [one for one in delivery.reminders if is_unsent(one) or asked.isdisjoint(one.turns)]:
        delivery.reminders.remove(reminder)
        delivery.discard(reminder.shown)
    named = [turn for turn, at in _named(delivery, table, now).items() if at <= now]
    for turns in (named[n : n + MENTIONS] for n in range(0, len(named), MENTIONS)):
        keys, seats = tuple(turn.key for turn in turns), tuple(turn.seat for turn in turns)
        delivery.reminders.append(Reminder(keys, seats, Shown(table.room.chat)))
    seats, at = _window(delivery, table, now)
    in_window = tuple(turn.key for turn in table.turns if turn.window)
    for n in range(0, len(seats) if at <= now else 0, MENTIONS):
        delivery.reminders.append(Reminder(in_window, seats[n : n + MENTIONS], Shown(table.room.chat)))


def is_unsent(reminder: Reminder) -> bool:
    return not (reminder.shown.message or reminder.shown.failures)


def is_due(delivery: Delivery, seat: int) -> bool:
    """Whether the seat's next private panel is an alert."""
    return seat in delivery.alerts and delivery.alerts[seat].state == "due"


def due_times(delivery: Delivery, table: Table, now: float) -> list[float]:
    named, private = _named(delivery, table, now), _private(delivery, table, now)
    return [*named.values(), *private.values(), _window(delivery, table, now)[1]]


def may_ring(table: Table, now: float, *, is_alert: bool) -> bool:
    """Whether a new message may make a sound. In a slow game only the alerts do."""
    in_slow_game = table.settings.slow and table.state is not None
    return (is_alert or not in_slow_game) and quiet.next_loud(table.settings, now) <= now


def _turns(table: Table, now: float) -> tuple[Turn, ...]:
    """What people may need to be told of."""
    if table.live or not (table.settings.slow and table.state and now < table.ended_at + DAY):
        return table.turns
    return tuple(
        Turn(seat, THE_END, False, "", Clock(0))
        for seat, player in enumerate(table.players)
        # Someone who plays alone, and has just made the last move, is looking at the ending.
        if player.plays and not (table.room.private and table.ended_at < table.touched_at + JUST_ACTED)
    )


def _private(delivery: Delivery, table: Table, now: float) -> dict[Turn, float]:
    """The turns that are still owed a private alert, and when."""
    if not table.settings.slow or table.room.private:
        return {}
    alerted = {(seat, alert.prompt) for seat, alert in delivery.alerts.items()}
    return {
        turn: _when(table, (turn.seat,), now)
        for turn in _turns(table, now)
        if turn.key not in alerted
        and (not turn.window or table.players[turn.seat].user in delivery.reachable)
    }


def _named(delivery: Delivery, table: Table, now: float) -> dict[Turn, float]:
    """The turns, outside windows, that are still owed a mention, and when."""
    reminded = {key for reminder in delivery.reminders for key in reminder.turns}
    turns = [turn for turn in _turns(table, now) if not turn.window and turn.key not in reminded]
    if not table.settings.slow:
        extra = credits.extra_time(delivery, table, now)
        return {turn: unattended.deadline(table, turn, extra) - table.settings.clock / 3 for turn in turns}
    refused = {(seat, alert.prompt) for seat, alert in delivery.alerts.items() if alert.state == "refused"}
    return {
        turn: _when(table, (turn.seat,), now) for turn in turns if table.room.private or turn.key in refused
    }


def _window(delivery: Delivery, table: Table, now: float) -> tuple[tuple[int, ...], float]:
    """The seats that an open window has yet to mention, and when."""
    asked = {turn.key for turn in table.turns if turn.window}
    if not (asked and table.settings.slow):
        return (), 0
    told = {seat for sent in delivery.reminders if asked.intersection(sent.turns) for seat in sent.seats}
    named = windows.named(table, game.view(table.begun(), None)) or range(len(table.players))
    seats = tuple(
        seat
        for seat, player in enumerate(table.players)
        if seat in named and seat not in told and player.presence == "here"
        if player.user not in delivery.reachable
    )
    return seats, _when(table, seats, now) if seats else 0


def _when(table: Table, seats: tuple[int, ...], now: float) -> float:
    acted_at = max(table.players[seat].acted_at for seat in seats) if table.live else 0
    return quiet.next_loud(table.settings, max(now, acted_at + JUST_ACTED))
