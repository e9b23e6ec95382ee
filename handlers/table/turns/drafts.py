"""Choosing ahead in Reckoning. The rules stay sequential: a draft waits here for its seat's turn."""

from msgspec.structs import replace

import game
from handlers.table.model import Draft, Table
from handlers.table.scene import subject
from handlers.table.turns import guide


def draft_of(table: Table, seat: int) -> tuple[game.Action, ...]:
    return tuple(draft.action for draft in table.drafts if draft.action.seat == seat)


def question_for(table: Table, seat: int) -> tuple[game.Prompt | None, bool]:
    """What the seat can answer now, and whether that is ahead of its turn."""
    state = table.begun()
    if prompt := game.prompt(state, seat):
        return (prompt if table.taught is None else guide.view_of(table, seat).prompt), False
    preview = game.ahead(state, seat, draft_of(table, seat))
    return preview, preview is not None


def note(table: Table, preview: game.Prompt, action: game.Action) -> Table:
    draft = Draft(action, subject(preview), tuple(option.code for option in preview.options))
    return replace(table, drafts=(*table.drafts, draft))


def discard(table: Table, seat: int) -> Table:
    return replace(table, drafts=tuple(draft for draft in table.drafts if draft.action.seat != seat))


def take_due(table: Table) -> tuple[Table, game.Action | None]:
    """Take out a choice whose turn has come, and drop the drafts that events have overtaken."""
    state = table.begun()
    if table.drafts and state.phase is not game.Phase.RECKONING:
        return replace(table, drafts=()), None
    for seat in sorted({draft.action.seat for draft in table.drafts}):
        prompt = game.prompt(state, seat)
        index = next(n for n, draft in enumerate(table.drafts) if draft.action.seat == seat)
        draft = table.drafts[index]
        # A window that opens in between is asked as usual, and the draft waits behind it.
        if prompt is None or (prompt.window and draft.subject != subject(prompt)):
            continue
        nothing_new = all(option.code in draft.offered for option in prompt.options)
        if draft.subject == subject(prompt) and draft.action in prompt.options and nothing_new:
            return replace(table, drafts=table.drafts[:index] + table.drafts[index + 1 :]), draft.action
        table = discard(table, seat)
    return table, None
