"""A player's own message: what they hold, what they are asked, and the buttons that answer."""

from itertools import groupby

from game import CREATURE, MAX_WILL, Action, Ask, Cause, Happened, Prompt, Verb
from game.cards.modifiers import in_force
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, TEXT_LIMIT, Button, Keyboard, Screen, Style, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button, link
from handlers.screens.layout import SCREEN_LINES, Extra, Paragraph, Spare, fit, height, rows
from handlers.screens.play import board, labels
from handlers.screens.play.narration import events_of
from handlers.screens.play.questions import Lines, card_line, question_lines
from handlers.table.scene import Scene, question

_STYLES: dict[Verb, Style] = {
    Verb.POWER: "primary",
    Verb.READY: "success",
    Verb.CONFIRM: "success",
    Verb.GIVE_UP: "danger",
}
# Top to bottom, below the prompt's main options. Verbs of one rank share rows.
_RANKS = {
    Verb.TAKE_BACK: 1,
    Verb.PLAY: 2,
    Verb.LOSE_WILL: 2,
    Verb.RESIST: 3,
    Verb.GIVE_UP: 3,
    Verb.PASS: 3,
    Verb.PICK_UP: 4,
    Verb.RESET: 4,
}


def panel(scene: Scene) -> Screen:
    t = Translator(scene.language)
    if fixed := _out_of_play(t, scene):
        return fixed
    move = link(t("Move to private chat"), scene.bot, taps.MovePanel(scene.game, "private"))
    text = fit(
        [
            [_role(t, scene), *_places(t, scene), *_glimpses(t, scene), *_other_piles(t, scene)],
            _cards(t, scene, explain_all=True),
            _asking(t, scene),
        ],
        PANEL_LIMIT,
    )
    return Screen(text, (*_options(t, scene), (*_hint(t, scene), move)))


def private_panel(scene: Scene) -> Screen:
    """The board and the panel in one message, as a private chat has no other board."""
    t = Translator(scene.language)
    if scene.view.winner:
        return board.finished_round(scene, scene.view.round)
    if fixed := _out_of_play(t, scene):
        return fixed
    keyboard = (*_options(t, scene), (*_hint(t, scene), board.places_button(t, scene)))
    if not scene.solo:
        keyboard += ((button(t("Move my hand back to the group"), taps.MovePanel(scene.game, "group")),),)
    screen = Screen(_private_text(t, scene, ""), keyboard)
    if height(screen) <= SCREEN_LINES:
        return screen
    # A chat shows the end of a long message, so the tracks at its top are out of sight.
    tracks = words.still_to_go(t, scene.view.rescue_left, scene.view.assimilation_left)
    return Screen(_private_text(t, scene, tracks), keyboard)


def _private_text(t: Translator, scene: Scene, tracks: str) -> str:
    asked = scene.prompt is not None and scene.prompt.awaited and not scene.ahead
    # The board above has the Will, the hand and the piles, and the whole should fit one screen.
    unsaid = scene.view.round == 1 and not scene.lessons
    holdings = [_role(t, scene) if unsaid or not scene.solo else ""]
    holdings += [_your_place(t, scene) if scene.view.laid else "", *_glimpses(t, scene)]
    mine = [*holdings, *_cards(t, scene, _planning(scene))]
    own = fit([mine, _lessons(t, scene), [tracks, *_asking(t, scene)]], TEXT_LIMIT // 2)
    return board.board_text(t, scene, [["" if asked else board.waiting_line(t, scene)], [own]], TEXT_LIMIT)


def placeholder(t: Translator, game_id: str) -> Screen:
    """Holds no secret, as it may come out public."""
    text = t("Fetching your hand… If it does not appear, tap below.")
    return Screen(text, ((board.hand_button(t, game_id),),))


def _seat(scene: Scene) -> int:
    assert scene.view.seat is not None, "a panel belongs to a seat"
    return scene.view.seat


def _out_of_play(t: Translator, scene: Scene) -> Screen | None:
    """A text that does not follow the game, so that it costs no edits."""
    presence = scene.seats[_seat(scene)].presence
    if scene.view.winner:
        return Screen(t("The game is over. Thanks for playing!"))
    if presence == "kicked":
        return Screen(t("You were removed from this game, and the computer plays your seat."))
    if scene.paused_until:
        text, label = board.why_paused(t, scene), t("▶️ Play on")
    elif presence in ("away", "left"):
        text, label = t("🤖 The computer is playing for you."), t("Take my seat back")
    else:
        return None
    return Screen(text, ((button(label, taps.Hand(scene.game), "primary"),),))


def _role(t: Translator, scene: Scene) -> str:
    seat = _seat(scene)
    who = words.who(t, scene, seat)
    if seat == CREATURE:
        return t("{who}, you are the <b>Creature</b>.", who=who)
    will = scene.view.of(seat).will
    hearts = words.WILL * will + "🖤" * (MAX_WILL - will)
    return t("{who}, <b>Hunted</b> · Will {hearts}", who=who, hearts=hearts)


def _your_place(t: Translator, scene: Scene) -> str:
    """The same words before and after the reveal, which saves an edit."""
    here = sorted(scene.view.laid or [visit.place for visit in scene.view.of(_seat(scene)).visits])
    return t("📍 Your place: {places}", places=words.place_labels(t, here)) if here else ""


def _places(t: Translator, scene: Scene) -> Lines:
    view, seat = scene.view, _seat(scene)
    if seat == CREATURE:
        return []
    lines: Lines = [_your_place(t, scene)]
    lines.append(t("✋ Hand: {places}", places=words.place_labels(t, view.hand) or "–"))
    if discards := view.of(seat).discards:
        lines.append(t("🗑 Discards: {places}", places=words.place_labels(t, discards)))
    return lines


def _glimpses(t: Translator, scene: Scene) -> list[str]:
    """What Phobia showed this round. Only the two seats concerned have the places."""
    return [
        t(
            "👁 Phobia: the Creature saw {places} in the hand of {who}.",
            who=words.who(t, scene, event.seat),
            places=words.place_numbers(event.places),
        )
        for event in events_of(scene, scene.view.round)
        if event.kind is Happened.HAND_SHOWN and event.places and event.seat
    ]


def _other_piles(t: Translator, scene: Scene) -> Lines:
    """Under Smokescreen the board hides the piles, which the Hunted may still see."""
    view = scene.view
    others = [hunted for hunted in view.hunted if hunted.seat != view.seat]
    if view.seat == CREATURE or not others or not in_force(view.played).piles_hidden:
        return []
    piles = " ".join(
        words.BADGES[hunted.seat] + words.place_numbers(hunted.discards or ()) for hunted in others
    )
    return [t("🌫 The others' discards: {piles}", piles=piles)]


def _planning(scene: Scene) -> bool:
    """Whether cards that cannot be played yet bear on what the seat does now."""
    return scene.prompt is None or scene.prompt.kind in (Ask.EXPLORE, Ask.PREPARE, Ask.SHELTER, Ask.LAID)


def _cards(t: Translator, scene: Scene, explain_all: bool) -> Lines:
    view = scene.view
    offered = {option.card for option in scene.prompt.options} if scene.prompt else set()
    draws = (e for e in view.journal if e.kind is Happened.DREW and e.cause is not Cause.SETUP)
    new = {card for event in draws if event.round >= view.round - 1 for card in event.cards}
    lines: Lines = []
    only_named = []
    for card in view.cards:
        mark = "🆕" if card in new else words.CARD
        line = card_line(t, card, mark)
        if card.rules.copies and view.hunt_discards:
            line = f"{line}\n{card_line(t, view.hunt_discards[-1], '↳')}"
        name = mark + words.card_name(t, card)
        if card in offered:
            lines.append(Extra(Spare.LAST, line, name))
        elif explain_all:
            lines.append(Extra(Spare.LATER, line, name))
        else:
            only_named.append(name)
    return [*lines, " ".join(only_named)]


def _lessons(t: Translator, scene: Scene) -> Paragraph:
    if not scene.lessons:
        return []
    from handlers.screens.play.lessons import lesson

    return ["<blockquote>" + "\n".join(f"🎓 {lesson(t, name)}" for name in scene.lessons) + "</blockquote>"]


def _asking(t: Translator, scene: Scene) -> Lines:
    lines: Lines = []
    if scene.draft:
        chosen = " → ".join(escape(labels.describe(t, scene, action)) for action in scene.draft)
        lines.append(t("📝 Kept for your turn: {choice}", choice=chosen))
    elif scene.ahead:
        lines.append(t("📝 <i>Not your turn yet, but choose now and it is kept until then.</i>"))
    if scene.prompt:
        lines += question_lines(t, scene, scene.prompt)
        if scene.prompt.awaited and not scene.ahead:
            lines.append(board.deadline_line(t, scene))
    return lines or [t("<i>Nothing to decide right now.</i>")]


def _options(t: Translator, scene: Scene) -> Keyboard:
    keyboard: Keyboard = ()
    if prompt := scene.prompt:
        for _, group in groupby(sorted(prompt.options, key=_group), key=_group):
            actions = list(group)
            buttons = tuple(_answer(t, scene, prompt, action) for action in actions)
            whole_planet = len(actions) == 10 and actions[0].verb is Verb.PLACE and not actions[0].other
            keyboard += (buttons[:5], buttons[5:]) if whole_planet else rows(buttons)
    if scene.draft:
        keyboard += ((button(t("✏️ Change my choice"), taps.Redraft(scene.game, scene.view.round)),),)
    if scene.passes_ahead is not None:
        label = (
            t("⏩ Passing card windows · undo")
            if scene.passes_ahead
            else t("⏩ Pass this round's card windows")
        )
        keyboard += (
            (button(label, taps.PassAhead(scene.game, scene.view.round, 0 if scene.passes_ahead else 1)),),
        )
    return keyboard


def _group(action: Action) -> tuple[int, ...]:
    """Options that share rows: those of one power, or the moves of one visit."""
    if action.verb is Verb.MOVE_VISIT:
        return 0, action.target or 0, action.other or 0
    if action.verb is Verb.READY and action.seat != CREATURE:
        return (3,)
    return _RANKS.get(action.verb, 0), action.power or 0


def _answer(t: Translator, scene: Scene, prompt: Prompt, action: Action) -> Button:
    tap = taps.Answer(scene.game, prompt.seat, question(prompt), action.code)
    return button(labels.label(t, scene, prompt, action), tap, _STYLES.get(action.verb))


def _hint(t: Translator, scene: Scene) -> tuple[Button, ...]:
    wanted = scene.settings.hints and scene.prompt and (scene.prompt.awaited or scene.ahead)
    return (button(t("💡 Hint"), taps.Hint(scene.game)),) if wanted else ()
