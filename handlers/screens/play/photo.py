"""The public board as a picture with a short caption. `board` has the same board as text."""

from game import Happened, Phase, Token, hazards
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import words
from handlers.screens.layout import Lines, Section, Surface, fewer, fit, stack
from handlers.screens.picture import board as picture
from handlers.screens.play import board as text
from handlers.screens.play import keyboards, narration, notes
from handlers.screens.play.narration import brief_names
from handlers.screens.story.rounds import Round, finished, so_far
from handlers.screens.words import TOKEN_SYMBOLS
from handlers.table.scene import Scene

CAPTION_LINES = 6
"""The lines of a phone that the picture and the keyboard leave for the caption."""

# Telegram puts the time after the last line, and on a line of its own if there is no room.
_CAPTION = Surface(PANEL_LIMIT, CAPTION_LINES, needed=("advice",), trailer="  00:00")
# Until the first reveal, what to do matters more than what has happened.
_FIRST_ROUND = _CAPTION._replace(optional=("news", "claims", "next_step"))
# Claims matter most while someone can still act on them.
_BEFORE_REVEAL = _CAPTION._replace(optional=("next_step", "news", "claims"))
_AFTER_REVEAL = _CAPTION._replace(optional=("next_step", "claims", "news", "hunt"))


def board(scene: Scene) -> Screen:
    """The round in progress. The caption says what just happened and whom the game waits for."""
    t, view = Translator(scene.language), scene.view
    if view.winner:
        return finished_round(scene, view.round)
    round, advice = so_far(view), text.advice(t, scene)
    surface = _AFTER_REVEAL if round.summary.visits else _BEFORE_REVEAL if view.round > 1 else _FIRST_ROUND
    prompting, step, deadline = text.next_move(t, scene)
    lines: Lines = [
        text.title(t, scene),
        Section("hunt", _hunt(t, scene, round)),
        Section("news", _latest(t, scene, round)),
        Section("claims", narration.claims_line(t, scene, round)),
        prompting,
        Section("next_step", step),
        Section("advice", stack(advice), fewer(advice)),
        deadline,
    ]
    return Screen(fit(surface, lines), keyboards.board(t, scene), picture.live(scene))


def finished_round(scene: Scene, number: int) -> Screen:
    """A round's result, which stays in the chat as its record. It has no keyboard to make room for."""
    t, round = Translator(scene.language), finished(scene.view, number)
    gave_up, collapsed = (
        brief_names(t, scene, (event.seat for event in round.all(kind) if event.seat))
        for kind in (Happened.GAVE_UP, Happened.COLLAPSED)
    )
    restarts = [
        t("{who} gave up", who=gave_up) if gave_up else "",
        t("{who} ran out of Will and <b>collapsed</b>", who=collapsed) if collapsed else "",
    ]
    cards = words.card_names(t, (played.effect for played in round.position.played))
    title = words.at_table(scene.chat.mark, t("<b>Round {n}</b>", n=number))
    lines = [
        stack([title, narration.track_moves(round)], " "),
        _hunt(t, scene, round),
        stack(restarts, " · "),
        f"{words.CARD} {cards}" if cards else "",
        narration.claims_line(t, scene, round),
        notes.timeouts(t, scene, number),
        words.still_to_go(t, round.summary.rescue_left, round.summary.assimilation_left),
    ]
    return Screen(stack(lines), picture=picture.result(scene, number))


def _hunt(t: Translator, scene: Scene, round: Round) -> str:
    """Where the Creature is, and whom it has caught or is about to. It is empty before the reveal."""
    if not round.summary.visits:
        return ""
    places, exposed = sorted(set(hazards.creature_places(round.position))), round.exposed
    hunter = t("{token} at {place}", token=TOKEN_SYMBOLS[Token.CREATURE], place=words.place_labels(t, places))
    found = {visit.seat for visit in round.summary.visits if visit.place in places}
    if round.caught and exposed <= set(round.caught):
        outcome = t("caught {who}", who=brief_names(t, scene, round.caught))
    elif exposed:
        outcome = t("found {who}", who=brief_names(t, scene, {*exposed, *round.caught}))
    else:
        outcome = t("{who} evaded it", who=brief_names(t, scene, found)) if found else t("found nobody")
    return f"<b>{words.gloss(t, hunter, outcome)}</b>"


def _latest(t: Translator, scene: Scene, round: Round) -> str:
    """The newest line of the round's story, or the round before while this one has none."""
    line = narration.latest(t, scene, round.events)
    if line or round.summary.visits:
        return line
    if scene.view.phase is Phase.HUNTING:
        return t("The Hunted have chosen their places.")
    return narration.recap(t, scene) or t("The Hunted win if 🚀 arrives first, the Creature if 🌀 does.")
