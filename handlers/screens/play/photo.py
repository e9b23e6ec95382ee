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

CAPTION_LINES = 4
"""The lines of a phone that a caption aims at, which leaves room for a hand under the board."""
REVEAL_LINES = 6
"""While cards may answer the reveal, the lead matters more than the hands."""
RESULT_LINES = 10
"""A finished round has no keyboard to make room for."""

_CAPTION = Surface(PANEL_LIMIT, CAPTION_LINES, needed=("advice",))
# Claims matter most while someone can still act on them.
_BEFORE_REVEAL = _CAPTION._replace(optional=("news", "claims"))
_AFTER_REVEAL = _BEFORE_REVEAL._replace(optional=("news", "claims", "lead"))
# Telegram puts the time after the last line, and on a line of its own if there is no room.
_RESULT = _AFTER_REVEAL._replace(lines=RESULT_LINES, trailer="  00:00")


def board(scene: Scene) -> Screen:
    """The round in progress. The caption says what has happened, and always what to do next."""
    t, view = Translator(scene.language), scene.view
    if view.winner:
        return finished_round(scene, view.round)
    report, advice = report_of(view), text.advice(t, scene)
    news, claims = narration.news(t, scene, report), narration.claims_line(t, scene, report)
    # The picture has the title too, so it gives way to anything else that there is to say.
    if report.revealed:
        opening: Lines = [_lead(t, scene, report, scene.chat.mark)]
    elif (news.full or claims) and not scene.chat.mark:
        opening = []
    else:
        is_start = report.number == 1 and view.phase is Phase.EXPLORATION
        goal = t("The Hunted win if 🚀 arrives first, the Creature if 🌀 does.") if is_start else ""
        opening = [text.title(t, scene), goal]
    prompting, step, deadline = text.next_move(t, scene, brief=True)
    lines: Lines = [*opening, news, Section("claims", claims), prompting, step]
    lines += [Section("advice", stack(advice), fewer(advice)), deadline]
    after = _AFTER_REVEAL._replace(lines=REVEAL_LINES) if view.window else _AFTER_REVEAL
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
