"""A player's hand in the group, under the board: what they hold, what they are asked, and its buttons."""

from collections.abc import Iterator

from msgspec.structs import replace

from game import CREATURE, Ask, Phase, Verb
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import taps, words
from handlers.screens.buttons import link
from handlers.screens.layout import Lines, Section, Surface, fit, stack
from handlers.screens.play import (
    folding,
    keyboards,
    lessons,
    outcome,
    photo,
)
from handlers.screens.play import panel_parts as parts
from handlers.table.scene import ALWAYS, WAIT, Scene

UNDER_TALL_PICTURE = 20
"""The lines of a taller phone that a group's picture leaves for its caption, a hand and their buttons."""
_ASKING = Surface(
    PANEL_LIMIT,
    optional=("held_cards", *parts.DETAILS, "last_round", "your_place"),
    needed=parts.ESSENTIALS,
    trailer="  00:00",
)


def panel(scene: Scene) -> Screen:
    """A player's message in the group. It says only what the board cannot, so it seldom needs an edit."""
    t = Translator(scene.language)
    if fixed := parts.out_of_play(t, scene):
        return fixed
    if scene.opened.unfolded:
        move = link(t("To private chat"), scene.chat.bot, taps.MovePanel(scene.game, "private"))
        keyboard = keyboards.panel(t, scene, (keyboards.more_button(t, scene),))
        standing = [parts.role(t, scene), *_places(t, scene)]
        text = fit(parts.WHOLE_PANEL, *parts.paragraphs(t, scene, standing))
        return Screen(text, (*keyboard, (keyboards.places_button(t, scene), move)))
    scene = _under_board(scene)
    prompt, asked = scene.prompt, bool(scene.prompt or scene.opened.claiming)
    keyboard = keyboards.panel(t, scene, (keyboards.more_button(t, scene),), tight=True)
    lines: Lines = [
        *_heading(t, scene, asked=asked),
        *outcome.glimpses(t, scene),
        *parts.other_piles(t, scene),
        *outcome.under_board(t, scene, parts.own_seat(scene)),
        *parts.card_lines(t, scene, tight=True),
        lessons.quoted(t, scene),
        *parts.asking(t, scene),
    ]
    lines = [line for line in lines if isinstance(line, str) or line.name not in parts.ON_THE_BOARD]
    # A hand that asks nothing is where a player reads their cards, and so is their very first.
    is_first = scene.view.round == scene.seats[parts.own_seat(scene)].first_round or bool(scene.lessons)
    is_for_reading = not asked or (is_first and prompt and prompt.kind in (Ask.EXPLORE, Ask.PREPARE))
    rows = len(keyboard) + (3 if keyboards.has_places(scene.view) else 2 if scene.view.window else 1)
    room = UNDER_TALL_PICTURE - photo.CAPTION_LINES - bool(scene.view.window) - 2 * rows
    surface = parts.WHOLE_PANEL if is_for_reading else _ASKING._replace(lines=room)
    text = fit(surface._replace(limit=PANEL_LIMIT - 2), lines)
    return Screen(words.at_table(scene.chat.mark, text), keyboard)


def is_at_rest(scene: Scene) -> bool:
    """Whether the group's hand asks nothing, so that it stays true as a note of its round."""
    in_play = scene.seats[parts.own_seat(scene)].presence == "here" and not scene.pause
    is_busy = scene.opened.unfolded or scene.opened.claiming or (scene.prompt and not _board_answers(scene))
    return in_play and not is_busy


def _board_answers(scene: Scene) -> bool:
    """Whether the board has all that the prompt needs: another place for a laid card, or a bare Pass."""
    prompt = scene.prompt
    if prompt is None or not prompt.window:
        return bool(prompt and prompt.kind is Ask.LAID)
    is_named = scene.view.window and scene.view.seat in scene.view.waiting
    return bool(is_named) and all(option.verb is Verb.PASS for option in prompt.options)


def _under_board(scene: Scene) -> Scene:
    """The scene without what the board offers too, and what would change with other players' moves."""
    if _board_answers(scene) and not scene.opened.claiming:
        return replace(scene, prompt=None, claimable=())
    scene = folding.without_planet(folding.folded(scene))
    prompt = scene.prompt
    # Wait for me, and the plans that are made, come back with the answer. A lesson may speak of them.
    is_busy = (
        prompt
        and not prompt.window
        and not scene.lessons
        and (prompt.kind is not Ask.EXPLORE or not scene.settings.slow)
    )
    unplanned = tuple((choice, on) for choice, on in scene.plans if not on and choice not in (WAIT, ALWAYS))
    return replace(scene, plans=unplanned) if is_busy else scene


def _heading(t: Translator, scene: Scene, *, asked: bool) -> Iterator[str | Section]:
    """A hand that asks nothing names its round, as it may stay in the chat when the next has begun."""
    seat, prompt = parts.own_seat(scene), scene.prompt
    if scene.view.round == scene.seats[seat].first_round and not (
        prompt and scene.view.phase > Phase.HUNTING
    ):
        yield parts.role(t, scene.in_chat(mark=""))
    place = "" if seat == CREATURE else parts.your_place(t, scene)
    if not asked:
        yield stack([t("<b>Round {n}</b>", n=scene.view.round), place], " · ")
    elif prompt is None or prompt.window or scene.view.phase < Phase.RECKONING:
        yield Section("your_place", place)


def _places(t: Translator, scene: Scene) -> Iterator[str]:
    view, seat = scene.view, parts.own_seat(scene)
    if seat != CREATURE:
        yield parts.your_place(t, scene)
        yield t("✋ Hand: {places}", places=words.place_labels(t, view.hand) or "–")
        if discards := view.of(seat).discards:
            yield t("🗑 Discards: {places}", places=words.place_labels(t, discards))
