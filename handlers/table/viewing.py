"""Cuts a table down to the scene that one seat, or the public, may see."""

from types import MappingProxyType
from typing import get_args

from msgspec.structs import replace

import game
from handlers.i18n.languages import Language
from handlers.table import clock
from handlers.table.model import KEPT_IDLE, Table
from handlers.table.people import readers
from handlers.table.scene import ForcedMove, Occupant, Scene
from handlers.table.turns import claims, drafts, guide, passing, slips

_NO_HOLDS: clock.Holds = MappingProxyType({})
_OWN_NOTES = {"window_missed", *get_args(ForcedMove)} - {"had_to_give_up"}
"""The notes that only their own seat is shown."""


def scene_for(
    table: Table, seat: int | None, holds: clock.Holds = _NO_HOLDS, *, language: Language | None = None
) -> Scene:
    """`language` is for a public scene that one person reads."""
    # In a window, one seat's extra time would show that it is among those asked.
    deadlines = [
        turn.deadline if turn.window and seat is None else int(clock.deadline(turn, holds))
        for turn in table.turns
        if seat in (None, turn.seat)
    ]
    scene = Scene(
        game=table.id,
        bot=table.bot,
        language=language or readers.language_for(table, seat),
        settings=table.settings,
        seats=tuple(
            Occupant(player.name, player.user, player.presence, player.idle) for player in table.players
        ),
        view=game.view(table.begun(), None) if seat is None else guide.view_of(table, seat),
        claims=table.claims,
        group=table.title,
        solo=table.room.private,
        on_hold=table.on_hold,
        notes=tuple(note for note in table.notes if note.kind not in _OWN_NOTES or note.seat == seat),
        host=table.host,
        mark=table.mark,
        deadline=min(deadlines, default=None),
        paused_until=int(table.paused_at + KEPT_IDLE) if table.paused_at else None,
    )
    if seat is None or not table.live:
        return scene
    prompt, ahead = drafts.question_for(table, seat)
    draft = drafts.draft_of(table, seat)
    if passing.is_offered(table, seat):
        scene = replace(scene, passes_ahead=passing.is_chosen(table, seat))
    claimable = claims.claimable(table, seat)
    return replace(
        scene,
        prompt=prompt,
        ahead=ahead,
        draft=draft,
        lessons=guide.lessons_for(table, seat),
        doubted=prompt and slips.doubted(table, prompt),
        claimable=claimable,
        claiming=bool(claimable) and table.panel_state(seat).claiming_in == scene.view.exploration,
    )
