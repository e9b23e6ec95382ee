"""Taps in a running game: read, reduce, save, answer the tapper, and only then see to everyone else."""

from collections.abc import Callable

import game
from handlers.chat.errand import Errand
from handlers.chat.panels import must_wait_too_long, sync_with_panel
from handlers.delivery.record import Refresh
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.screens.play import notices
from handlers.screens.screen import start_url
from handlers.service import games
from handlers.storage.repository import Stored
from handlers.table import moves, seats
from handlers.table.model import Table
from handlers.table.refusal import Refusal, Refused
from handlers.table.viewing import scene_for


async def on_tap(errand: Errand, tap: taps.MoveTap) -> None:
    stored = await errand.load(tap.game)
    match tap:
        case taps.Lay():
            await _lay(errand, stored, tap)
        case taps.Answer():
            await _answer(errand, stored, tap)
        case taps.Hand():
            await show_hand(errand, stored)
        case taps.Hint():
            hint = moves.hint(stored.value, errand.sender.id)
            await errand.answer(notices.hint(scene_for(stored.value, hint.action.seat), hint), alert=True)
        case taps.Redraft():
            await _redraft(errand, stored, tap)
        case taps.MovePanel():
            stored = await act(
                errand, stored, lambda t: seats.move_panel(t, errand.sender.id, tap.to, errand.now())
            )
            await errand.answer(replies.panel_moved(errand.t, tap.to), alert=True)
            await sync_with_panel(errand, stored, asked=tap.to == "private")


async def act(errand: Errand, stored: Stored[Table], edit: Callable[[Table], Table]) -> Stored[Table]:
    return await games.amend(errand.services, stored, edit, errand.receipt)


async def show_hand(errand: Errand, stored: Stored[Table]) -> None:
    user = errand.person.user
    stored = await act(errand, stored, lambda table: seats.come_back(table, user, errand.now()))
    table = stored.value
    private = table.panel_is_private(table.players[seats.own_seat(table, user)])
    elsewhere = not errand.in_private and (private or await must_wait_too_long(errand, table.room))
    await errand.answer(url=start_url(table.bot, taps.Hand(table.id)) if elsewhere else None)
    await sync_with_panel(errand, stored, asked=True)


async def _lay(errand: Errand, stored: Stored[Table], tap: taps.Lay) -> None:
    user, place = errand.sender.id, game.Place(tap.place)
    try:
        stored, changed = await games.change(
            errand.services,
            stored,
            lambda t: moves.lay(t, user, tap.exploration, place, errand.now()),
            errand.receipt,
        )
    except game.IllegalAction as illegal:
        scene = scene_for(stored.value, stored.value.seat_of(user))
        await errand.answer(notices.nothing_played(scene, place, illegal.reason), alert=True)
        # Nothing was played, but the player is evidently here.
        stored = await act(errand, stored, lambda table: wake(table, user, errand.now()))
    except Refused as refusal:
        if refusal.why not in (Refusal.STALE, Refusal.NOT_SEATED):
            raise
        await errand.answer(notices.nothing_played(scene_for(stored.value, None), place, None), alert=True)
        return
    else:
        scene = scene_for(stored.value, stored.value.seat_of(user))
        repeated = replies.refusal(errand.t, Refusal.REPEATED)
        await errand.answer(repeated if changed is None else notices.laid(scene, place, changed))
    await sync_with_panel(errand, stored, asked=False)


async def _answer(errand: Errand, stored: Stored[Table], tap: taps.Answer) -> None:
    def edit(table: Table) -> tuple[Table, moves.Answered]:
        return moves.answer(table, errand.sender.id, tap.seat, tap.question, tap.code, errand.now())

    try:
        stored, answered = await games.change(errand.services, stored, edit, errand.receipt)
    except Refused as refusal:
        if refusal.why is not Refusal.STALE:
            raise
        await _refuse_old_button(errand, stored)
        return
    if answered is None:
        await errand.answer(replies.refusal(errand.t, Refusal.REPEATED))
    else:
        action, ahead = answered
        await errand.answer(
            (notices.noted if ahead else notices.confirmation)(scene_for(stored.value, tap.seat), action)
        )
    await errand.sync(stored)


async def _redraft(errand: Errand, stored: Stored[Table], tap: taps.Redraft) -> None:
    try:
        stored = await act(
            errand, stored, lambda t: moves.redraft(t, errand.sender.id, tap.round, errand.now())
        )
    except Refused as refusal:
        if refusal.why is not Refusal.STALE:
            raise
        await _refuse_old_button(errand, stored)
    else:
        await errand.answer(replies.choose_again(errand.t))
        await errand.sync(stored)


async def _refuse_old_button(errand: Errand, stored: Stored[Table]) -> None:
    """And redraw the panel: an edit can get lost, and an old button is the only sign of it."""
    await errand.answer(replies.refusal(errand.t, Refusal.STALE))
    stored = await act(errand, stored, lambda table: wake(table, errand.sender.id, errand.now()))
    tapped = errand.message.message_id if errand.message and errand.in_private else 0
    await errand.sync(stored, Refresh("redraw", errand.receipt, errand.sender.id, tapped))


def wake(table: Table, user: int, now: float) -> Table:
    """Any tap gives an absent player their seat back. One who left must ask for it with My hand."""
    seat = table.seat_of(user)
    absent = table.live and seat is not None and table.players[seat].presence in ("here", "away")
    return seats.come_back(table, user, now) if absent else table
