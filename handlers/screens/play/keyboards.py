"""The buttons of the public board, which are the same for everyone, and those of a player's panel."""

from itertools import groupby

from msgspec.structs import replace

from game import CREATURE, PLACES, Action, Card, Phase, Prompt, Verb, View
from handlers.i18n.translator import Translator, later, within
from handlers.messages import Button, Keyboard, Style
from handlers.screens import taps, words
from handlers.screens.buttons import button, link, story_button
from handlers.screens.layout import rows, width
from handlers.screens.play import labels
from handlers.screens.play.folding import is_left_to_board
from handlers.table.scene import ALWAYS, NO, PASS, WAIT, YES, Scene, aiming_question, question

_NARROW_ROW = 4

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
_GOING_ON = (Verb.READY, Verb.CONFIRM)
_PLANS = {
    PASS: later("⏩ Pass this round's card windows"),
    WAIT: later("⏳ Wait for me"),
    ALWAYS: later("⏳ Wait every round"),
}


def hand_button(t: Translator, game_id: str) -> Button:
    return button(t("✋ My hand"), taps.Hand(game_id), "primary")


def places_button(t: Translator, scene: Scene) -> Button:
    return button(t("🗺 Places"), taps.Manual(t.language, scene.settings.edition, "places", scene.game))


def more_button(t: Translator, scene: Scene) -> Button:
    return button(
        t("Less") if scene.opened.unfolded else t("More"),
        taps.More(scene.game, 0 if scene.opened.unfolded else 1),
    )


def has_places(view: View) -> bool:
    """Whether somebody can choose a place on the board."""
    is_aiming = view.phase is Phase.HUNTING and CREATURE in view.waiting and not view.window
    return view.phase is Phase.EXPLORATION or is_aiming


def under_picture(t: Translator, scene: Scene) -> Keyboard:
    """As few rows as will do, to make room for the hands below. The first round has room for all."""
    view = scene.view
    if has_places(view):
        whole = board(t, scene)
        others = [one for row in whole[2:] for one in row if one != places_button(t, scene)]
        # The last of them, for whoever sees no hand, may have to wait until the Creature is ready.
        row = tuple(_narrow(t, one) for one in others[:_NARROW_ROW])
        return whole if view.round == 1 else (*whole[:2], row)
    # Outside the beat, whoever has a card is asked in their hand, or can ask there to be waited for.
    in_beat = scene.has_beat and view.window and not (view.waiting or scene.deadline)
    answer = (_plan_button(t, scene, WAIT),) if in_beat else _pass_button(t, scene)
    always = (hand_button(t, scene.game), story_button(t, scene.game), _lost_button(t, scene))
    return (answer, always) if answer else (always,)


def _narrow(t: Translator, one: Button) -> Button:
    """For a row of four, which has no room for a symbol beside a word."""
    short = t(within("one of four buttons in a row", "No hand?")) if one.url else one.label.partition(" ")[2]
    return replace(one, label=short)


def _pass_button(t: Translator, scene: Scene) -> tuple[Button, ...]:
    """While a card window names whom it waits for, a hand with nothing to play need not ask."""
    view = scene.view
    return (
        (button(t("Pass"), taps.Pass(scene.game, len(view.journal))),) if view.window and view.waiting else ()
    )


def _lost_button(t: Translator, scene: Scene) -> Button:
    return link(t("No hand?"), scene.chat.bot, taps.MovePanel(scene.game, "private"))


def board(t: Translator, scene: Scene) -> Keyboard:
    view = scene.view
    places = tuple(
        button(labels.planet_label(t, view, place), taps.Lay(scene.game, view.exploration, int(place)))
        for place in PLACES
    )
    anyone_to_claim = any(seat.user for seat in scene.seats[1:]) and view.phase is Phase.EXPLORATION
    talk = (_talk_button(t, scene),) if scene.settings.claims and anyone_to_claim else ()
    go = _pass_button(t, scene) or _creature_button(t, scene)
    may_wait = scene.has_beat and view.phase is not Phase.EXPLORATION and (view.window or not go)
    wait = (_plan_button(t, scene, WAIT),) if may_wait else ()
    return (
        places[:5],
        places[5:],
        (hand_button(t, scene.game), *talk, *wait, *go),
        (story_button(t, scene.game), places_button(t, scene), _lost_button(t, scene)),
    )


def panel(t: Translator, scene: Scene, last: tuple[Button, ...], *, tight: bool = False) -> Keyboard:
    """The answers to the seat's question, above a row that ends in the `last` buttons.

    A question that asks "are you sure?" keeps the same rows. The button that was tapped turns into No,
    and Yes appears in the bottom row, so a doubled tap cannot confirm.
    A `tight` keyboard is under a picture that names the places, and shortens labels to save a row.
    """
    prompt = scene.prompt
    if scene.opened.claiming:
        return (*_claims(t, scene), (button(t("↩ Back"), taps.Talk(scene.game, 0)), *last))
    keyboard = _options(t, scene, prompt, tight and not scene.lessons) if prompt else ()
    if scene.draft:
        keyboard += ((button(t("✏️ Change my choice"), taps.Redraft(scene.game, scene.view.round)),),)
    plans = [_plan_button(t, scene, *plan) for plan in scene.plans if _is_of_use(scene, *plan)]
    shared = rows([*keyboard[-1], *plans]) if tight and plans and prompt and prompt.window else ()
    keyboard = (*keyboard[:-1], *shared) if len(shared) == 1 else keyboard + rows(plans)
    if scene.lessons:
        keyboard += ((button(t("🎓 No more lessons"), taps.StopLessons(scene.game)),),)
    if prompt and scene.opened.doubted:
        yes = _tap(scene, prompt, YES + scene.opened.doubted.code)
        return (*keyboard, (button(t("✅ Yes"), yes, "danger"), *last))
    hinted = scene.settings.hints and prompt and (prompt.awaited or scene.ahead)
    hint = (button(t("💡 Hint"), taps.Hint(scene.game)),) if hinted else ()
    talk = (_talk_button(t, scene),) if scene.claimable else ()
    hunt = _creature_button(t, scene) if prompt and is_left_to_board(prompt) else ()
    return (*keyboard, (*hunt, *hint, *talk, *last))


def _talk_button(t: Translator, scene: Scene) -> Button:
    return button(t("💬 Claim"), taps.Talk(scene.game, scene.view.exploration))


def _creature_button(t: Translator, scene: Scene) -> tuple[Button, ...]:
    """It follows the public phase alone, so it tells nothing of the Creature's unconfirmed tokens."""
    view = scene.view
    if scene.seats[CREATURE].user is None or CREATURE not in view.waiting:
        return ()
    if view.phase is Phase.EXPLORATION:
        return (button(t("👾 Ready"), taps.Go(scene.game, view.exploration, "ready"), "success"),)
    if view.phase is Phase.HUNTING:
        return (button(t("👾 Hunt!"), taps.Go(scene.game, view.exploration, "confirm"), "success"),)
    return ()


def _plan_button(t: Translator, scene: Scene, choice: str, on: bool = False) -> Button:
    if choice in _PLANS:
        label = t(_PLANS[choice])
    else:
        label = t("🃏 {card} at the round's end", card=words.card_name(t, Card(choice)))
    return button(
        f"✅ {label}" if on else label, taps.Plan(scene.game, scene.view.round, 0 if on else 1, choice)
    )


def _is_of_use(scene: Scene, choice: str, on: bool) -> bool:
    """A hand needs no Wait for me while its player is waited for, and a bluff is under More."""
    is_asked = scene.prompt and scene.prompt.window and not scene.ahead and scene.deadline
    has_late_card = any(card.phase is not Phase.EXPLORATION for card in scene.view.cards)
    return on or choice != WAIT or ((has_late_card or scene.opened.unfolded) and not is_asked)


def _claims(t: Translator, scene: Scene) -> Keyboard:
    view = scene.view
    choices = [
        button(f"💬{labels.short_label(t, place)}", taps.Claim(scene.game, view.exploration, int(place)))
        for place in scene.claimable
    ]
    withdraw = button(t("Withdraw my claim"), taps.Claim(scene.game, view.exploration, 0))
    return (*rows(choices), *(((withdraw,),) if scene.own_claim else ()))


def _options(t: Translator, scene: Scene, prompt: Prompt, tight: bool) -> Keyboard:
    keyboard: Keyboard = ()
    key = _tight_group if tight else _group
    for _, group in groupby(sorted(prompt.options, key=_group), key=key):
        actions = list(group)
        buttons = tuple(_answer(t, scene, prompt, action) for action in actions)
        whole_planet = len(actions) == 10 and actions[0].verb is Verb.PLACE and not actions[0].other
        forms = [(buttons[:5], buttons[5:]) if whole_planet else rows(buttons)]
        if tight:
            brief = [
                replace(b, label=labels.brief(t, scene, a) or b.label)
                for a, b in zip(actions, buttons, strict=True)
            ]
            is_tiny = actions[0].verb is Verb.LAY or all(width(one.label) <= 5 for one in brief)
            forms.append(rows(brief, 5 if is_tiny else _NARROW_ROW))
        keyboard += min(forms, key=len)
    if scene.opened.doubted is None:
        return keyboard
    doubted = _answer(t, scene, prompt, scene.opened.doubted).data
    no = button(t("↩ No"), _tap(scene, prompt, NO), "primary")
    return tuple(tuple(no if one.data == doubted else one for one in row) for row in keyboard)


def _tight_group(action: Action) -> tuple[int, ...]:
    """All moves of visits share rows, and so does all that comes after the main options and the discards."""
    rank, *_ = group = _group(action)
    return (
        (rank,)
        if action.verb is Verb.MOVE_VISIT
        else (2,)
        if rank >= 2 or action.verb in _GOING_ON
        else group
    )


def _group(action: Action) -> tuple[int, ...]:
    """Options that share rows: those of one power, or the moves of one visit."""
    if action.verb is Verb.MOVE_VISIT:
        return 0, action.target or 0, action.other or 0
    if action.verb is Verb.READY and action.seat != CREATURE:
        return (3,)
    return _RANKS.get(action.verb, 0), action.power or 0


def _answer(t: Translator, scene: Scene, prompt: Prompt, action: Action) -> Button:
    tap = _tap(scene, prompt, action.code)
    return button(labels.label(t, scene, prompt, action), tap, _STYLES.get(action.verb))


def _tap(scene: Scene, prompt: Prompt, code: str) -> taps.Answer:
    name = aiming_question(scene.view.exploration) if is_left_to_board(prompt) else question(prompt)
    return taps.Answer(scene.game, prompt.seat, name, code)
