"""A player's hand in their private chat, where it also has to show the board."""

from msgspec.structs import replace

from game import Phase
from handlers.i18n.translator import Translator
from handlers.messages import TEXT_LIMIT, Screen, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.layout import SCREEN_LINES, Surface, fit, height, stack
from handlers.screens.play import (
    board,
    keyboards,
    lessons,
    outcome,
)
from handlers.screens.play import panel_parts as parts
from handlers.table.scene import Scene

_PRIVATE = Surface(TEXT_LIMIT, needed=("story", *parts.WHOLE_PANEL.needed))


def private_panel(scene: Scene) -> Screen:
    """The board and the panel in one text message, as a private chat has no other board."""
    t = Translator(scene.language)
    if fixed := parts.out_of_play(t, scene):
        return replace(fixed, text=stack([fixed.text, _group(t, scene)]))
    keyboard = keyboards.panel(t, scene, (keyboards.places_button(t, scene),))
    if not scene.chat.solo:
        back = button(t("Move my hand back to the group"), taps.MovePanel(scene.game, "group"))
        keyboard += ((back,),)
    screen = Screen(_private_text(t, scene, ""), keyboard)
    if height(screen) <= SCREEN_LINES:
        return screen
    # A chat shows the end of a long message, so the tracks at its top are out of sight.
    return Screen(_private_text(t, scene, _tracks(t, scene)), keyboard)


def closed(scene: Scene, *, private: bool) -> Screen:
    """What a hand becomes when its game is over. It may be all that a slow game's player sees of that."""
    t = Translator(scene.language)
    result = words.at_table(scene.chat.mark, words.result(t, scene.view.winner))
    return Screen(stack([result, _group(t, scene) if private else ""]))


def _private_text(t: Translator, scene: Scene, tracks: str) -> str:
    # The board above has the Will, the hand and the piles, and the whole should fit one screen.
    unsaid = scene.view.round == 1 and not scene.lessons
    holdings = [parts.role(t, scene) if unsaid or not scene.chat.solo else ""]
    holdings += [parts.your_place(t, scene) if scene.view.laid else "", *outcome.glimpses(t, scene)]
    mine = [_group(t, scene), *holdings, *parts.card_lines(t, scene)]
    asking = [
        tracks,
        *outcome.lines(t, scene, parts.own_seat(scene), with_story=True),
        *parts.timed_asking(t, scene),
        _waiting(t, scene),
    ]
    return fit(_PRIVATE, *board.paragraphs(t, scene), mine, [lessons.quoted(t, scene)], asking)


def _tracks(t: Translator, scene: Scene) -> str:
    return words.still_to_go(t, scene.view.rescue_left, scene.view.assimilation_left)


def _group(t: Translator, scene: Scene) -> str:
    """Which group a hand in a private chat belongs to, as a link to its board where there is one."""
    if scene.chat.solo:
        return ""
    name = escape(scene.chat.title) or t("your group")
    return t(
        "🎲 Game in {group}",
        group=f'<a href="{scene.chat.board_url}">{name}</a>' if scene.chat.board_url else name,
    )


def _waiting(t: Translator, scene: Scene) -> str:
    """Whom the game waits for. It names no more than it must, because every change costs an edit."""
    view, seat = scene.view, parts.own_seat(scene)
    if parts.is_due(scene):
        return ""
    others = [other for other in view.waiting if other != seat]
    if view.window and not others:
        return t("⏳ You are done here; waiting for anyone who may still play a card.")
    if len(others) > 1 and view.phase is Phase.EXPLORATION:
        return t("⏳ Waiting for the others to choose.")
    who = words.names(t, scene, others, marked=True)
    if view.window:
        return t("⏳ You are done here; waiting for {who}.", who=who)
    return t("⏳ Waiting for {who}", who=who) if others else ""
