"""What the board's caption has no room for: every round's full story, and the whole board as text."""

from itertools import groupby

from handlers.i18n.translator import Translator
from handlers.messages import Button, Screen
from handlers.screens import taps, words
from handlers.screens.buttons import back_button, button, story_button
from handlers.screens.play import board, keyboards, narration
from handlers.screens.story.paging import paginate
from handlers.screens.story.rounds import finished, so_far
from handlers.table.scene import Scene

PAGE_LINES = 22


def page(scene: Scene, tap: taps.Story, *, seated: bool) -> Screen:
    """Pages count from 1. Page 0 is the newest of the story, and a page past the end gives the last."""
    t = Translator(scene.language)
    texts = _story(t, scene) if tap.part == "story" else _board(t, scene)
    shown = min(tap.page or len(texts), len(texts))

    def to(label: str, number: int) -> Button:
        return button(label, taps.Story(scene.game, tap.part, max(1, number)))

    # "Later" points past the last page, so that it finds what has happened since.
    steps = (to(t("‹ Earlier"), shown - 1), to(t("Later ›"), shown + 1))
    if tap.part == "story":
        other = button(t("📋 Board as text"), taps.Story(scene.game, "board", 1))
    else:
        other = story_button(t, scene.game)
    back = ((back_button(t, scene.game),),) if seated else ()
    paging = (steps,) if len(texts) > 1 or tap.part == "story" else ()
    return Screen(texts[shown - 1], (*paging, (other, keyboards.places_button(t, scene)), *back))


def _story(t: Translator, scene: Scene) -> list[str]:
    view, texts = scene.view, []
    for number, _ in groupby(event.round for event in view.journal if event.round):
        round = so_far(view) if number == view.round and not view.winner else finished(view, number)
        events = [event for event in view.journal if event.round == number]
        told = "\n".join(narration.story_lines(t, scene, events, events)).splitlines()
        lines = [line for line in (*told, narration.claims_line(t, scene, round)) if line]
        bodies = paginate([lines], PAGE_LINES)
        for part, body in enumerate(bodies, 1):
            title = t("<b>Round {n}</b>", n=number)
            title = words.aside(t, title, f"{part}/{len(bodies)}") if len(bodies) > 1 else title
            texts.append(f"📜 {title}\n{body}")
    return texts or [f"📜 {t('Nothing has happened yet.')}"]


def _board(t: Translator, scene: Scene) -> list[str]:
    return paginate(board.position(t, scene), PAGE_LINES + 6)
