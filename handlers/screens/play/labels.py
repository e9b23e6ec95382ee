"""An action in words: whole for a notice, short for a button. Both are plain text."""

from game import Action, Place, Prompt, Verb, View
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.words import BADGES, TOKEN_SYMBOLS
from handlers.table.scene import Scene
from handlers.table.settings import Settings

_ACTIONS = {
    Verb.LAY: later("Go to {place}"),
    Verb.PICK_UP: later("Pick up {place} again"),
    Verb.READY: later("Ready to hunt"),
    Verb.RESIST: later("Resist (❤️−1)"),
    Verb.GIVE_UP: later("Give Up (🌀+1)"),
    Verb.PLAY: later("Play {card}"),
    Verb.PASS: later("Do nothing"),
    Verb.RESET: later("Place the tokens again"),
    Verb.CONFIRM: later("Hunt!"),
    Verb.NAME: later("Choose {what}"),
    Verb.KEEP: later("Keep {what}"),
    Verb.DISCARD: later("Discard {what}"),
    Verb.TAKE_BACK: later("Take back {place}"),
    Verb.RETURN: later("Take back {place}"),
    Verb.LOSE_WILL: later("Lose 1 Will"),
    Verb.SWAP: later("Trade {old} for {new}"),
    Verb.MOVE_TOKEN: later("Move {what} to {place}"),
    Verb.MOVE_VISIT: later("Move {what} to {place}"),
    Verb.VISIT: later("{place} first"),
}


def on_board(settings: Settings) -> dict[str, str]:
    """The names of the board's buttons, which are in the table's language whatever the reader's is."""
    t = Translator(settings.language)
    buttons = {"hand": t("✋ My hand"), "ready": t("👾 Ready"), "hunt": t("👾 Hunt!")}
    return {name: text.partition(" ")[2] for name, text in buttons.items()}


def describe(t: Translator, scene: Scene, action: Action) -> str:
    """Needs no prompt, so it still holds once the game has moved on."""
    place, other = words.place_label(t, action.place), words.place_label(t, action.other)
    card = words.card_name(t, action.card)
    token = TOKEN_SYMBOLS[action.token] if action.token else ""
    who = words.who_plain(t, scene, action.target) if action.target else ""
    match action.verb:
        case Verb.READY if action.seat:
            return t("One card is enough")
        case Verb.PLACE:
            return t("Put {token} on {place}", token=token, place=f"{place}+{other}" if other else place)
        case Verb.POWER:
            use, way = t("Use {place}", place=words.place_label(t, action.power)), _way(t, scene, action)
            return words.gloss(t, use, way) if way else use
    what = token or who or card or place
    return t(_ACTIONS[action.verb], place=place, card=card, what=what, old=place, new=other)


def label(t: Translator, scene: Scene, prompt: Prompt, action: Action) -> str:
    """Leaves out what the question above the buttons already says."""
    place, other = (short_label(t, p) if p else "" for p in (action.place, action.other))
    match action.verb:
        case Verb.LAY:
            return place
        case Verb.PLACE if action.place:
            return f"{place}+{other}" if other else planet_label(t, scene.view, action.place)
        case Verb.NAME:
            return words.who_plain(t, scene, action.target) if action.target else _crowded(t, scene, action)
        case Verb.PLAY:
            return f"{words.CARD} {describe(t, scene, action)}"
        case Verb.PASS if prompt.window:
            return t("Pass")
        case Verb.KEEP if action.place:
            return _marked(t, scene, action.place)
        case Verb.TAKE_BACK:
            return f"↩{place}"
        case Verb.DISCARD if action.place:
            return f"🗑{place}"
        case Verb.SWAP if action.other:
            return f"{place} → {_marked(t, scene, action.other)}"
        case Verb.MOVE_TOKEN if action.token:
            return f"{TOKEN_SYMBOLS[action.token]}→{_crowded(t, scene, action)}"
        case Verb.MOVE_VISIT if action.target and action.place and action.other:
            which = words.place_number(action.other) if len(scene.view.of(action.target).visits) > 1 else ""
            return f"{BADGES[action.target]}{which}→{_marked(t, scene, action.place)}"
        case Verb.VISIT if action.other is not action.place:
            return f"{other} → {place}"
        case Verb.POWER if action.power and (way := _way(t, scene, action)):
            several = len({option.power for option in prompt.options if option.power}) > 1
            if several:
                return words.gloss(t, short_label(t, action.power), way)
            return f"+{place}" if action.power is Place.ROVER else way[0].upper() + way[1:]
    return describe(t, scene, action)


def brief(t: Translator, scene: Scene, action: Action) -> str:
    """A shorter label, if the action has one. The picture above has the name of each numbered place."""
    place, other = (words.place_number(p) if p else "" for p in (action.place, action.other))
    match action.verb:
        case Verb.LAY if action.place:
            return words.tile_label(t, action.place)
        case Verb.PLACE if other:
            return f"{place}+{other}"
        case Verb.PLAY:
            return words.CARD + words.card_name(t, action.card)
        case Verb.PICK_UP:
            return t(_ACTIONS[action.verb], place=place)
        case Verb.TAKE_BACK:
            return f"↩{place}"
        case Verb.DISCARD if place:
            return f"🗑{place}"
        case Verb.MOVE_VISIT if action.target and action.place:
            which = f"{other}→" if len(scene.view.of(action.target).visits) > 1 else ""
            tokens = "".join(TOKEN_SYMBOLS[token] for token in scene.view.tokens.at(action.place))
            return f"{BADGES[action.target]}{which or ('' if tokens else '→')}{place}{tokens}"
        case Verb.POWER if action.power is Place.ROVER:
            return f"+{place}"
        case Verb.POWER if action.power is Place.SOURCE:
            return f"{BADGES[action.target]}{words.WILL}+1" if action.target else f"{words.CARD}+1"
        case Verb.POWER if action.power in (Place.JUNGLE, Place.SWAMP) and place:
            return t("This + {place}", place=place) if _is_only_power(scene, action) else ""
    return ""


def _is_only_power(scene: Scene, action: Action) -> bool:
    """Whether it is one of several picks, all of one power, so that the pick alone tells them apart."""
    uses = [one.power for one in scene.prompt.options if one.power] if scene.prompt else []
    return len(uses) > 1 and set(uses) == {action.power}


def planet_label(t: Translator, view: View, place: Place) -> str:
    """A place's button in a row of five, which has room for one token in place of its name.

    A plus sign stands for any further tokens.
    """
    tokens = view.tokens.at(place)
    marks = TOKEN_SYMBOLS[tokens[0]] + "+" * (len(tokens) > 1) if tokens else ""
    if place in view.blocked:
        marks = "⛔"
    return words.place_number(place) + marks if marks else words.tile_label(t, place)


def _way(t: Translator, scene: Scene, action: Action) -> str:
    """Which use of a power the action is; nothing for a power that has only one."""
    place = short_label(t, action.place) if action.place else ""
    swamp_ways = sum(one.power is Place.SWAMP for one in scene.prompt.options) if scene.prompt else 0
    match action.power:
        case Place.SWAMP if place and swamp_ways == 1:
            return t("this card + every discard")
        case Place.SWAMP if place and not swamp_ways and scene.view.of(action.seat).pile_size <= 2:
            return ""  # The choice is made, and the place in it may be only one of two that come back.
        case Place.LAIR:
            return t("take back every discard")
        case Place.JUNGLE | Place.SWAMP if place:
            return t("this card + {place}", place=place)
        case Place.JUNGLE | Place.SWAMP:
            return t("get this card back")
        case Place.ROVER:
            return t("gain {place}", place=place)
        case Place.SOURCE if action.target:
            return f"{words.who_plain(t, scene, action.target)} {words.WILL}+1"
        case Place.SOURCE:
            return t("draw a Survival card")
        case Place.ARTEFACT if place:
            return t("pay with {place}", place=place)
    return ""


def short_label(t: Translator, place: Place) -> str:
    return words.place_number(place) + words.short_place_name(t, place)


def _marked(t: Translator, scene: Scene, place: Place) -> str:
    """The place, with the tokens that are on it."""
    return short_label(t, place) + "".join(TOKEN_SYMBOLS[token] for token in scene.view.tokens.at(place))


def _crowded(t: Translator, scene: Scene, action: Action) -> str:
    """The action's place, with the Hunted who stand on it and can still be affected."""
    assert action.place
    exposed = (hunted for hunted in scene.view.hunted if not hunted.finished)
    there = (h.seat for h in exposed if any(visit.place is action.place for visit in h.visits))
    return short_label(t, action.place) + words.badges(there)
