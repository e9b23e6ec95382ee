"""What the board's caption has no room for: every round's full story, and the whole board as text."""

from handlers.i18n.translator import Translator
from handlers.messages import Button, Screen
from handlers.screens import taps
from handlers.screens.buttons import back_button, button, story_button
from handlers.screens.play import board, keyboards, narration
from handlers.screens.report.rounds import report_of
from handlers.screens.story.paging import headed, paginate
from handlers.screens.words import at_table
from handlers.table.scene import Scene

PAGE_LINES = 22


def page(scene: Scene, tap: taps.Story, *, seated: bool) -> Screen:
    """Pages count from 1. Page 0 is the newest of the story, and a page past the end gives the last."""
    t = Translator(scene.language)
    if tap.part == "story":
        texts, other = _story(t, scene), button(t("📋 Board as text"), taps.Story(scene.game, "board", 1))
    else:
        texts, other = paginate(board.position(t, scene), PAGE_LINES + 6), story_button(t, scene.game)
    shown = min(tap.page or len(texts), len(texts))

    def to(label: str, number: int) -> Button:
        return button(label, taps.Story(scene.game, tap.part, max(1, number)))

    # "Later" points past the last page, so that it finds what has happened since.
    steps = (to(t("‹ Earlier"), shown - 1), to(t("Later ›"), shown + 1))
    back = ((back_button(t, scene.game),),) if seated else ()
    paging = (steps,) if len(texts) > 1 or tap.part == "story" else ()
    text = texts[shown - 1]
    # The first page of the board as text has the letter in its title.
    text = text if (tap.part, shown) == ("board", 1) else at_table(scene.chat.mark, text)
    return Screen(text, (*paging, (other, keyboards.places_button(t, scene)), *back))


def _story(t: Translator, scene: Scene) -> list[str]:
    view, texts = scene.view, []
    for number in range(1, view.round + 1):
        story = narration.story(t, scene, number).full
        pages = paginate([[story, narration.claims_line(t, scene, report_of(view, number))]], PAGE_LINES)
        texts += headed(t, "📜 " + t("<b>Round {n}</b>", n=number), pages)
    return texts or [f"📜 {t('Nothing has happened yet.')}"]
