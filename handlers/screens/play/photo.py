"""The public board as a picture with a short caption. `board` has the same board as text."""

from game import Phase
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import words
from handlers.screens.layout import Lines, Section, Surface, fewer, fit, stack
from handlers.screens.picture import board as picture
from handlers.screens.play import board as text
from handlers.screens.play import keyboards, lead, narration, notes
from handlers.screens.report.rounds import Report, report_of
from handlers.table.scene import Scene

CAPTION_LINES = 6
"""The lines of a phone that the picture and the keyboard leave for the caption."""
RESULT_LINES = 10
"""A finished round has no keyboard to make room for."""

# Telegram puts the time after the last line, and on a line of its own if there is no room.
_CAPTION = Surface(PANEL_LIMIT, CAPTION_LINES, needed=("advice",), trailer="  00:00")
# Claims matter most while someone can still act on them.
_BEFORE_REVEAL = _CAPTION._replace(optional=("recap", "news", "claims"))
_AFTER_REVEAL = _CAPTION._replace(optional=("news", "claims", "lead"))
_RESULT = _AFTER_REVEAL._replace(lines=RESULT_LINES)


def board(scene: Scene) -> Screen:
    """The round in progress. The caption says what has happened, and always what to do next."""
    t, view = Translator(scene.language), scene.view
    if view.winner:
        return finished_round(scene, view.round)
    report, advice = report_of(view), text.advice(t, scene)
    # From the reveal on, the lead takes the place of the title, which the picture has too.
    opening = (
        [_lead(t, scene, report, scene.chat.mark)]
        if report.revealed
        else [text.title(t, scene), _start(t, scene, report)]
    )
    prompting, step, deadline = text.next_move(t, scene)
    lines: Lines = [
        *opening,
        narration.news(t, scene, report),
        Section("claims", narration.claims_line(t, scene, report)),
        prompting,
        step,
        Section("advice", stack(advice), fewer(advice)),
        deadline,
    ]
    # While the Hunted use their places, their hands need the room.
    after = _AFTER_REVEAL if view.window else _AFTER_REVEAL._replace(lines=CAPTION_LINES - 1)
    caption = fit(after if report.revealed else _BEFORE_REVEAL, lines)
    return Screen(caption, keyboards.under_picture(t, scene), picture.live(scene))


def finished_round(scene: Scene, number: int) -> Screen:
    """A round's result, which stays in the chat as its record."""
    t, report = Translator(scene.language), report_of(scene.view, number, public=True)
    title = words.at_table(scene.chat.mark, t("<b>Round {n}</b>", n=number))
    lines: Lines = [
        stack([title, narration.track_moves(report)], " "),
        _lead(t, scene, report),
        narration.news(t, scene, report),
        Section("claims", narration.claims_line(t, scene, report)),
        notes.timeouts(t, scene, number),
        words.still_to_go(t, report.summary.rescue_left, report.summary.assimilation_left),
    ]
    return Screen(fit(_RESULT, lines), picture=picture.result(scene, number))


def _lead(t: Translator, scene: Scene, report: Report, mark: str = "") -> Section:
    forms = (words.at_table(mark, f"<b>{form}</b>") for form in lead.forms(t, scene, report))
    return Section("lead", next(forms, ""), forms)


def _start(t: Translator, scene: Scene, report: Report) -> Section:
    """What there is to say before the reveal, besides the news."""
    if scene.view.phase is Phase.HUNTING:
        return Section(
            "recap", "" if report.summary.tokens.creature else t("The Hunted have chosen their places.")
        )
    if report.number == 1:
        return Section("recap", t("The Hunted win if 🚀 arrives first, the Creature if 🌀 does."))
    return narration.recap(t, scene)
