"""Guards against a slip of the finger.

A panel is redrawn after each tap, so a second tap on the same spot can land on another button. Giving Up
therefore always asks first, and so does any other costly move that follows a tap too closely to be meant.
"""

from game import Action, Prompt, Verb
from handlers.table.model import DOUBLE_TAP, Table
from handlers.table.scene import question
from handlers.table.seat import PanelState

_COSTLY = (Verb.PLAY, Verb.RESIST, Verb.LOSE_WILL)


def must_ask(table: Table, action: Action, now: float) -> bool:
    hasty = now < table.seats[action.seat].panel.tapped_at + DOUBLE_TAP
    return action.verb is Verb.GIVE_UP or (action.verb in _COSTLY and hasty)


def ask(table: Table, prompt: Prompt, action: Action, now: float) -> Table:
    """Have the panel ask whether the player means `action`."""
    unfolded_at = table.seats[prompt.seat].panel.unfolded_at
    return table.with_seat(
        prompt.seat, panel=PanelState(now, question(prompt), action.code, unfolded_at=unfolded_at)
    )


def moment(table: Table, prompt: Prompt | None) -> str:
    """Names what a panel is showing, for as long as its buttons stay where they are."""
    return f"{table.begun().round} {question(prompt) if prompt else ''}"


def is_unfolded(table: Table, seat: int, prompt: Prompt | None) -> bool:
    return table.seats[seat].panel.unfolded_at == moment(table, prompt)


def tapped(table: Table, seat: int, now: float) -> Table:
    """Record a tap on the seat's panel, which goes back to showing its plain question."""
    return table.with_seat(seat, panel=PanelState(now))


def doubted(table: Table, prompt: Prompt) -> Action | None:
    """The option that the panel is asking the player to confirm."""
    state = table.seats[prompt.seat].panel
    if state.question != question(prompt):
        return None
    return next((option for option in prompt.options if option.code == state.code), None)
