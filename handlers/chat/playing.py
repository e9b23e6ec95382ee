"""Taps in a running game. `make_move` is the heart of the bot."""

from collections.abc import Callable
from functools import partial

import game
from handlers.chat.authority import require_member_to_return
from handlers.chat.finding import load_game
from handlers.chat.incoming.request import Request
from handlers.chat.panels import answer_with_panel
from handlers.chat.respond import answer, answering, update_chat
from handlers.delivery.record import Refresh
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.screens.play import aiming, notices, talk
from handlers.service import games
from handlers.storage.repository import Stored
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused
from handlers.table.turns import moves
from handlers.table.viewing import scene_for


async def make_move(request: Request, tap: taps.Move) -> None:
    """Load the game, put the move through the reducer, save the result, and reply."""
    stored = await load_game(request, tap.game)
    try:
        # This saves only if nobody else has saved meanwhile. Otherwise it reloads and reduces again.
        stored, notice = await games.change(
            request.services, stored, partial(_reduce, request, tap), request.receipt
        )
    except (Refused, game.IllegalAction) as error:
        return await _refuse_move(request, stored, tap, error)
    notice = replies.refusal(request.t, Denial.REPEATED) if notice is None else notice
    if isinstance(tap, taps.Lay | taps.Talk | taps.Claim):
        # A tap on the board brings the player's panel, and Claim always does, as its choices are there.
        asked = isinstance(tap, taps.Talk) and any(isinstance(b, taps.Lay) for b in request.buttons())
        return await answer_with_panel(request, stored, notice, asked=asked)
    async with answering(request, notice):
        return await update_chat(request, stored)


def _reduce(request: Request, tap: taps.Move, table: Table) -> tuple[Table, str]:
    """The table after the move, and the notice for its player."""
    user, now = request.sender.id, request.now()
    match tap:
        case taps.Lay():
            table, changed = moves.lay(table, user, tap.exploration, tap.place, now)
            scene = scene_for(table, table.seat_of(user))
            if scene.view.seat == game.CREATURE:
                return table, aiming.aimed(scene)
            return table, notices.laid(scene, game.Place(tap.place), changed)
        case taps.Go():
            table, went = moves.go(table, user, tap.exploration, tap.code, now)
            return table, notices.confirmation(scene_for(table, game.CREATURE), went)
        case taps.Talk():
            return moves.talk(table, user, tap.exploration, now), ""
        case taps.Claim():
            table = moves.claim(table, user, tap.exploration, tap.place, now)
            return table, talk.notice(scene_for(table, table.seat_of(user)))
        case taps.Answer():
            table, (action, ahead) = moves.answer(table, user, tap.seat, tap.question, tap.code, now)
            notice = notices.noted if ahead else notices.confirmation
            return table, notice(scene_for(table, tap.seat), action) if action else ""
        case taps.Redraft():
            return moves.redraft(table, user, tap.round, now), replies.choose_again(request.t)
        case taps.PassAhead():
            table = moves.pass_ahead(table, user, tap.round, bool(tap.on), now)
            return table, notices.passed_ahead(request.t, bool(tap.on))


async def _refuse_move(
    request: Request, stored: Stored[Table], tap: taps.MoveTap, error: Refused | game.IllegalAction
) -> None:
    table, user = stored.value, request.sender.id
    why = error.why if isinstance(error, Refused) else None
    if isinstance(error, game.IllegalAction) and table.seat_of(user) == game.CREATURE:
        notice = aiming.next_step(request.t, scene_for(table, game.CREATURE))
        await answer_with_panel(request, await mark_present(request, stored), notice, alert=True)
    elif isinstance(tap, taps.Lay) and isinstance(error, game.IllegalAction):
        scene = scene_for(table, table.seat_of(user))
        notice = notices.nothing_played(scene, game.Place(tap.place), error.reason)
        # Nothing was played, but the player is evidently here.
        await answer_with_panel(request, await mark_present(request, stored), notice, alert=True)
    elif isinstance(tap, taps.Lay) and why is Denial.STALE:
        raise Refused(Denial.OLD_BOARD)
    elif why in (Denial.STALE, Denial.CLAIM_LATE):
        # An edit can get lost, and a tap on an old button is the only sign of it, so redraw the panel.
        tapped = request.message.message_id if request.message and request.in_private else 0
        redraw = Refresh("redraw", request.receipt, user, tapped)
        await answer_with_panel(
            request, await mark_present(request, stored), replies.refusal(request.t, why), redraw
        )
    else:
        raise error


async def on_tap(request: Request, tap: taps.Hand | taps.Hint | taps.MovePanel) -> None:
    stored, user = await load_game(request, tap.game), request.sender.id
    await require_member_to_return(request, stored.value)
    match tap:
        case taps.Hand():
            await show_hand(request, stored)
        case taps.Hint():
            hint = moves.hint(stored.value, user)
            await answer(request, notices.hint(scene_for(stored.value, hint.action.seat), hint), alert=True)
        case taps.MovePanel():
            stored = await act(request, stored, lambda t: seats.move_panel(t, user, tap.to, request.now()))
            notice = replies.panel_moved(request.t, tap.to)
            await answer_with_panel(request, stored, notice, alert=True, asked=tap.to == "private")


async def act(request: Request, stored: Stored[Table], edit: Callable[[Table], Table]) -> Stored[Table]:
    """Apply `edit` and save, unless the game has already applied this request."""
    return await games.amend(request.services, stored, edit, request.receipt)


async def show_hand(request: Request, stored: Stored[Table]) -> None:
    user = request.person.user
    stored = await act(request, stored, lambda table: seats.come_back(table, user, request.now()))
    await answer_with_panel(request, stored, asked=True)


async def mark_present(request: Request, stored: Stored[Table]) -> Stored[Table]:
    return await act(request, stored, lambda table: seats.wake(table, request.sender.id, request.now()))
