"""The log of a game's actions, which replays it from its settings and its seed."""

from msgspec.structs import replace

from game import Action, Phase, Verb
from handlers.table.model import Table
from handlers.table.seat import InPerson

UNDOS_KEPT = 100
"""How many changes of mind a log records. An ordinary game stays below this, and so replays exactly."""


def extended(table: Table, action: Action, *, in_person: bool) -> Table:
    """The table with one more action in its log, and in its seat's `answers`. Call it before the reducer."""
    state, log = table.begun(), (*table.log, action)
    exploring = in_person and state.phase is Phase.EXPLORATION
    claims = tuple(claim for claim in table.claims if claim.round == state.round) if exploring else ()
    answers = (*table.seats[action.seat].answers, InPerson(claims) if in_person else None)
    if gone := _struck(log):
        own = [index for index, one in enumerate(log) if one.seat == action.seat][-len(answers) :]
        answers = tuple(one for index, one in zip(own, answers, strict=True) if index not in gone)
        log = tuple(one for index, one in enumerate(log) if index not in gone)
    return replace(table.with_seat(action.seat, answers=answers), log=log)


def _struck(log: tuple[Action, ...]) -> set[int]:
    """The indexes to strike out: past `UNDOS_KEPT`, a change of mind at the end, and what it undoes.

    Such a log still replays the same game with the same events. Only the ids of the prompts differ.
    """
    action, last = log[-1], len(log) - 1
    if not action.undoes or sum(one.undoes for one in log) <= UNDOS_KEPT:
        return set()
    if action.verb is Verb.RESET:
        # Nobody else acts while the Creature places its tokens, so the placings are the end of the log.
        first = last
        while log[first - 1].verb is Verb.PLACE:
            first -= 1
        return set(range(first, last + 1))
    laid_at = last - log[::-1].index(Action(action.seat, Verb.LAY, action.place))
    done = Action(action.seat, Verb.READY)
    return {laid_at, *(index for index in range(laid_at, last) if log[index] == done), last}
