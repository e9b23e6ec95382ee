"""The log of a game's actions, which replays it from its settings and its seed."""

from game import Action, Verb

UNDOS_KEPT = 100
"""How many changes of mind a log records. An ordinary game stays below this, and so replays exactly."""


def extended(log: tuple[Action, ...], action: Action) -> tuple[Action, ...]:
    """The log with one more action. Past `UNDOS_KEPT`, a change of mind strikes out what it undoes instead.

    Such a log still replays the same game with the same events. Only the ids of the prompts differ.
    """
    if not action.undoes or sum(earlier.undoes for earlier in log) < UNDOS_KEPT:
        return (*log, action)
    if action.verb is Verb.RESET:
        # Nobody else acts while the Creature places its tokens, so the placings are the end of the log.
        while log[-1].verb is Verb.PLACE:
            log = log[:-1]
        return log
    laid_at = len(log) - 1 - log[::-1].index(Action(action.seat, Verb.LAY, action.place))
    done = Action(action.seat, Verb.READY)
    return (*log[:laid_at], *(later for later in log[laid_at + 1 :] if later != done))
