"""Cuts a table down to the scene that one seat, or the public, may see."""

from types import MappingProxyType

from msgspec.structs import replace

import game
from handlers.i18n.languages import Language
from handlers.table.model import Table
from handlers.table.people import matches, readers
from handlers.table.people.names import computer_name
from handlers.table.scene import Chat, Occupant, Opened, Scene
from handlers.table.turns import aim, claims, drafts, guide, obvious, slips, windows
from handlers.table.turns.unattended import Credits, deadline

_NO_CREDITS: Credits = MappingProxyType({})


def scene_for(
    table: Table, seat: int | None, credits: Credits = _NO_CREDITS, *, language: Language | None = None
) -> Scene:
    """`language` is for a public scene that one person reads."""
    # In a window, one seat's extra time would show that it is among those asked.
    deadlines = [
        deadline(table, turn, _NO_CREDITS if turn.window and seat is None else credits)
        for turn in table.turns
        if seat in (None, turn.seat) and not turn.beat
    ]
    notes = (note for each in table.seats for note in each.notes)
    view = game.view(table.begun(), None) if seat is None else guide.view_of(table, seat)
    language = language or readers.language_for(table, seat)
    scene = Scene(
        game=table.id,
        chat=Chat(table.bot, table.room.private, table.title, table.mark),
        language=language,
        settings=table.settings,
        seats=tuple(_occupant(table, number, language) for number in range(len(table.seats))),
        view=replace(view, waiting=windows.named(table, view)) if view.window else view,
        claims=tuple(claim for each in table.seats for claim in each.claims),
        notes=tuple(note for note in notes if note.kind != "window_missed" or note.seat == seat),
        host=table.host,
        deadline=min(deadlines, default=None),
        pause=table.pause,
        match=None if table.live else matches.score_of(table),
    )
    if seat is None or not table.live:
        return scene
    prompt, ahead = drafts.question_for(table, seat)
    draft = drafts.draft_of(table, seat)
    unfolded = slips.is_unfolded(table, seat, prompt)
    if prompt and not ahead and windows.is_beat(table, prompt):
        # Passing early would show that the player had something to think about.
        cards = tuple(option for option in prompt.options if option.verb is game.Verb.PLAY)
        prompt = replace(prompt, options=cards) if cards else None
    planned = windows.planned_by(table, seat)
    claimable = claims.claimable(table, seat)
    return replace(
        scene,
        prompt=prompt and obvious.without_twins(prompt),
        ahead=ahead,
        draft=draft,
        plans=tuple((choice, choice in planned) for choice in windows.choices(table, seat)),
        lapsed=windows.lapsed(table, seat),
        lessons=guide.lessons_for(table, seat),
        claimable=claimable,
        opened=Opened(
            doubted=slips.doubted(table, prompt) if prompt else None,
            claiming=bool(claimable) and table.seats[seat].panel.claiming_in == scene.view.exploration,
            unfolded=unfolded,
        ),
    )


def scene_under_board(table: Table, seat: int, credits: Credits = _NO_CREDITS) -> Scene:
    """For a hand in the group. It does not follow the tokens, as the answer to each tap names them."""
    scene = scene_for(table, seat, credits)
    follows = scene.opened.unfolded or scene.lessons or not (table.live and scene.view.draft)
    return scene if follows else scene_for(aim.restarted(table), seat, credits)


def _occupant(table: Table, number: int, language: Language) -> Occupant:
    seat = table.seats[number]
    starts = (1, *(former.last_round + 1 for former in seat.former))
    people = [player.name for player in table.everyone.values()]
    *former, present = (
        Occupant(
            player.name or computer_name(number, language, people),
            player.user,
            player.presence,
            player.idle,
            first_round,
            manner=player.manner if table.stage == "over" else None,
        )
        for player, first_round in zip(seat.holders, starts, strict=True)
    )
    return replace(present, former=tuple(former), verdict=seat.verdict)
