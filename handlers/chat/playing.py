"""Taps in a running game. `make_move` is the heart of the bot."""

from functools import partial

import game
from handlers.chat.authority import require_member_to_return
from handlers.chat.finding import seated
from handlers.chat.incoming.context import Context
from handlers.chat.panels import answer_with_panel
from handlers.chat.respond import act, answer, answering, read_so_far, update_chat
from handlers.chat.routing import Command, route
from handlers.delivery.record import Refresh
from handlers.delivery.snapshot import Snapshot
from handlers.i18n.translator import later
from handlers.screens import ratings, taps
from handlers.screens.play import aiming, labels, notices, talk
from handlers.service import games
from handlers.storage.repository import Stored
from handlers.table.model import DAY, Table
from handlers.table.people import seats, verdicts
from handlers.table.refusal import Denial, Refused
from handlers.table.turns import moves, windows
from handlers.table.viewing import scene_for


async def make_move(context: Context, tap: taps.Move) -> None:
    """Put the move through the reducer, save the result, and reply."""
    stored = context.stored
    gets_ready = isinstance(tap, taps.Go) and tap.code == "ready"
    try:
        if isinstance(tap, taps.Go) and gets_ready and await _has_not_seen_its_cards(context, tap):
            return await _show_cards_first(context)
        # This saves only if nobody else has saved meanwhile. Otherwise it reloads and reduces again.
        stored, notice = await games.change(
            context.services, stored, partial(_reduce, context, tap), context.receipt
        )
    except (Refused, game.IllegalAction) as error:
        return await _refuse_move(context, tap, error)
    notice = context.t(Denial.REPEATED) if notice is None else notice
    if gets_ready or isinstance(tap, taps.Lay | taps.Talk | taps.Claim | taps.Plan | taps.More):
        # A tap on the board brings the player's panel, and Claim always does, as its choices are there.
        asked = isinstance(tap, taps.Talk) and any(isinstance(b, taps.Lay) for b in context.buttons())
        return await answer_with_panel(context, stored, notice, asked=asked)
    async with answering(context, notice):
        return await update_chat(context, stored)


def _reduce(context: Context, tap: taps.Move, table: Table) -> tuple[Table, str]:
    """The table after the move, and the notice for its player."""
    user, now = context.sender.id, context.now()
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
        case taps.Pass():
            table, passed = moves.pass_window(table, user, tap.events, now)
            return table, notices.passed(scene_for(table, passed.seat))
        case taps.Talk():
            return moves.talk(table, user, tap.exploration, now), ""
        case taps.Claim():
            table = moves.claim(table, user, tap.exploration, tap.place, now)
            return table, talk.notice(scene_for(table, table.seat_of(user)))
        case taps.Answer():
            after, (action, ahead) = moves.answer(table, user, tap.seat, tap.question, tap.code, now)
            scene, asked = scene_for(after, tap.seat), game.prompt(table.begun(), tap.seat)
            if action and action.verb is game.Verb.PASS and asked and asked.window:
                return after, notices.passed(scene, asked.kind)
            notice = notices.noted if ahead else notices.confirmation
            return after, notice(scene, action) if action else ""
        case taps.Redraft():
            return moves.redraft(table, user, tap.round, now), context.t("Taken back. Choose again.")
        case taps.Plan():
            table = moves.plan(table, user, tap.round, tap.choice, bool(tap.on), now)
            late = windows.is_late_for_reveal(table, seats.own_seat(table, user))
            return table, notices.planned(context.t, tap.choice, bool(tap.on), late=late)
        case taps.More():
            return moves.unfold(table, user, bool(tap.on), now), ""
        case taps.StopLessons():
            return moves.stop_lessons(table, user, now), context.t("No more lessons. /manual has the rules.")


async def _has_not_seen_its_cards(context: Context, tap: taps.Go) -> bool:
    table, user = context.stored.value, context.sender.id
    if not moves.is_first_ready(table, user, tap.exploration):
        return False
    known = await read_so_far(context, table) or await Snapshot.read(context.services, table.id, None)
    hand = known.delivery.panels.get(user)
    return not (hand and hand.message)


async def _show_cards_first(context: Context) -> None:
    """This happens whatever the cards are, so the delay tells the table nothing."""
    stored = await act(context, lambda table: moves.look_at_cards(table, context.sender.id, context.now()))
    notice = aiming.first_look(scene_for(stored.value, game.CREATURE))
    await answer_with_panel(context, stored, notice, alert=True)


async def _refuse_move(context: Context, tap: taps.Move, error: Refused | game.IllegalAction) -> None:
    table, user = context.stored.value, context.sender.id
    why = error.why if isinstance(error, Refused) else None
    if isinstance(error, game.IllegalAction) and table.seat_of(user) == game.CREATURE:
        notice = aiming.next_step(context.t, scene_for(table, game.CREATURE))
        await answer_with_panel(context, await _mark_present(context), notice, alert=True)
    elif isinstance(tap, taps.Lay) and isinstance(error, game.IllegalAction):
        scene = scene_for(table, table.seat_of(user))
        notice = notices.nothing_played(scene, game.Place(tap.place), error.reason)
        # Nothing was played, but the player is evidently here.
        await answer_with_panel(context, await _mark_present(context), notice, alert=True)
    elif isinstance(tap, taps.Lay) and why is Denial.STALE:
        raise Refused(Denial.OLD_BOARD)
    elif why in (Denial.STALE, Denial.CLAIM_LATE):
        # An edit can get lost, and a tap on an old button is the only sign of it, so redraw the panel.
        tapped = context.message.message_id if context.message and context.in_private else 0
        redraw = Refresh("redraw", context.receipt, user, tapped)
        await answer_with_panel(context, await _mark_present(context), context.t(why), redraw)
    else:
        raise error


async def _mark_present(context: Context) -> Stored[Table]:
    return await act(context, lambda table: seats.wake(table, context.sender.id, context.now()))


async def show_hand(context: Context, tap: taps.Hand | taps.Back) -> None:
    await require_member_to_return(context)
    stored = await act(context, lambda table: seats.come_back(table, context.person.user, context.now()))
    await answer_with_panel(context, stored, asked=True)


async def give_hint(context: Context, tap: taps.Hint) -> None:
    await require_member_to_return(context)
    table = context.stored.value
    hint = moves.hint(table, context.sender.id)
    if verdicts.hint_has_a_price(table, hint.action.seat) and not await _pay_for_hint(
        context, hint.action.seat
    ):
        return
    folds = any(isinstance(other, taps.More) for other in context.buttons())
    await answer(context, notices.hint(scene_for(table, hint.action.seat), hint, folds=folds), alert=True)


async def _pay_for_hint(context: Context, seat: int) -> bool:
    """Whether the player has now forfeited their gain. Their first tap only tells them that they would."""
    user, now = context.sender.id, context.now()
    if verdicts.knows_the_price(context.stored.value, seat, now):
        # A second copy of the tap that brought the warning saves nothing here, and so only warns again.
        stored = await act(context, lambda table: verdicts.hint_taken(table, user))
        if stored.value.seats[seat].hinted:
            return True
    # A warning that did not arrive does not count.
    if await answer(context, ratings.hint_warning(context.t), alert=True):
        await act(context, lambda table: verdicts.warned(table, user, now))
    return False


async def move_panel(context: Context, tap: taps.MovePanel) -> None:
    await require_member_to_return(context)
    stored = await act(
        context, lambda table: seats.move_panel(table, context.sender.id, tap.to, context.now())
    )
    t, private = context.t, tap.to == "private"
    back = t("Go back to the group and tap {hand}.", **labels.on_board(stored.value.settings))
    notice = t("Your hand is now in our private chat.") if private else back
    await answer_with_panel(context, stored, notice, alert=True, asked=private)


async def show_board(context: Context) -> None:
    """With no game running, this shows the ending of one that finished today."""
    ended = [one for one in context.in_room if one.value.state and one.value.ended_at > context.now() - DAY]
    if context.found is Denial.NO_GAME and ended:
        stored = max(ended, key=lambda one: one.value.ended_at)
    else:
        stored = await _mark_present(context) if context.stored.value.pause else context.stored
    await update_chat(context, stored, Refresh("board", context.receipt))


COMMANDS = (Command("board", show_board, later("Show the board again"), table=(seated,)),)
TAPS = route(show_hand) | route(give_hint) | route(move_panel)
