"""Choosing ahead in Reckoning. The rules stay sequential: a draft waits here for its seat's turn."""

import game
from game import Happened
from game.shortcuts import view_ahead
from handlers.table.model import Table
from handlers.table.scene import subject
from handlers.table.seat import Draft
from handlers.table.turns import guide

_NEWS = frozenset(
    {Happened.CARD_PLAYED, Happened.RESCUE_MOVED, Happened.MARKER_PLACED}
    | {Happened.VISIT_MOVED, Happened.WILL_GAINED}
)
"""What could change the best answer, and could not be foreseen from the reveal."""


def draft_of(table: Table, seat: int) -> tuple[game.Action, ...]:
    return tuple(draft.action for draft in table.seats[seat].drafts)


def question_for(table: Table, seat: int) -> tuple[game.Prompt | None, bool]:
    """What the seat can answer now, and whether that is ahead of its turn."""
    state = table.begun()
    if prompt := game.prompt(state, seat):
        return (guide.view_of(table, seat).prompt if table.guided else prompt), False
    preview = game.ahead(state, seat, draft_of(table, seat))
    # A window in which the seat could only pass is not worth a tap ahead.
    is_question = preview and not (preview.window and len(preview.options) == 1)
    return (preview, True) if is_question else (None, False)


def view_for(table: Table, seat: int) -> game.View:
    """The position in which the seat answers `question_for`, with its drafts carried out."""
    return view_ahead(table.begun(), seat, draft_of(table, seat)) or guide.view_of(table, seat)


def note(table: Table, preview: game.Prompt, action: game.Action) -> Table:
    offered = tuple(option.code for option in preview.options)
    draft = Draft(action, subject(preview), offered, len(table.begun().journal))
    return table.with_seat(action.seat, drafts=(*table.seats[action.seat].drafts, draft))


def is_up_to_date(draft: Draft, state: game.State) -> bool:
    """Whether the player knew all that bears on the choice now. If not, their review must not judge it."""
    return not any(event.kind in _NEWS for event in state.journal[draft.events :])


def take_due(table: Table) -> tuple[Table, Draft | None]:
    """Take out a choice whose turn has come, and drop the drafts that events have overtaken."""
    state = table.begun()
    for number, seat in enumerate(table.seats):
        if not seat.drafts:
            continue
        prompt, draft = game.prompt(state, number), seat.drafts[0]
        if state.phase is game.Phase.RECKONING:
            # A window that opens in between is asked as usual, and the draft waits behind it.
            if prompt is None or (prompt.window and draft.subject != subject(prompt)):
                continue
            nothing_new = all(option.code in draft.offered for option in prompt.options)
            if draft.subject == subject(prompt) and draft.action in prompt.options and nothing_new:
                return table.with_seat(number, drafts=seat.drafts[1:]), draft
        table = table.with_seat(number, drafts=())
    return table, None
