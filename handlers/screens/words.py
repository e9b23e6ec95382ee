"""What things are called and what they do, in a line. All is plain text unless it says HTML."""

from collections.abc import Iterable
from functools import reduce

from game import SURVIVAL_CARDS, Card, Edition, Phase, Place, Team, Token
from handlers.i18n.translator import Translator, later, within
from handlers.messages import escape
from handlers.screens.layout import NO_BREAK
from handlers.table.scene import Scene

RESCUE = "🚀"
ASSIMILATION = "🌀"
WILL = "❤️"
MARKER = "📡"
CARD = "🃏"
TOKEN_SYMBOLS = {Token.CREATURE: "👾", Token.ARTEMIA: "🪐", Token.TARGET: "🎯"}
BADGES = ("👾", "🦊", "🐼", "🐸", "🐧", "🐰", "🐯")
"""By seat. Shapes rather than colours, so that they differ without colour vision."""
_AUTOPILOT = "🤖"

_TOKENS = {
    Token.CREATURE: later("Creature token"),
    Token.ARTEMIA: later("Artemia token"),
    Token.TARGET: later("Target token"),
}
_PHASES = {
    Phase.EXPLORATION: later("Exploration"),
    Phase.HUNTING: later("Hunting"),
    Phase.RECKONING: later("Reckoning"),
    Phase.END: later("End of round"),
}

_PLACES = {
    Place.LAIR: (
        later("Lair"),
        later("Copy the place where the Creature is. A catch here costs 1 more Will."),
    ),
    Place.JUNGLE: (later("Jungle"), later("Get this card back, with 1 discard.")),
    Place.RIVER: (
        later("River"),
        later("Next round you may lay 2 cards, and keep one after seeing the tokens."),
    ),
    Place.BEACH: (
        later("Beach"),
        later("Every second use moves Rescue 1: the Marker goes on, then off. Once a round."),
    ),
    Place.ROVER: (later("Rover"), later("Gain a new Place card, one of 6 to 10.")),
    Place.SWAMP: (later("Swamp"), later("Get this card back, with 2 discards.")),
    Place.SHELTER: (later("Shelter"), later("Draw 2 Survival cards and keep one.")),
    Place.WRECK: (later("Wreck"), later("Rescue moves 1. Once a round.")),
    Place.SOURCE: (later("Source"), later("Give any Hunted 1 Will back, or draw a Survival card.")),
    Place.ARTEFACT: (later("Artefact"), later("Discard a Place card to move a Hunted to an adjacent place.")),
}
_RULEBOOK_POWERS = {
    Place.LAIR: later(
        "Take back all your discards, or copy the Creature's place. A catch here costs 1 more Will."
    ),
    Place.RIVER: later("Next round you lay 2 cards, and keep one after seeing the tokens."),
    Place.ARTEFACT: later("Next round you lay 2 cards and visit both. Cannot be copied."),
}
_SHORT_NAMES = {
    Place.LAIR: (within("short name of a place", "Lair"), within("one of five buttons in a row", "①🕳")),
    Place.JUNGLE: (
        within("short name of a place", "Jungle"),
        within("one of five buttons in a row", "②🍄"),
    ),
    Place.RIVER: (within("short name of a place", "River"), within("one of five buttons in a row", "③🌊")),
    Place.BEACH: (within("short name of a place", "Beach"), within("one of five buttons in a row", "④🌌")),
    Place.ROVER: (within("short name of a place", "Rover"), within("one of five buttons in a row", "⑤🚜")),
    Place.SWAMP: (within("short name of a place", "Swamp"), within("one of five buttons in a row", "⑥🌿")),
    Place.SHELTER: (
        within("short name of a place", "Shelter"),
        within("one of five buttons in a row", "⑦💎"),
    ),
    Place.WRECK: (within("short name of a place", "Wreck"), within("one of five buttons in a row", "⑧🛰")),
    Place.SOURCE: (
        within("short name of a place", "Source"),
        within("one of five buttons in a row", "⑨🌸"),
    ),
    Place.ARTEFACT: (
        within("short name of a place", "Artefact"),
        within("one of five buttons in a row", "⑩🔶"),
    ),
}

# For lists of places to choose from: each fits one line of a phone, after the place's name.
_GISTS = {
    Place.LAIR: later("copy 👾's place; risky"),
    Place.JUNGLE: later("get it back, and 1 discard"),
    Place.RIVER: later("lay two cards next round"),
    Place.BEACH: later("🚀+1 every second use"),
    Place.ROVER: later("gain a new place"),
    Place.SWAMP: later("get it back, and 2 discards"),
    Place.SHELTER: later("pick a Survival card"),
    Place.WRECK: later("🚀+1, once a round"),
    Place.SOURCE: later("❤️+1, or a Survival card"),
    Place.ARTEFACT: later("discard to move someone"),
}
_RULEBOOK_GISTS = {
    Place.LAIR: later("all discards, or copy 👾; risky"),
    Place.ARTEFACT: later("two visits next round"),
}

_CARDS = {
    Card.DESPAIR: (later("Despair"), later("No Survival card is played or drawn for the rest of the round.")),
    Card.FORCE_FIELD: (later("Force Field"), later("Two adjacent places are closed this round.")),
    Card.ANTICIPATION: (later("Anticipation"), later("Catching the named Hunted moves Assimilation 1 more.")),
    Card.ASCENDANCY: (later("Ascendancy"), later("The named Hunted discards down to 2 Place cards.")),
    Card.FIERCENESS: (later("Fierceness"), later("Being caught costs 1 more Will.")),
    Card.FORBIDDEN_ZONE: (later("Forbidden Zone"), later("All Hunted discard a Place card.")),
    Card.INTERFERENCE: (later("Interference"), later("The Beach and the Wreck give nothing.")),
    Card.PERSECUTION: (later("Persecution"), later("No power gives back more than 1 Place card.")),
    Card.MUTATION: (later("Mutation"), later("🪐 takes 1 Will as well.")),
    Card.PHOBIA: (
        later("Phobia"),
        later("The named Hunted shows the Creature all but 2 cards of their hand."),
    ),
    Card.VIRUS: (later("Virus"), later("🪐 spreads over two adjacent places.")),
    Card.CLONE: (later("Clone"), later("🎯 catches just as 👾 does.")),
    Card.MIRAGE: (later("Mirage"), later("Two adjacent places under 🎯 give nothing.")),
    Card.SCREAM: (later("Scream"), later("Whoever is under 🎯 discards 2 Place cards or loses 1 Will.")),
    Card.TOXIN: (
        later("Toxin"),
        later("Whoever is under 🎯 loses a Survival card, and the place gives nothing."),
    ),
    Card.CATACLYSM: (later("Cataclysm"), later("The named place gives nothing.")),
    Card.DETOUR: (later("Detour"), later("One Hunted is pushed to an adjacent place.")),
    Card.STASIS: (later("Stasis"), later("Rescue misses its move at the end of this round.")),
    Card.TRACKING: (later("Tracking"), later("Two Hunt cards may be played next round.")),
    Card.FLASHBACK: (later("Flashback"), later("Repeats the Hunt card that was discarded last.")),
    Card.ADRENALINE: (later("Adrenaline"), later("Get 1 Will back.")),
    Card.INGENUITY: (later("Ingenuity"), later("The Marker goes onto the Beach.")),
    Card.SACRIFICE: (
        later("Sacrifice"),
        later("Discard a Place card to stop any further Hunt card this round."),
    ),
    Card.SIXTH_SENSE: (later("Sixth Sense"), later("Get 2 discards back.")),
    Card.SMOKESCREEN: (later("Smokescreen"), later("The Creature cannot see any discards this round.")),
    Card.STRIKE_BACK: (later("Strike Back"), later("The Creature loses 2 Hunt cards at random.")),
    Card.VORTEX: (later("Vortex"), later("Trade the laid card for a discard, in full view.")),
    Card.DETECTOR: (later("Detector"), later("Ignore 🪐 this round.")),
    Card.DODGE: (later("Dodge"), later("Ignore 👾 this round.")),
    Card.DRONE: (
        later("Drone"),
        later("Gain a new Place card, as at the Rover, instead of using the place."),
    ),
    Card.GATE: (later("Gate"), later("Use the power of an adjacent place instead.")),
    Card.HOLOGRAM: (later("Hologram"), later("Push 🪐 to an adjacent place.")),
    Card.WRONG_TRACK: (later("Wrong Track"), later("Lure 👾 to an adjacent place.")),
    Card.AMPLIFIER: (later("Amplifier"), later("The Marker leaves the Beach, and Rescue moves 1.")),
    Card.DOUBLE_BACK: (later("Double Back"), later("Get back a Place card played this round.")),
}


def place_name(t: Translator, place: Place) -> str:
    return t(_PLACES[place][0])


def short_place_name(t: Translator, place: Place) -> str:
    return t(_SHORT_NAMES[place][0])


def tile_label(t: Translator, place: Place) -> str:
    """For a row of five buttons, which fits a number and two Chinese characters, but no English name."""
    return t(_SHORT_NAMES[place][1])


def place_number(place: Place) -> str:
    """Circled, so that a card is never mistaken for a count."""
    return chr(ord("①") + place - 1)


def place_numbers(places: Iterable[Place]) -> str:
    return "".join(map(place_number, places)) or "–"


def place_label(t: Translator, place: Place | None) -> str:
    return place_number(place) + place_name(t, place) if place else ""


def place_labels(t: Translator, places: Iterable[Place]) -> str:
    return t.join([place_label(t, place) for place in places])


def place_effect(t: Translator, place: Place, edition: str) -> str:
    changed = _RULEBOOK_POWERS.get(place) if edition == Edition.RULEBOOK else None
    return t(changed or _PLACES[place][1])


def place_gist(t: Translator, place: Place, edition: str) -> str:
    changed = _RULEBOOK_GISTS.get(place) if edition == Edition.RULEBOOK else None
    return t(changed or _GISTS[place])


def card_name(t: Translator, card: Card | None) -> str:
    return t(_CARDS[card][0]) if card else ""


def means_name(t: Translator, means: Card | Place | None) -> str:
    """The card, or the place whose power, did something."""
    return place_name(t, means) if isinstance(means, Place) else card_name(t, means)


def card_effect(t: Translator, card: Card) -> str:
    return t(_CARDS[card][1])


def card_gloss(t: Translator, card: Card) -> str:
    return gloss(t, card_name(t, card), card_effect(t, card))


def card_names(t: Translator, cards: Iterable[Card]) -> str:
    return t.join([card_name(t, card) for card in cards])


def card_timing(t: Translator, card: Card) -> str:
    """When the card is played, as a short phrase."""
    if card in SURVIVAL_CARDS and card.phase is Phase.HUNTING:
        return t("once the tokens are down")
    if card.rules.borrows:
        return t("when you use your place")
    return {
        Phase.EXPLORATION: t("in Exploration"),
        Phase.HUNTING: t("before placing tokens"),
        Phase.RECKONING: t("after the reveal"),
        Phase.END: t("as the round ends"),
        None: t("timed like the card it repeats"),
    }[card.phase]


def token_label(t: Translator, token: Token) -> str:
    return TOKEN_SYMBOLS[token] + t(_TOKENS[token])


def phase_name(t: Translator, phase: Phase) -> str:
    return t(_PHASES[phase])


def result(t: Translator, winner: Team | None) -> str:
    """How a game that is over came out."""
    if winner is None:
        return t("The game was stopped, and nobody won.")
    return t("The game is over. 🏆 {victory}", victory=victory(t, winner))


def victory(t: Translator, winner: Team) -> str:
    return t("Victory for the Creature") if winner is Team.CREATURE else t("Victory for the Hunted")


def edition_name(t: Translator, edition: str) -> str:
    return t("Voyage") if edition == Edition.VOYAGE else t("Rulebook")


MATCH_SCORING = later("Each loser pays each winner a point per space that the losers had left to go.")


def at_table(mark: str, title: str) -> str:
    """Put the letter of a table that shares its chat, in a circle, before a message's title."""
    return f"{chr(ord('Ⓐ') + ord(mark) - ord('A'))} {title}" if mark else title


def badges(seats: Iterable[int]) -> str:
    return "".join(BADGES[seat] for seat in seats)


def badges_at(places: Iterable[tuple[int, Iterable[Place]]]) -> str:
    """Each seat's badge with its places. A line break between the two would pair them with the wrong seat."""
    return " ".join(NO_BREAK.join(BADGES[seat] + place_numbers(own)) for seat, own in places)


def still_to_go(t: Translator, rescue: int, assimilation: int) -> str:
    return t("Still to go: 🚀 {rescue}, 🌀 {assimilation}", rescue=rescue, assimilation=assimilation)


def gloss(t: Translator, term: str, meaning: str) -> str:
    return t("{term}: {meaning}", term=term, meaning=meaning)


def aside(t: Translator, text: str, remark: str) -> str:
    return t("{text} ({remark})", text=text, remark=remark)


def sentences(t: Translator, *parts: str) -> str:
    """The parts that are not empty, as running text."""
    said = [part for part in parts if part] or [""]
    return reduce(lambda first, second: t("{sentence} {next}", sentence=first, next=second), said)


def who_plain(t: Translator, scene: Scene, seat: int, *, marked: bool = True) -> str:
    """Badge and name, `marked` by default if the computer plays the seat."""
    occupant = scene.seats[seat]
    return BADGES[seat] + occupant.name + (_AUTOPILOT if marked and occupant.presence != "here" else "")


def who(t: Translator, scene: Scene, seat: int, *, marked: bool = True) -> str:
    """`who_plain` as HTML."""
    return escape(who_plain(t, scene, seat, marked=marked))


def names(t: Translator, scene: Scene, seats: Iterable[int], *, marked: bool = False) -> str:
    """A list of `who`. It has no marks by default, so that what is past reads the same ever after."""
    return t.join([who(t, scene, seat, marked=marked) for seat in seats])


def mention(t: Translator, scene: Scene, seat: int) -> str:
    """`who` as a link that notifies the player. A computer has nobody to notify."""
    user = scene.seats[seat].user
    name = who(t, scene, seat)
    return name if user is None else f'<a href="tg://user?id={user}">{name}</a>'
