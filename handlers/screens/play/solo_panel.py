"""A solo game's one message: the board's picture, with the player's hand as its caption."""

from msgspec.structs import replace

from game import CREATURE
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import words
from handlers.screens.buttons import story_button
from handlers.screens.layout import Lines, Section, Surface, fit, stack
from handlers.screens.picture import board as picture
from handlers.screens.play import (
    board,
    folding,
    keyboards,
    lead,
    narration,
    photo,
)
from handlers.screens.play import panel_parts as parts
from handlers.screens.report.deeds import means
from handlers.screens.report.rounds import report_of
from handlers.table.scene import Scene

UNDER_PICTURE = 15
"""The lines of a phone that the picture leaves for a solo game's caption and buttons."""
HALF_PICTURE = 6
# The picture shows the player's place, and the last round's result is the message just above.
_SOLO = Surface(
    PANEL_LIMIT,
    optional=(
        *(
            "tokens",
            "reserve",
            "held_cards",
            "known_rules",
            "last_round",
            "your_place",
            "role",
            *parts.DETAILS,
        ),
        *("claims", "whereabouts", "news", "effects", "lead"),
    ),
    needed=parts.ESSENTIALS,
    trailer="  00:00",
)


def solo_photo(scene: Scene) -> Screen:
    """A solo game's one message: the board as this player sees it, with their panel as its caption."""
    t, view = Translator(scene.language), scene.view
    if view.winner:
        return photo.finished_round(scene, view.round)
    drawn = picture.live(scene)
    if fixed := parts.out_of_play(t, scene):
        return replace(fixed, picture=drawn)
    scene = folding.folded(scene)
    # A long caption pushes the top of the picture, with its tracks, out of sight.
    tracks = f"{words.RESCUE}{view.rescue_left} {words.ASSIMILATION}{view.assimilation_left}"
    standing: Lines = [
        f"{board.title(t, scene)} {tracks}",
        Section("role", parts.role(t, scene) if view.round == 1 and not scene.lessons else ""),
        *_news(t, scene),
        Section("your_place", "" if view.seat == CREATURE else parts.your_place(t, scene)),
    ]
    last, tight = (story_button(t, scene.game), keyboards.more_button(t, scene)), not scene.opened.unfolded
    keyboard = keyboards.panel(t, scene, last, tight=tight)
    lines = [line for paragraph in parts.paragraphs(t, scene, standing, tight=tight) for line in paragraph]
    # A newcomer needs the explanations more than the top of the picture.
    tallest = UNDER_PICTURE + (HALF_PICTURE if scene.lessons else 0) - 2 * len(keyboard)
    return Screen(
        fit(_SOLO._replace(lines=None if scene.opened.unfolded else tallest), lines), keyboard, drawn
    )


def _news(t: Translator, scene: Scene) -> Lines:
    """For a solo caption: what the player's own result leaves out, and the other side's cards in effect."""
    seat, report = parts.own_seat(scene), report_of(scene.view)
    theirs = (one.effect for one in scene.view.played if (one.seat == CREATURE) != (seat == CREATURE))
    lasting = [card for card in theirs if card.rules.lasts]
    # A card that has only a lasting effect is told among the effects.
    others = (
        d
        for d in report.deeds
        if not d.concerns(seat) and (d.changes or means(d.event) not in lasting or d.carried)
    )
    news = narration.news(t, scene, report, others, most=1)
    own = seat == CREATURE or any(one.seat == seat and one.catches for one in report.encounters)
    full, *shorter = ([] if own else list(lead.forms(t, scene, report))) or [""]
    unsaid = (card for card in lasting if words.card_effect(t, card) not in news.full)
    return [
        Section("lead", full, tuple(shorter)),
        news,
        Section("effects", stack("⚡" + words.card_gloss(t, card) for card in unsaid)),
    ]
