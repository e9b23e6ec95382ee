"""Works out which of a game's messages are out of date, how each should look, and how urgently. No I/O."""

import math
from collections.abc import Iterator
from dataclasses import replace as amended
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

import game
from handlers.delivery import alerts, credits, hands, history, notices
from handlers.delivery.rate import Urgency
from handlers.delivery.record import (
    LOBBY,
    PODIUM,
    Delivery,
    Gist,
    Shown,
    current_board,
    needs_board,
    with_stand_ins,
)
from handlers.delivery.render import Renderer
from handlers.delivery.show import MOST_TRIES, Mode, Wanted, digest
from handlers.messages import Room, Screen
from handlers.screens.lobby import replies
from handlers.table import quiet
from handlers.table.model import Table
from handlers.table.turns import windows

PATIENCE = 4
"""Seconds after which an outdated board goes before everything but questions and reveals."""

GATHER = 8
"""Seconds after a board's last change in which it only collects what asks nothing new, such as claims."""

GATHER_NAMES = 20
"""The same for whom a quick table waits for, as each player knows without it whether that is them."""

LINGER = 4
"""Seconds for which a reveal that ended its round at once is seen, before the next board covers it."""

MOST_PROBES = 8
"""Tries at a chat that refuses posts, over 21 minutes. After that, only a tap or a command tries again."""

MOST_PANEL_FAILURES = 8
"""A panel that has failed this often, about four minutes, stops holding up its player's clock."""


class Change(NamedTuple):
    """A message that does not look as it should."""

    wanted: Wanted
    shown: Shown


def changes(render: Renderer, delivery: Delivery, crowded: bool, now: float) -> list[Change]:
    """In the order in which new messages should be posted. The arguments are left as they are.

    In a `crowded` group, ephemeral messages use the budget too.
    """
    table = render.table
    panels = list(_panels(render, delivery, crowded, now))
    found = [
        *panels,
        *(_closing(table, shown) if shown.undeletable else removal(shown) for shown in delivery.trash),
        *_boards(render, delivery, _without_panel(table, delivery, panels, now), now),
        *_mentions(render, delivery, now),
    ]
    if not delivery.unreachable_since(table):
        return found
    # Only the board tries a chat that refuses posts.
    board = delivery.boards[current_board(table)]
    return [
        Change(amended(wanted, not_before=math.inf), shown)
        if shown.chat == table.room.chat and (shown is not board or board.failures >= MOST_PROBES)
        else Change(wanted, shown)
        for wanted, shown in found
    ]


def removal(shown: Shown) -> Change:
    return Change(Wanted("trash", Room(shown.chat), Screen(""), Mode.DELETE), shown)


def _closing(table: Table, shown: Shown) -> Change:
    room, screen = Room(shown.chat), replies.closed(table.settings.language)
    wanted = Wanted("trash", room, screen, Mode.EDIT, urgency=Urgency.TALK, uses_budget=not room.private)
    return Change(wanted, shown)


def _panels(render: Renderer, delivery: Delivery, crowded: bool, now: float) -> Iterator[Change]:
    table = render.table
    for user, shown in with_stand_ins(delivery.panels):
        seat = table.seat_of(user)
        if shown.refused_at or seat is None or (not crowded and hands.is_left_behind(table, seat, shown)):
            continue
        # Editing an old panel closes no credit, so a growing one would leave it out of date for good.
        is_old = shown is not delivery.panels[user]
        extra = credits.extra_time(delivery, table, None if is_old else now)
        link = "" if shown.receiver else history.board_url(delivery)
        screen, gist = render.panel(seat, extra, private=not shown.receiver, board_url=link)
        if not _is_stale(shown, screen, now):
            continue
        prompt, paced = game.prompt(table.begun(), seat), crowded and bool(shown.receiver)
        is_new = gist.question != shown.gist.question and shown.failures < MOST_PANEL_FAILURES
        asks = bool(prompt and prompt.awaited and is_new) and seat not in _in_beat(table)
        # The board asks the Hunted where they go too, so it can stand in for a panel that waits.
        board_asks = bool(prompt and prompt.kind is game.Ask.EXPLORE and shown.gist.question)
        urgency = Urgency.NEXT if is_new and not paced else Urgency.READY
        wanted = Wanted(
            "panel",
            Room(shown.chat),
            screen,
            Mode.EDIT if shown.receiver or is_old else Mode.KEEP_UP,
            # An alert whose first try may have arrived does not ring a second time.
            rings=alerts.may_ring(table, now, is_alert=alerts.is_due(delivery, seat) and not shown.failures),
            urgency=Urgency.PROMPT if asks and not board_asks else urgency,
            uses_budget=paced,
            # A placeholder, or a question that is over, would only draw more taps.
            is_awaited=is_new and not hands.asks_nothing(shown.gist),
            not_before=hands.not_before(table, seat, shown, gist),
            gist=gist,
        )
        is_asking = asks and not (board_asks and _may_wait(Change(wanted, shown), delivery, now))
        yield Change(amended(wanted, asks=(seat,)) if is_asking else wanted, shown)


def _may_wait(change: Change, delivery: Delivery, now: float) -> bool:
    """Whether it may not go out at once: it needs the budget, is beyond the game's share, or has failed."""
    wanted, shown = change
    is_over_share = not wanted.is_awaited and delivery.share.next_free(wanted.urgency) > now
    return wanted.uses_budget or bool(shown.retry_at) or is_over_share


def _without_panel(table: Table, delivery: Delivery, panels: list[Change], now: float) -> tuple[int, ...]:
    """The seats that only the board would tell of their question."""
    delayed = [change.shown for change in panels if _may_wait(change, delivery, now)]
    served = {user for user, shown in delivery.panels.items() if shown.message and shown not in delayed}
    waiting = game.waiting_for(table.begun()) if table.stage == "playing" else ()
    served -= {
        user
        for user in served
        if (seat := table.seat_of(user)) is not None
        and hands.is_left_behind(table, seat, delivery.panels[user])
    }
    # In a window the board asks all alike, or its urgency would tell who has a card to play.
    on_board = (*_in_beat(table), *windows.named_on_board(table)) if waiting else ()
    return tuple(seat for seat in waiting if table.players[seat].user not in served or seat in on_board)


def _in_beat(table: Table) -> list[int]:
    """A beat runs from when the board is up. It must not depend on a hand, which only some players need."""
    return [turn.seat for turn in table.turns if turn.beat]


def _boards(render: Renderer, delivery: Delivery, unserved: tuple[int, ...], now: float) -> Iterator[Change]:
    table, current = render.table, current_board(render.table)
    photos = table.settings.board == "picture" and not delivery.no_photos
    lingers_until = delivery.history.lingers_until
    for number, shown in sorted(with_stand_ins(delivery.boards), key=lambda pair: pair[0]):
        is_old = shown is not delivery.boards[number]
        is_past = is_old or (number != PODIUM and (number != current or not needs_board(table)))
        # A past round, or a board that is being replaced, keeps the form in which it was posted.
        as_photo = bool(shown.picture) if is_past else photos and not shown.text_only
        draw = partial(render.board, number, delivery, now)
        screen, gist = draw(as_photo=as_photo)
        screen = replace(screen, picture=None) if delivery.no_photos else screen
        if not _is_stale(shown, screen, now) or (
            (is_past or number == PODIUM) and shown.refused_at and shown.failures > MOST_TRIES
        ):
            continue
        reveals = gist.revealed and not shown.gist.revealed
        is_last = number == current or not delivery.boards[current].message
        reposts = reveals and is_last and shown.digest and not is_old and history.is_buried(delivery, shown)
        mode = Mode.POST if reposts else Mode.EDIT if is_past else Mode.KEEP_UP
        is_new = gist.question != shown.gist.question or (
            gist.progress != shown.gist.progress and _takes_turns(table)
        )
        asks = number == current and (not shown.message or (is_new and unserved))
        urgency = Urgency.PROMPT if asks or reveals else _urgency(number, current, gist, shown)
        posted_after = 0 if is_past or shown.message else lingers_until
        is_about_names = gist.progress != shown.gist.progress and gist.notices == shown.gist.notices
        gather = GATHER_NAMES if is_about_names and not table.settings.slow else GATHER
        gathers = (
            urgency in (Urgency.READY, Urgency.TALK)
            and number != LOBBY
            and shown.digest
            and not table.room.private
        )
        wanted = Wanted(
            "board",
            table.room,
            screen,
            mode,
            as_text=None if mode is Mode.EDIT else lambda draw=draw: draw(as_photo=False).screen,  # type: ignore[misc]
            rings=not shown.asked_at and alerts.may_ring(table, now, is_alert=False),
            may_leave_topic=not is_past,
            urgency=urgency,
            uses_budget=not table.room.private,
            patience=math.inf if urgency is Urgency.TALK else PATIENCE,
            gist=gist,
            asks=unserved if asks else (),
            linger=LINGER if number != current and reveals else 0,
            not_before=delivery.history.shown_at + gather if gathers else posted_after,
        )
        lingers_until = now + LINGER if wanted.linger and not shown.failures else lingers_until
        yield Change(wanted, shown)


def _takes_turns(table: Table) -> bool:
    """Whether the Hunted are using their places, so that each new name on the board is a new question."""
    in_reckoning = table.state is not None and table.state.phase > game.Phase.HUNTING
    return in_reckoning and not game.view(table.begun(), None).window


def _urgency(number: int, current: int, gist: Gist, shown: Shown) -> Urgency:
    """Of a change to a board that neither asks a question nor reveals a round."""
    if number == LOBBY:
        return Urgency.NEXT if number == current else Urgency.READY
    if number != current or gist.question != shown.gist.question:
        return Urgency.PHASE
    return Urgency.READY if gist.progress != shown.gist.progress or not shown.digest else Urgency.TALK


def _mentions(render: Renderer, delivery: Delivery, now: float) -> Iterator[Change]:
    """The notices and the reminders."""
    table = render.table
    mention = partial(Wanted, to=table.room, uses_budget=not table.room.private)
    rings, morning = alerts.may_ring(table, now, is_alert=True), quiet.next_loud(table.settings, now)
    for key, shown in delivery.notices.items():
        kind, screen = key[0], notices.screen_of(key, shown, table)
        if screen and _is_stale(shown, screen, now):
            # These people were promised an alert, so a second one is better than none.
            wanted = mention(kind, screen=screen, rings=rings and kind != "pause")
            yield Change(amended(wanted, not_before=morning) if kind == "call" else wanted, shown)
    for reminder in filter(alerts.is_unsent, delivery.reminders):
        window = any(turn.window and turn.key in reminder.turns for turn in table.turns)
        screen = replies.reminder(render.public, reminder.seats, window=window, over=not table.live)
        yield Change(mention("reminder", screen=screen, rings=rings), reminder.shown)


def _is_stale(shown: Shown, screen: Screen, now: float) -> bool:
    return shown.digest != digest(screen) or 0 < shown.recheck_at <= now
