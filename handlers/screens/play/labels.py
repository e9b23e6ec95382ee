"""An action in words: whole for a notice, short for a button. Both are plain text."""

from game import Action, Place, Prompt, Verb, View
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.words import BADGES, TOKEN_SYMBOLS
from handlers.table.scene import Scene


def describe(t: Translator, scene: Scene, action: Action) -> str:
    """Needs no prompt, so it still holds once the game has moved on."""
    place, other = (words.place_label(t, p) if p else "" for p in (action.place, action.other))
    card = words.card_name(t, action.card) if action.card else ""
    token = TOKEN_SYMBOLS[action.token] if action.token else ""
    who = words.who_plain(t, scene, action.target) if action.target else ""
    match action.verb:
        case Verb.LAY:
            return t("Go to {place}", place=place)
        case Verb.PICK_UP:
            return t("Pick up {place} again", place=place)
        case Verb.READY:
            return t("One card is enough") if action.seat else t("Ready to hunt")
        case Verb.RESIST:
            return t("Resist (❤️−1)")
        case Verb.GIVE_UP:
            return t("Give Up (🌀+1)")
        case Verb.PLAY:
            return t("Play {card}", card=card)
        case Verb.PASS:
            return t("Pass")
        case Verb.PLACE:
            covered = f"{place}+{other}" if other else place
            return t("Put {token} on {place}", token=token, place=covered)
        case Verb.RESET:
            return t("Place the tokens again")
        case Verb.CONFIRM:
            return t("Hunt!")
        case Verb.NAME:
            return t("Choose {what}", what=who or place)
        case Verb.KEEP:
            return t("Keep {what}", what=card or place)
        case Verb.DISCARD:
            return t("Discard {what}", what=card or place)
        case Verb.TAKE_BACK:
            return t("Take back {place}", place=place)
        case Verb.RETURN:
            return t("Take back {place}", place=place)
        case Verb.LOSE_WILL:
            return t("Lose 1 Will")
        case Verb.SWAP:
            return t("Trade {old} for {new}", old=place, new=other)
        case Verb.MOVE_TOKEN | Verb.MOVE_VISIT:
            return t("Move {what} to {place}", what=token or who, place=place)
        case Verb.VISIT:
            return t("{place} first", place=place)
        case Verb.POWER:
            assert action.power
            use = t("Use {place}", place=words.place_label(t, action.power))
            way = _way(t, scene, action)
            return words.gloss(t, use, way) if way else use


def label(t: Translator, scene: Scene, prompt: Prompt, action: Action) -> str:
    """Leaves out what the question above the buttons already says."""
    place, other = (short_label(t, p) if p else "" for p in (action.place, action.other))
    match action.verb:
        case Verb.LAY:
            return place
        case Verb.PLACE:
            assert action.place
            return f"{place}+{other}" if other else planet_label(t, scene.view, action.place)
        case Verb.NAME:
            return words.who_plain(t, scene, action.target) if action.target else _crowded(t, scene, action)
        case Verb.PLAY:
            return f"{words.CARD} {describe(t, scene, action)}"
        case Verb.PASS if not prompt.window:
            return t("Do nothing")
        case Verb.KEEP if action.place:
            return _marked(t, scene, action.place)
        case Verb.TAKE_BACK:
            return f"↩{place}"
        case Verb.DISCARD if action.place:
            return f"🗑{place}"
        case Verb.SWAP:
            assert action.other
            return f"{place} → {_marked(t, scene, action.other)}"
        case Verb.MOVE_TOKEN:
            assert action.token
            return f"{TOKEN_SYMBOLS[action.token]}→{_crowded(t, scene, action)}"
        case Verb.MOVE_VISIT:
            assert action.target
            assert action.place
            assert action.other
            which = words.place_number(action.other) if len(scene.view.of(action.target).visits) > 1 else ""
            return f"{BADGES[action.target]}{which}→{_marked(t, scene, action.place)}"
        case Verb.VISIT if action.other is not action.place:
            return f"{other} → {place}"
        case Verb.POWER if action.power and (way := _way(t, scene, action)):
            several = len({option.power for option in prompt.options if option.power}) > 1
            return words.gloss(t, short_label(t, action.power), way) if several else way[0].upper() + way[1:]
    return describe(t, scene, action)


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
    match action.power:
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
    return short_label(t, action.place) + "".join(BADGES[seat] for seat in there)
