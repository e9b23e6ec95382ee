"""The public board as a picture with a short caption. `board` has the same board as text."""

from game import Happened, Phase, Token, hazards
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import words
from handlers.screens.layout import height, size
from handlers.screens.picture import board as picture
from handlers.screens.play import board as text
from handlers.screens.play import keyboards, narration, notes
from handlers.screens.play.narration import brief_names
from handlers.screens.story.rounds import Round, finished, so_far
from handlers.screens.words import ASSIMILATION, RESCUE, TOKEN_SYMBOLS
from handlers.table.scene import Scene

CAPTION_LINES = 6
"""The lines of a phone that the picture and the keyboard leave for the caption."""
_SENT_AT = "  00:00"
"""Telegram puts the time after the last line, and on a line of its own if there is no room."""


def board(scene: Scene) -> Screen:
    """The round in progress. The caption says what just happened and whom the game waits for."""
    t, view = Translator(scene.language), scene.view
    if view.winner:
        return finished_round(scene, view.round)
    round = so_far(view)
    title = words.at_table(
        scene.mark, t("<b>Round {n} · {phase}</b>", n=view.round, phase=words.phase_name(t, view.phase))
    )
    # Until the first reveal, what to do matters more than what has happened.
    learning = view.round == 1 and not round.summary.visits
    # Claims matter most while someone can still act on them.
    talk, news = (4, 3) if round.summary.visits else (3, 4)
    prompting, step, deadline = text.next_move(t, scene)
    lines = [
        (0, title),
        (2, _hunt(t, scene, round)),
        (5 if learning else news, _latest(t, scene, round)),
        (talk, narration.claims_line(t, scene, round)),
        (0, prompting),
        (2 if learning else 5, step),
        *((1, line) for line in text.advice(t, scene)),
        (0, deadline),
    ]
    return Screen(_caption(lines), keyboards.board(t, scene), picture.live(scene))


def finished_round(scene: Scene, number: int) -> Screen:
    """A round's result, which stays in the chat as its record."""
    t, round = Translator(scene.language), finished(scene.view, number)
    moves = ((RESCUE, Happened.RESCUE_MOVED), (ASSIMILATION, Happened.ASSIMILATION_MOVED))
    tracks = [f"{symbol}+{len(round.all(kind))}" for symbol, kind in moves if round.all(kind)]
    gave_up, collapsed = (
        brief_names(t, scene, (event.seat for event in round.all(kind) if event.seat))
        for kind in (Happened.GAVE_UP, Happened.COLLAPSED)
    )
    restarts = [
        t("{who} gave up", who=gave_up) if gave_up else "",
        t("{who} ran out of Will and <b>collapsed</b>", who=collapsed) if collapsed else "",
    ]
    cards = [words.card_name(t, played.effect) for played in round.position.played]
    lines = [
        " ".join([words.at_table(scene.mark, t("<b>Round {n}</b>", n=number)), *tracks]),
        _hunt(t, scene, round),
        " · ".join(filter(None, restarts)),
        f"{words.CARD} {t.join(cards)}" if cards else "",
        narration.claims_line(t, scene, round),
        notes.timeouts(t, scene, number),
        words.still_to_go(t, round.summary.rescue_left, round.summary.assimilation_left),
    ]
    return Screen(_caption([(0, line) for line in lines]), picture=picture.result(scene, number))


def _caption(ranked: list[tuple[int, str]]) -> str:
    """Join the lines, leaving out those with the highest ranks until the rest fit.

    Lines of ranks 0 and 1 matter more than a caption that does not wrap, so only Telegram's limit and the
    number of lines remove them.
    """
    lines = [(rank, line) for rank, line in ranked if line]
    while True:
        caption = "\n".join(line for _, line in lines)
        spare = max(reversed(lines), key=lambda ranked: ranked[0])
        too_tall = spare[0] > 1 and height(Screen(caption + _SENT_AT)) > CAPTION_LINES
        if not too_tall and len(lines) <= CAPTION_LINES and size(caption) <= PANEL_LIMIT:
            return caption
        lines.remove(spare)


def _hunt(t: Translator, scene: Scene, round: Round) -> str:
    """Where the Creature is, and whom it has caught or is about to. It is empty before the reveal."""
    if not round.summary.visits:
        return ""
    position = round.position
    places = hazards.creature_places(position)
    hunter = t(
        "{token} at {place}",
        token=TOKEN_SYMBOLS[Token.CREATURE],
        place=words.place_labels(t, sorted(set(places))),
    )
    found = {visit.seat for visit in round.summary.visits if visit.place in places}
    exposed = {one.seat for one in round.summary.visits if hazards.is_caught(position, one.seat, one.place)}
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
