"""Whom a table waits for in a card window, and the answers that players give ahead (rulings 3 to 5).

At the default pace the rules open every window to everyone who holds a card, as at strict pace. The table
then passes for most of them, going only by what everyone will know and by what each player has asked for.
So no pause depends on an unplayed card.
"""

import enum

import game
from game import Ask, Phase, Verb, hazards
from game.cards.playing import may_play
from game.state import Task
from handlers.table.model import Table
from handlers.table.scene import ALWAYS, PASS, WAIT
from handlers.table.seat import Plan

BEAT = 7
"""Seconds for which a reveal is on screen before silence passes."""

SHORTEST_WINDOW = 20
WITHOUT_CLOCK = 120


class Asked(enum.Enum):
    OUTRIGHT = enum.auto()
    """The table waits for an answer, or for the window's clock."""
    FOR_A_BEAT = enum.auto()
    NOT = enum.auto()


def has_beat(table: Table) -> bool:
    """Solo games, and games from before the beat, are at the rules' own quick pace instead."""
    return table.settings.pace == "quick" and table.begun().strict


def how_asked(table: Table, prompt: game.Prompt) -> Asked:
    state, planned = table.begun(), planned_by(table, prompt.seat)
    # A card that was drawn just now is news, so a pass that was given ahead does not cover it.
    if PASS in planned and prompt.kind is not Ask.DRAWN_REACTION:
        return Asked.NOT
    if not has_beat(table) or WAIT in planned or ALWAYS in planned or prompt.kind is Ask.AFTER_VORTEX:
        return Asked.OUTRIGHT
    if prompt.kind in (Ask.VISIT, Ask.END_WINDOW):
        return Asked.NOT
    if _is_under_a_token(state, prompt.seat) or _someone_is_found(state):
        return Asked.OUTRIGHT
    if prompt.kind is Ask.REACTIONS:
        return Asked.OUTRIGHT if table.settings.slow else Asked.FOR_A_BEAT
    return Asked.NOT


def is_beat(table: Table, prompt: game.Prompt | None) -> bool:
    return bool(prompt and prompt.window and how_asked(table, prompt) is Asked.FOR_A_BEAT)


def time_allowed(table: Table, prompt: game.Prompt) -> int:
    """Seconds, or 0 for no limit. Someone who plays alone without a clock keeps nobody waiting."""
    clock = table.settings.clock
    if not prompt.window or (table.room.private and not clock):
        return clock
    if is_beat(table, prompt):
        return BEAT
    return max(SHORTEST_WINDOW, clock // 6) if clock else WITHOUT_CLOCK


def named(table: Table, view: game.View) -> tuple[int, ...]:
    """Whom the table may be told that it waits for. Before the reveal, a name would tell where they are."""
    if not (view.window and has_beat(table)):
        return view.waiting
    if view.window is Ask.VORTEX_WINDOW:
        return ()
    return tuple(seat for seat in view.waiting if not is_beat(table, game.prompt(table.begun(), seat)))


def named_on_board(table: Table) -> tuple[int, ...]:
    """The seats that the board's Pass is for."""
    view = game.view(table.begun(), None)
    return named(table, view) if view.window else ()


def due(table: Table) -> game.Action | None:
    """A card that its holder has planned to play now, or a pass for someone who is not asked."""
    state = table.begun()
    for seat, player in enumerate(table.players):
        question = state.seats[seat].question
        if (
            player.presence == "here"
            and question
            and question.window
            and (prompt := game.prompt(state, seat))
        ):
            planned = (option for option in prompt.options if option.card in planned_by(table, seat))
            if action := next(planned, None):
                return action
            if how_asked(table, prompt) is Asked.NOT:
                return game.Action(seat, Verb.PASS)
    return None


def planned_by(table: Table, seat: int) -> tuple[str, ...]:
    plan = table.seats[seat].plan
    return plan.choices if plan.round == table.begun().round else tuple({ALWAYS} & set(plan.choices))


def choices(table: Table, seat: int) -> tuple[str, ...]:
    """What the seat may plan now."""
    state, planned = table.begun(), planned_by(table, seat)
    if table.room.private or not may_play(state, state.seats[seat]):
        return ()
    passing = (PASS,) if table.settings.slow else ()
    if not has_beat(table):
        return passing
    at_the_end = (card.value for card in state.seats[seat].cards if _phase_of(state, card) is Phase.END)
    return (
        *at_the_end,
        ALWAYS if ALWAYS in planned else WAIT,
        *((ALWAYS,) if WAIT in planned else ()),
        *passing,
    )


def plan(table: Table, seat: int, choice: str, on: bool) -> Table:
    """Passing and the two ways of being waited for exclude each other."""
    dropped = (PASS, WAIT, ALWAYS) if on and choice in (PASS, WAIT, ALWAYS) else (choice,)
    kept = tuple(other for other in planned_by(table, seat) if other not in dropped)
    return table.with_seat(seat, plan=Plan(table.begun().round, (*kept, choice) if on else kept))


def is_late_for_reveal(table: Table, seat: int) -> bool:
    """Whether this round's reveal has come, and the seat's chance to answer it has gone."""
    state = table.begun()
    is_open = any(step.task is Task.REACTIONS for step in state.agenda) and not state.seats[seat].passed
    return state.phase >= Phase.RECKONING and not is_open


def lapsed(table: Table, seat: int) -> tuple[game.Card, ...]:
    """The cards that the seat planned to play in the last round, and still holds."""
    state, plan = table.begun(), table.seats[seat].plan
    planned = plan.choices if plan.round == state.round - 1 else ()
    return tuple(card for card in state.seats[seat].cards if card in planned)


def _phase_of(state: game.State, card: game.Card) -> Phase | None:
    acts_as = card.rules.copies(state) if card.rules.copies else card
    return acts_as.phase if acts_as else None


def _is_under_a_token(state: game.State, seat: int) -> bool:
    hunted, threats = state.seats[seat], (hazards.is_caught, hazards.is_struck, hazards.is_targeted)
    places = () if hunted.finished else (*hunted.laid, *(visit.place for visit in hunted.visits))
    return any(threat(state, seat, place) for place in places for threat in threats)


def _someone_is_found(state: game.State) -> bool:
    visits = (visit for hunted in state.hunted if not hunted.finished for visit in hunted.visits)
    return any(hazards.is_caught(state, visit.seat, visit.place) for visit in visits)
