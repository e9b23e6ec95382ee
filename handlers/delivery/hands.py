"""When a hand in the group is not worth an edit. Hands are most of a round's calls. No I/O."""

import game
from handlers.delivery.record import Gist, Shown
from handlers.delivery.show import digest
from handlers.screens.play import panel
from handlers.table.model import Table
from handlers.table.scene import Scene, question

PLACEHOLDER_DUE = 2
"""Seconds after a player's move in which a new hand may be on its way."""

RESULT_DUE = 20
"""Seconds after a choice made ahead in which its result waits, as the round's end would bring it anyway."""

_AT_REST, _CHOSE_AHEAD = digest("at rest"), digest("chose ahead")


def gist_of(scene: Scene, *, under_board: bool) -> Gist:
    """What a hand asks, and the round and the cards that it shows."""
    asked = digest(scene.prompt and question(scene.prompt))
    if under_board and panel.is_at_rest(scene):
        asked = _CHOSE_AHEAD if scene.draft else _AT_REST
    return Gist(asked, digest((scene.view.round, scene.view.cards)))


def is_left_behind(table: Table, seat: int, shown: Shown) -> bool:
    """Whether an earlier round's hand that asks nothing stays as it is, until its player's next tap."""
    return _rests(shown.gist) and _is_superseded(table, seat, shown)


def is_spent(table: Table, seat: int, shown: Shown) -> bool:
    """Whether it still asks the last round's question, so that it is deleted now and not at the next tap."""
    is_outdated = _is_superseded(table, seat, shown) and _shows_last_round(table, seat, shown)
    return is_outdated and not _rests(shown.gist)


def not_before(table: Table, seat: int, shown: Shown, gist: Gist) -> float:
    """Until when an edit that asks nothing waits, since the next few seconds may make it needless."""
    if not (_is_up(table, shown) and _rests(gist) and _rests(shown.gist)):
        return 0
    moved_at = table.players[seat].acted_at
    if shown.round != table.begun().round:
        return moved_at + PLACEHOLDER_DUE
    has_come_due = (shown.gist.question, gist.question) == (_CHOSE_AHEAD, _AT_REST)
    return moved_at + RESULT_DUE if has_come_due and gist.progress == shown.gist.progress else 0


def asks_nothing(gist: Gist) -> bool:
    return _rests(gist) or gist.question == digest(None)


def _rests(gist: Gist) -> bool:
    return gist.question in (_AT_REST, _CHOSE_AHEAD)


def _is_up(table: Table, shown: Shown) -> bool:
    return bool(table.live and shown.receiver and shown.digest)


def _shows_last_round(table: Table, seat: int, shown: Shown) -> bool:
    """Whether it was last edited in the round before this one, with the cards that its player still has."""
    state = table.begun()
    return shown.gist.progress == digest((state.round - 1, state.seats[seat].cards))


def _is_superseded(table: Table, seat: int, shown: Shown) -> bool:
    """Whether a later board takes the player's place or Ready, a tap that brings them a new hand.

    That will not do if they have a new card to play first, or if they missed a deadline.
    """
    if not _is_up(table, shown) or table.pause or table.players[seat].presence != "here":
        return False
    state = table.begun()
    prompt = game.prompt(state, seat) if shown.round != state.round else None
    if prompt is None or prompt.kind not in (game.Ask.EXPLORE, game.Ask.PREPARE):
        return False
    verbs = {option.verb for option in prompt.options}
    has_new_card = game.Verb.PLAY in verbs and not _shows_last_round(table, seat, shown)
    has_note = any(note.round >= shown.round for note in table.seats[seat].notes)
    return bool(verbs & {game.Verb.LAY, game.Verb.READY}) and not (has_new_card or has_note)
