"""A player's own message: what they hold, what they are asked, and the buttons that answer."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game import CREATURE, MAX_WILL, Ask, Card, Cause, Happened, Phase, Verb
from game.cards.modifiers import in_force
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, TEXT_LIMIT, Keyboard, Screen, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button, link, story_button
from handlers.screens.layout import SCREEN_LINES, Lines, Section, Surface, expandable, fit, height, stack
from handlers.screens.picture import board as picture
from handlers.screens.play import (
    board,
    folding,
    keyboards,
    labels,
    lead,
    lessons,
    limits,
    narration,
    notes,
    outcome,
    photo,
)
from handlers.screens.play.questions import card_line, doubt_lines, question_lines
from handlers.screens.report.deeds import means
from handlers.screens.report.rounds import report_of
from handlers.table.scene import ALWAYS, WAIT, Scene

UNDER_PICTURE = 15
"""The lines of a phone that the picture leaves for a solo game's caption and buttons."""
HALF_PICTURE = 6
UNDER_TALL_PICTURE = 20
"""The lines of a taller phone that a group's picture leaves for its caption, a hand and their buttons."""

_ON_THE_BOARD = ("tokens", "reserve", "known_rules", "claims", "whereabouts")
"""A hand under the board leaves these out even if there is room, as it would have to follow them."""
_DETAILS = (
    "asides",
    "own_moves",
    "give_up",
    "resist",
    "card_order",
    "new_places",
    "whole_powers",
    "reminders",
)
_ESSENTIALS = ("outcome", "offered_cards", "powers")
"""The last two are what the choice at hand needs. They may go only for Telegram's limit, never for height."""
_PANEL = Surface(
    PANEL_LIMIT, needed=(*_ON_THE_BOARD, "held_cards", *_DETAILS, "last_round", "your_place", *_ESSENTIALS)
)
_ASKING = Surface(
    PANEL_LIMIT,
    optional=("held_cards", *_DETAILS, "last_round", "your_place"),
    needed=_ESSENTIALS,
    trailer="  00:00",
)
_PRIVATE = Surface(TEXT_LIMIT, needed=("story", *_PANEL.needed))
# The picture shows the player's place, and the last round's result is the message just above.
_SOLO = Surface(
    PANEL_LIMIT,
    optional=(
        *("tokens", "reserve", "held_cards", "known_rules", "last_round", "your_place", "role", *_DETAILS),
        *("claims", "whereabouts", "news", "effects", "lead"),
    ),
    needed=_ESSENTIALS,
    trailer="  00:00",
)

_MOMENTS = {
    Ask.EXPLORE: Phase.EXPLORATION,
    Ask.PREPARE: Phase.EXPLORATION,
    Ask.REACTIONS: Phase.RECKONING,
    Ask.END_WINDOW: Phase.END,
}
"""The questions that offer every useful card of a phase."""


def panel(scene: Scene) -> Screen:
    """A player's message in the group. It says only what the board cannot, so it seldom needs an edit."""
    t = Translator(scene.language)
    if fixed := _out_of_play(t, scene):
        return fixed
    if scene.unfolded:
        move = link(t("To private chat"), scene.chat.bot, taps.MovePanel(scene.game, "private"))
        keyboard = keyboards.panel(t, scene, (keyboards.more_button(t, scene),))
        standing = [_role(t, scene), *_places(t, scene)]
        text = fit(_PANEL, *_paragraphs(t, scene, standing))
        return Screen(text, (*keyboard, (keyboards.places_button(t, scene), move)))
    scene = _under_board(scene)
    prompt, asked = scene.prompt, bool(scene.prompt or scene.claiming)
    keyboard = keyboards.panel(t, scene, (keyboards.more_button(t, scene),), tight=True)
    lines: Lines = [
        *_heading(t, scene, asked=asked),
        *outcome.glimpses(t, scene),
        *_other_piles(t, scene),
        *outcome.under_board(t, scene, _seat(scene)),
        *_cards(t, scene, tight=True),
        lessons.quoted(t, scene),
        *_asking(t, scene),
    ]
    lines = [line for line in lines if isinstance(line, str) or line.name not in _ON_THE_BOARD]
    # A hand that asks nothing is where a player reads their cards, and so is their very first.
    is_first = scene.view.round == scene.seats[_seat(scene)].first_round or bool(scene.lessons)
    is_for_reading = not asked or (is_first and prompt and prompt.kind in (Ask.EXPLORE, Ask.PREPARE))
    rows = len(keyboard) + (3 if keyboards.has_places(scene.view) else 2 if scene.view.window else 1)
    room = UNDER_TALL_PICTURE - photo.CAPTION_LINES - bool(scene.view.window) - 2 * rows
    surface = _PANEL if is_for_reading else _ASKING._replace(lines=room)
    text = fit(surface._replace(limit=PANEL_LIMIT - 2), lines)
    return Screen(words.at_table(scene.chat.mark, text), keyboard)


def is_at_rest(scene: Scene) -> bool:
    """Whether the group's hand asks nothing, so that it stays true as a note of its round."""
    in_play = scene.seats[_seat(scene)].presence == "here" and not scene.pause
    is_busy = scene.unfolded or scene.claiming or (scene.prompt and not _board_answers(scene))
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
    if _board_answers(scene) and not scene.claiming:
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
    seat, prompt = _seat(scene), scene.prompt
    if scene.view.round == scene.seats[seat].first_round and not (
        prompt and scene.view.phase > Phase.HUNTING
    ):
        yield _role(t, scene.in_chat(mark=""))
    place = "" if seat == CREATURE else _your_place(t, scene)
    if not asked:
        yield stack([t("<b>Round {n}</b>", n=scene.view.round), place], " · ")
    elif prompt is None or prompt.window or scene.view.phase < Phase.RECKONING:
        yield Section("your_place", place)


def solo_photo(scene: Scene) -> Screen:
    """A solo game's one message: the board as this player sees it, with their panel as its caption."""
    t, view = Translator(scene.language), scene.view
    if view.winner:
        return photo.finished_round(scene, view.round)
    drawn = picture.live(scene)
    if fixed := _out_of_play(t, scene):
        return replace(fixed, picture=drawn)
    scene = folding.folded(scene)
    # A long caption pushes the top of the picture, with its tracks, out of sight.
    tracks = f"{words.RESCUE}{view.rescue_left} {words.ASSIMILATION}{view.assimilation_left}"
    standing: Lines = [
        f"{board.title(t, scene)} {tracks}",
        Section("role", _role(t, scene) if view.round == 1 and not scene.lessons else ""),
        *_news(t, scene),
        Section("your_place", "" if view.seat == CREATURE else _your_place(t, scene)),
    ]
    last, tight = (story_button(t, scene.game), keyboards.more_button(t, scene)), not scene.unfolded
    keyboard = keyboards.panel(t, scene, last, tight=tight)
    lines = [line for paragraph in _paragraphs(t, scene, standing, tight=tight) for line in paragraph]
    # A newcomer needs the explanations more than the top of the picture.
    tallest = UNDER_PICTURE + (HALF_PICTURE if scene.lessons else 0) - 2 * len(keyboard)
    return Screen(fit(_SOLO._replace(lines=None if scene.unfolded else tallest), lines), keyboard, drawn)


def private_panel(scene: Scene) -> Screen:
    """The board and the panel in one text message, as a private chat has no other board."""
    t = Translator(scene.language)
    if fixed := _out_of_play(t, scene):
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


def closed(scene: Scene) -> Screen:
    """What a hand becomes when its game is over. It may be all that a slow game's player sees of that."""
    t = Translator(scene.language)
    return Screen(
        stack([words.at_table(scene.chat.mark, words.result(t, scene.view.winner)), _group(t, scene)])
    )


def _news(t: Translator, scene: Scene) -> Lines:
    """For a solo caption: what the player's own result leaves out, and the other side's cards in effect."""
    seat, report = _seat(scene), report_of(scene.view)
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


def _paragraphs(
    t: Translator, scene: Scene, standing: Iterable[str | Section], *, tight: bool = False
) -> list[Lines]:
    # Claims are shown for as long as anyone can act on them.
    heard = (
        narration.claims_line(t, scene, report_of(scene.view)) if scene.view.phase < Phase.RECKONING else ""
    )
    return [
        [*standing, *outcome.glimpses(t, scene), *_other_piles(t, scene)],
        _cards(t, scene, tight=tight),
        [lessons.quoted(t, scene)],
        [*outcome.lines(t, scene, _seat(scene)), Section("claims", heard), *_timed(t, scene)],
    ]


def _private_text(t: Translator, scene: Scene, tracks: str) -> str:
    # The board above has the Will, the hand and the piles, and the whole should fit one screen.
    unsaid = scene.view.round == 1 and not scene.lessons
    holdings = [_role(t, scene) if unsaid or not scene.chat.solo else ""]
    holdings += [_your_place(t, scene) if scene.view.laid else "", *outcome.glimpses(t, scene)]
    mine = [_group(t, scene), *holdings, *_cards(t, scene)]
    asking = [
        tracks,
        *outcome.lines(t, scene, _seat(scene), with_story=True),
        *_timed(t, scene),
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


def _seat(scene: Scene) -> int:
    assert scene.view.seat is not None, "a panel belongs to a seat"
    return scene.view.seat


def _out_of_play(t: Translator, scene: Scene) -> Screen | None:
    """A text that does not follow the game, so that it costs no edits."""
    presence, keyboard = scene.seats[_seat(scene)].presence, Keyboard()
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


def _role(t: Translator, scene: Scene) -> str:
    seat = _seat(scene)
    who = words.at_table(scene.chat.mark, words.who(t, scene, seat))
    if seat == CREATURE:
        return t("{who}, you are the <b>Creature</b>.", who=who)
    will = scene.view.of(seat).will
    hearts = words.WILL * will + "🖤" * (MAX_WILL - will)
    return t("{who}, <b>Hunted</b> · Will {hearts}", who=who, hearts=hearts)


def _your_place(t: Translator, scene: Scene) -> str:
    """The same words before and after the reveal, which saves an edit."""
    here = sorted(scene.view.laid or [visit.place for visit in scene.view.of(_seat(scene)).visits])
    return t("📍 Your place: {places}", places=words.place_labels(t, here)) if here else ""


def _places(t: Translator, scene: Scene) -> Iterator[str]:
    view, seat = scene.view, _seat(scene)
    if seat != CREATURE:
        yield _your_place(t, scene)
        yield t("✋ Hand: {places}", places=words.place_labels(t, view.hand) or "–")
        if discards := view.of(seat).discards:
            yield t("🗑 Discards: {places}", places=words.place_labels(t, discards))


def _other_piles(t: Translator, scene: Scene) -> Lines:
    """Under Smokescreen the board hides the piles, which the Hunted may still see."""
    view = scene.view
    others = [hunted for hunted in view.hunted if hunted.seat != view.seat]
    if view.seat == CREATURE or not others or not in_force(view.played).piles_hidden:
        return []
    piles = words.badges_at((hunted.seat, hunted.discards or ()) for hunted in others)
    return [t("🌫 The others' discards: {piles}", piles=piles)]


def _cards(t: Translator, scene: Scene, *, tight: bool = False) -> Lines:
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
        if scene.doubted and card is scene.doubted.card:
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


def _asking(t: Translator, scene: Scene) -> Iterator[str | Section]:
    yield notes.own_timeout(t, scene)
    if scene.draft:
        chosen = " → ".join(escape(labels.describe(t, scene, action)) for action in scene.draft)
        yield t("📝 Kept for your turn: {choice}", choice=chosen)
    prompt = scene.prompt
    if scene.claiming:
        yield t("<b>Where do you tell the table that you are going?</b>")
        yield t("Everyone sees it, the Creature too. It lays no card, and you may lie.")
    elif scene.doubted:
        yield from doubt_lines(t, scene, scene.doubted)
    elif prompt:
        yield from question_lines(t, scene, prompt)


def _timed(t: Translator, scene: Scene) -> Iterator[str | Section]:
    """The question, and when it is due."""
    if scene.ahead and not scene.draft:
        yield t("📝 <i>Not your turn yet, but choose now and it is kept until then.</i>")
    yield from _asking(t, scene)
    if _is_due(scene):
        yield board.deadline_line(t, scene)


def _is_due(scene: Scene) -> bool:
    return bool(scene.prompt and scene.prompt.awaited and not scene.ahead)


def _waiting(t: Translator, scene: Scene) -> str:
    """Whom the game waits for. It names no more than it must, because every change costs an edit."""
    view, seat = scene.view, _seat(scene)
    if _is_due(scene):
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


def _why_not(t: Translator, scene: Scene, card: Card) -> str:
    """Why a held card is not among the buttons, if the moment that it names does not say so."""
    view, seat, prompt = scene.view, _seat(scene), scene.prompt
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
