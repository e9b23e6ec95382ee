"""What the three kinds of hand share: the player's role, cards and question, and their order of need."""

from collections.abc import Iterable, Iterator

from game import CREATURE, MAX_WILL, Ask, Card, Cause, Happened, Phase
from game.cards.modifiers import in_force
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Keyboard, Screen, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.layout import Lines, Section, Surface, expandable, stack
from handlers.screens.play import (
    board,
    labels,
    lessons,
    limits,
    narration,
    notes,
    outcome,
)
from handlers.screens.play.questions import card_line, doubt_lines, question_lines
from handlers.screens.report.rounds import report_of
from handlers.table.scene import Scene

ON_THE_BOARD = ("tokens", "reserve", "known_rules", "claims", "whereabouts")
"""A hand under the board leaves these out even if there is room, as it would have to follow them."""
DETAILS = (
    "asides",
    "own_moves",
    "give_up",
    "resist",
    "card_order",
    "new_places",
    "whole_powers",
    "reminders",
)
ESSENTIALS = ("outcome", "offered_cards", "powers")
"""The last two are what the choice at hand needs. They may go only for Telegram's limit, never for height."""
WHOLE_PANEL = Surface(
    PANEL_LIMIT, needed=(*ON_THE_BOARD, "held_cards", *DETAILS, "last_round", "your_place", *ESSENTIALS)
)

_MOMENTS = {
    Ask.EXPLORE: Phase.EXPLORATION,
    Ask.PREPARE: Phase.EXPLORATION,
    Ask.REACTIONS: Phase.RECKONING,
    Ask.END_WINDOW: Phase.END,
}
"""The questions that offer every useful card of a phase."""


def paragraphs(
    t: Translator, scene: Scene, standing: Iterable[str | Section], *, tight: bool = False
) -> list[Lines]:
    # Claims are shown for as long as anyone can act on them.
    heard = (
        narration.claims_line(t, scene, report_of(scene.view)) if scene.view.phase < Phase.RECKONING else ""
    )
    return [
        [*standing, *outcome.glimpses(t, scene), *other_piles(t, scene)],
        card_lines(t, scene, tight=tight),
        [lessons.quoted(t, scene)],
        [*outcome.lines(t, scene, own_seat(scene)), Section("claims", heard), *timed_asking(t, scene)],
    ]


def own_seat(scene: Scene) -> int:
    assert scene.view.seat is not None, "a panel belongs to a seat"
    return scene.view.seat


def out_of_play(t: Translator, scene: Scene) -> Screen | None:
    """A text that does not follow the game, so that it costs no edits."""
    presence, keyboard = scene.seats[own_seat(scene)].presence, Keyboard()
    # A lone `Hand` button would be taken for a placeholder that was never filled.
    back = taps.Back(scene.game)
    if scene.view.winner:
        text = words.result(t, scene.view.winner)
    elif presence == "kicked":
        text = t("You were removed from this game, and the computer plays your seat.")
    elif scene.pause and scene.pause.reason == "asked":
        text = board.why_paused(t, scene.pause)
        keyboard = ((button(t("▶️ Resume (host or admin)"), taps.Resume(scene.game)),),)
    elif scene.pause:
        text, keyboard = board.why_paused(t, scene.pause), ((button(t("▶️ Play on"), back, "primary"),),)
    elif presence in ("away", "left"):
        text = t("🤖 The computer is playing for you.")
        keyboard = ((button(t("Take my seat back"), back, "primary"),),)
    else:
        return None
    return Screen(words.at_table(scene.chat.mark, text), keyboard)


def role(t: Translator, scene: Scene) -> str:
    seat = own_seat(scene)
    who = words.at_table(scene.chat.mark, words.who(t, scene, seat))
    if seat == CREATURE:
        return t("{who}, you are the <b>Creature</b>.", who=who)
    will = scene.view.of(seat).will
    hearts = words.WILL * will + "🖤" * (MAX_WILL - will)
    return t("{who}, <b>Hunted</b> · Will {hearts}", who=who, hearts=hearts)


def your_place(t: Translator, scene: Scene) -> str:
    """The same words before and after the reveal, which saves an edit."""
    here = sorted(scene.view.laid or [visit.place for visit in scene.view.of(own_seat(scene)).visits])
    return t("📍 Your place: {places}", places=words.place_labels(t, here)) if here else ""


def other_piles(t: Translator, scene: Scene) -> Lines:
    """Under Smokescreen the board hides the piles, which the Hunted may still see."""
    view = scene.view
    others = [hunted for hunted in view.hunted if hunted.seat != view.seat]
    if view.seat == CREATURE or not others or not in_force(view.played).piles_hidden:
        return []
    piles = words.badges_at((hunted.seat, hunted.discards or ()) for hunted in others)
    return [t("🌫 The others' discards: {piles}", piles=piles)]


def card_lines(t: Translator, scene: Scene, *, tight: bool = False) -> Lines:
    """The cards on offer, and then the other cards in hand. Either kind shrinks to one line of names.

    If `tight`, a card on offer does not say when it is played, and a long list of them opens on a tap.
    """
    view = scene.view
    offered = {option.card for option in scene.prompt.options} if scene.prompt else set()
    draws = (e for e in view.journal if e.kind is Happened.DREW and e.cause is not Cause.SETUP)
    new = {card for event in draws if event.round >= view.round - 1 for card in event.cards}
    taught = lessons.ABOUT_CARDS & set(scene.lessons)
    tight = tight and not scene.lessons
    explained: dict[str, dict[str, str]] = {"offered_cards": {}, "held_cards": {}}
    for card in view.cards:
        if scene.opened.doubted and card is scene.opened.doubted.card:
            continue  # The question that asks for confirmation explains it.
        mark = "🆕" if card in new else words.CARD
        line = card_line(t, card, mark, is_due=tight and card in offered)
        if card.rules.copies and view.hunt_discards:
            line = f"{line}\n{card_line(t, view.hunt_discards[-1], '↳', is_due=tight and card in offered)}"
        if card not in offered and (why := _why_not(t, scene, card)):
            line = words.sentences(t, line, t("<i>Not now: {why}.</i>", why=why))
        kind = "offered_cards" if card in offered or taught else "held_cards"
        explained[kind][mark + words.card_name(t, card)] = line
    texts = {kind: stack(cards.values()) for kind, cards in explained.items()}
    texts |= {"offered_cards": expandable(texts["offered_cards"])} if tight else {}
    held = [Section(kind, texts[kind], (" ".join(cards),)) for kind, cards in explained.items()]
    return [*held, *limits.lines(t, scene)]


def asking(t: Translator, scene: Scene) -> Iterator[str | Section]:
    yield notes.own_timeout(t, scene)
    if scene.draft:
        chosen = " → ".join(escape(labels.describe(t, scene, action)) for action in scene.draft)
        yield t("📝 Kept for your turn: {choice}", choice=chosen)
    prompt = scene.prompt
    if scene.opened.claiming:
        yield t("<b>Where do you tell the table that you are going?</b>")
        yield t("Everyone sees it, the Creature too. It lays no card, and you may lie.")
    elif scene.opened.doubted:
        yield from doubt_lines(t, scene, scene.opened.doubted)
    elif prompt:
        yield from question_lines(t, scene, prompt)


def timed_asking(t: Translator, scene: Scene) -> Iterator[str | Section]:
    """The question, and when it is due."""
    if scene.ahead and not scene.draft:
        yield t("📝 <i>Not your turn yet, but choose now and it is kept until then.</i>")
    yield from asking(t, scene)
    if is_due(scene):
        yield board.deadline_line(t, scene)


def is_due(scene: Scene) -> bool:
    return bool(scene.prompt and scene.prompt.awaited and not scene.ahead)


def _why_not(t: Translator, scene: Scene, card: Card) -> str:
    """Why a held card is not among the buttons, if the moment that it names does not say so."""
    view, seat, prompt = scene.view, own_seat(scene), scene.prompt
    modifiers = in_force(view.played)
    if modifiers.no_hunt_cards if seat == CREATURE else modifiers.no_survival_cards:
        return ""  # `limits` says it once, for all the cards.
    if view.hunt_plays_left <= 0 if seat == CREATURE else any(played.seat == seat for played in view.played):
        return t("you may play no more cards this round")
    if card.rules.copies and not view.hunt_discards:
        return t("there is no card to repeat yet")
    at_its_moment = prompt and not view.draft and not scene.ahead and _MOMENTS.get(prompt.kind) is card.phase
    if at_its_moment and card.phase and not card.rules.borrows:
        return t("it would have no effect")
    return ""
