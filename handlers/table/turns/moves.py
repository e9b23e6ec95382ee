"""What a player's own taps do in a running game."""

from __future__ import annotations

from typing import NamedTuple

import game
import game.ai
from handlers.table.model import Table
from handlers.table.people import seats
from handlers.table.refusal import Denial, Refused
from handlers.table.scene import ALWAYS, NO, WAIT, YES, aiming_question, question
from handlers.table.seat import PanelState
from handlers.table.turns import aim, claims, drafts, guide, play, slips, windows


class Answered(NamedTuple):
    action: game.Action | None
    """None if the tap only raised or dismissed the question "are you sure?"."""
    ahead: bool = False


def lay(table: Table, user: int, exploration: int, place: int, now: float) -> tuple[Table, bool]:
    """A tap on one of the board's places: a Hunted lays that card, and the Creature puts a token there.

    It also says whether that changed anything. The rules may raise `game.IllegalAction`.
    """
    table, seat = _at_board(table, user, exploration, now)
    if seat == game.CREATURE:
        return guide.mark_shown(play.settle(aim.put_token(table, game.Place(place)), now), seat), True
    actions = game.lay(table.begun(), seat, game.Place(place))
    for action in actions:
        table = play.apply(table, action, in_person=True)
    table = play.settle(claims.show_choices(table, seat, exploration, False), now)
    return guide.mark_shown(table, seat), bool(actions)


def go(table: Table, user: int, exploration: int, code: str, now: float) -> tuple[Table, game.Action]:
    """The Creature's button on the board, which gets ready or confirms the tokens."""
    table, seat = _at_board(table, user, exploration, now)
    if seat != game.CREATURE:
        raise Refused(Denial.CREATURE_ONLY)
    action = game.Action(seat, game.Verb(code))
    return play.settle(play.apply(table, action, in_person=True), now), action


def is_first_ready(table: Table, user: int, exploration: int) -> bool:
    """Whether a tap on Ready would be the Creature's first sign of life, and cost it a chance to play."""
    seat, state = table.seats[game.CREATURE], table.state
    if state is None or not table.live or table.paused_by_host or state.exploration != exploration:
        return False
    asked = state.phase is game.Phase.EXPLORATION and game.CREATURE in game.waiting_for(state)
    return asked and seat.player.user == user and seat.player.idle and not seat.panel.tapped_at


def look_at_cards(table: Table, user: int, now: float) -> Table:
    """The Creature is shown its cards in place of its first Ready, so the next tap counts."""
    table, seat = _show_up(table, user, now)
    return guide.mark_read(slips.tapped(table, seat, now), seat, on_board=True)


def stop_lessons(table: Table, user: int, now: float) -> Table:
    """It does not count as a move, which would put off the player's next alert for all to see."""
    seat = seats.seat_in_play(table, user)
    return play.settle(guide.stop(table, seat), now)


def unfold(table: Table, user: int, on: bool, now: float) -> Table:
    """Show all of the player's hand, or fold it again. Looking is not a move, so nobody else can tell."""
    seat = seats.seat_in_play(table, user)
    moment = slips.moment(table, drafts.question_for(table, seat)[0])
    return table.with_seat(seat, panel=PanelState(now, unfolded_at=moment if on else ""))


def talk(table: Table, user: int, exploration: int, now: float) -> Table:
    """Open the places to claim on the player's panel, or with `exploration` 0 close them."""
    table, seat = _show_up(table, user, now)
    return claims.show_choices(table, seat, exploration, bool(exploration))


def claim(table: Table, user: int, exploration: int, place: int, now: float) -> Table:
    """Tell the table of a place, or with 0 withdraw the claim."""
    table, seat = _show_up(table, user, now)
    table = claims.make(table, seat, exploration, game.Place(place) if place else None)
    return play.settle(slips.tapped(table, seat, now), now)


def answer(table: Table, user: int, seat: int, asked: str, code: str, now: float) -> tuple[Table, Answered]:
    table, own = _show_up(table, user, now)
    if seat != own:
        raise Refused(Denial.NOT_YOURS)
    is_aiming = seat == game.CREATURE and asked == aiming_question(table.begun().exploration)
    # The rules want a card played before any token is put down.
    table = aim.restarted(table) if is_aiming else table
    prompt, ahead = drafts.question_for(table, seat)
    if prompt is None or (
        prompt.kind is not game.Ask.PLACE_TOKEN if is_aiming else question(prompt) != asked
    ):
        raise Refused(Denial.STALE)
    if code == NO:
        return slips.tapped(table, seat, now), Answered(None)
    action = next((option for option in prompt.options if option.code == code.removeprefix(YES)), None)
    if action is None:
        raise Refused(Denial.STALE)
    if not code.startswith(YES) and slips.must_ask(table, action, now):
        # The beat must not run out while the player is being asked whether they are sure.
        table = windows.plan(table, seat, WAIT, True) if windows.is_beat(table, prompt) else table
        return play.settle(slips.ask(table, prompt, action, now), now), Answered(None)
    # Whoever aims under More goes on there.
    stays_unfolded = action.verb in (game.Verb.PLACE, game.Verb.RESET) and slips.is_unfolded(
        table, seat, prompt
    )
    table = slips.tapped(table, seat, now).with_player(seat, idle=False)
    table = guide.mark_read(table, seat)
    table = drafts.note(table, prompt, action) if ahead else play.apply(table, action, in_person=True)
    table = unfold(table, user, True, now) if stays_unfolded else table
    return play.settle(table, now), Answered(action, ahead)


def pass_window(table: Table, user: int, events: int, now: float) -> tuple[Table, game.Action]:
    """The board's Pass. It is only for those whom the board names, so nobody can cut a beat short."""
    table, seat = _show_up(table, user, now)
    if seat not in windows.named_on_board(table):
        raise Refused(Denial.NOTHING_TO_DECIDE)
    if events != len(game.view(table.begun(), None).journal):
        raise Refused(Denial.STALE)
    action = game.Action(seat, game.Verb.PASS)
    table = guide.mark_read(table.with_player(seat, idle=False), seat, on_board=True)
    return play.settle(play.apply(table, action, in_person=True), now), action


def redraft(table: Table, user: int, in_round: int, now: float) -> Table:
    table, seat = _show_up(table, user, now)
    if not drafts.draft_of(table, seat) or table.begun().round != in_round:
        raise Refused(Denial.STALE)
    return slips.tapped(table, seat, now).with_seat(seat, drafts=())


def plan(table: Table, user: int, in_round: int, choice: str, on: bool, now: float) -> Table:
    """Answer this round's card windows ahead, the open one included, or take that back."""
    table, seat = _show_up(table, user, now)
    if table.begun().round != in_round:
        raise Refused(Denial.STALE)
    if on and choice == WAIT and ALWAYS in windows.planned_by(table, seat):
        return table
    if on and choice not in windows.choices(table, seat):
        raise Refused(Denial.NO_CARD if choice == WAIT and windows.has_beat(table) else Denial.STALE)
    return play.settle(windows.plan(table, seat, choice, on), now)


def hint(table: Table, user: int) -> game.ai.Hint:
    seat = seats.seat_in_play(table, user)
    if not table.settings.hints:
        raise Refused(Denial.HINTS_OFF)
    prompt, ahead = drafts.question_for(table, seat)
    if prompt is None or not (prompt.awaited or ahead) or table.players[seat].presence != "here":
        raise Refused(Denial.NOTHING_TO_DECIDE)
    view = drafts.view_for(table, seat)
    # A hint has dice of its own, so it says nothing of what the computer will do for any seat.
    return game.ai.hint(view, play.dice(table, "hint", seat, prompt.id), table.claims)


def _at_board(table: Table, user: int, exploration: int, now: float) -> tuple[Table, int]:
    table, seat = _show_up(table, user, now)
    if table.begun().exploration != exploration:
        raise Refused(Denial.STALE)
    return guide.mark_read(table.with_player(seat, idle=False), seat, on_board=True), seat


def _show_up(table: Table, user: int, now: float) -> tuple[Table, int]:
    seats.require_live(table)
    seat = seats.own_seat(table, user)
    if table.players[seat].presence == "left":
        raise Refused(Denial.LEFT)
    if table.paused_by_host:
        raise Refused(Denial.PAUSED)
    table = seats.come_back(table, user, now)
    # An answer in a window counts for everyone, or the timing of the next alert would show who was asked.
    in_window = any(turn.window and turn.seat == seat for turn in table.turns)
    for mover in [n for n, player in enumerate(table.players) if player.plays] if in_window else [seat]:
        table = table.with_player(mover, acted_at=now)
    return table.with_player(seat, missed=0), seat
