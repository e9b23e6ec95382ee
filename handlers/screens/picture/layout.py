"""What the picture of a round says, before any of it is drawn. It reads only the public journal."""

from enum import IntEnum

from msgspec import Struct

from game import PLACES, Card, Cause, Happened, Place, Token, hazards
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.picture.lettering import legible
from handlers.screens.story.rounds import Round, public_rounds
from handlers.table.scene import Scene


class Fate(IntEnum):
    """What befell a Hunted, the worst last."""

    SAFE = 0
    UNSETTLED = 1
    """Under a token that never struck: the game ended first, or the token came too late."""
    BLOCKED = 2
    DODGED = 3
    TARGETED = 4
    STRUCK = 5
    CAUGHT = 6


class Tile(Struct, frozen=True):
    place: Place
    label: str
    tokens: tuple[Token, ...]
    visitors: tuple[tuple[int, Fate], ...]
    ineffective: str
    """The words that say so; empty for a place that works."""
    marker: bool


class Member(Struct, frozen=True):
    seat: int
    name: str
    """Empty if the font cannot write it."""
    fate: Fate
    outcome: str
    will: int


class Track(Struct, frozen=True):
    name: str
    length: int
    left: int
    moved: int
    """In this round."""
    remaining: str
    artemia: tuple[int, ...] = ()
    """The distances from victory that grant the Artemia token."""


class Layout(Struct, frozen=True):
    title: str
    headline: str
    tiles: tuple[Tile, ...]
    clone: bool
    key: tuple[tuple[Token, str], ...]
    marker: str
    """Its label in the key; empty while it is off the Beach."""
    crew: tuple[Member, ...]
    rescue: Track
    assimilation: Track


_OUTCOMES = {
    Fate.SAFE: later("safe"),
    Fate.BLOCKED: later("no power"),
    Fate.DODGED: later("evaded"),
    Fate.TARGETED: later("targeted"),
    Fate.STRUCK: later("struck"),
    Fate.CAUGHT: later("caught!"),
}
_LABELS = {
    "collapsed": later("collapsed!"),
    "title": later("Round {n} revealed"),
    "nobody": later("Nobody was caught"),
    "caught": later("{n} caught"),
    "creature": later("Victory for the Creature"),
    "hunted": later("Victory for the Hunted"),
    "rescue": later("Rescue"),
    "assimilation": later("Assimilation"),
    "remaining": later("{n} more to win"),
    "arrived": later("Arrived!"),
    "marker": later("Marker"),
}
_BLOWS = {Happened.CAUGHT: Fate.CAUGHT, Happened.STRUCK: Fate.STRUCK, Happened.TARGETED: Fate.TARGETED}
_TARGET_CARDS = tuple(card for card in Card if card.token is Token.TARGET)


def vocabulary(t: Translator) -> list[str]:
    """Everything that a picture may say, apart from players' names. The font is cut to cover it."""
    return [
        *(t(message, n=1234567890) for message in (*_OUTCOMES.values(), *_LABELS.values())),
        *(words.place_name(t, place) for place in PLACES),
        *(words.token_name(t, token) for token in Token),
        *(words.card_name(t, card) for card in _TARGET_CARDS),
        "+…",
    ]


def revealed_round(scene: Scene, number: int) -> Round:
    for round in public_rounds(scene.view.journal):
        if round.number == number and round.summary.visits:
            return round
    raise ValueError(f"round {number} has no picture: it has not ended, or ended before the reveal")


def lay_out(scene: Scene, number: int) -> Layout:
    t = Translator(scene.language)
    round = revealed_round(scene, number)
    summary, options = round.summary, scene.view.options
    tiles = tuple(_tile(t, round, place) for place in PLACES)
    return Layout(
        title=t(_LABELS["title"], n=number),
        headline=_headline(t, round),
        tiles=tiles,
        clone=Token.TARGET in hazards.creature_tokens(round.position),
        key=tuple((token, _token_label(t, round, token)) for token in Token if summary.tokens.of(token)),
        marker=t(_LABELS["marker"]) if summary.marker else "",
        crew=tuple(_member(t, scene, round, seat) for seat in range(1, options.players)),
        rescue=Track(
            t(_LABELS["rescue"]),
            options.rescue_start,
            summary.rescue_left,
            len(round.all(Happened.RESCUE_MOVED)),
            _remaining(t, summary.rescue_left),
            tuple(filter(options.side.frees_artemia, range(options.rescue_start))),
        ),
        assimilation=Track(
            t(_LABELS["assimilation"]),
            options.assimilation_start,
            summary.assimilation_left,
            len(round.all(Happened.ASSIMILATION_MOVED)),
            _remaining(t, summary.assimilation_left),
        ),
    )


def _headline(t: Translator, round: Round) -> str:
    if not round.summary.assimilation_left:
        return t(_LABELS["creature"])
    if not round.summary.rescue_left:
        return t(_LABELS["hunted"])
    return t(_LABELS["caught"], n=len(round.caught)) if round.caught else t(_LABELS["nobody"])


def _remaining(t: Translator, left: int) -> str:
    return t(_LABELS["remaining"], n=left) if left else t(_LABELS["arrived"])


def _token_label(t: Translator, round: Round, token: Token) -> str:
    """The Target means nothing by itself, so it goes by the card behind it."""
    cards = [played.effect for played in round.position.played if played.effect.token is Token.TARGET]
    if token is Token.TARGET and len(cards) == 1:
        return words.card_name(t, cards[0])
    return words.token_name(t, token)


def _tile(t: Translator, round: Round, place: Place) -> Tile:
    seats = sorted({visit.seat for visit in round.summary.visits if visit.place is place})
    return Tile(
        place=place,
        label=f"{place.value} {words.place_name(t, place)}",
        tokens=round.summary.tokens.at(place),
        visitors=tuple((seat, _fate(round, seat, place)) for seat in seats),
        ineffective=t(_OUTCOMES[Fate.BLOCKED]) if place in hazards.ineffective(round.position) else "",
        marker=place is Place.BEACH and round.summary.marker,
    )


def _fate(round: Round, seat: int, place: Place) -> Fate:
    here = [event for event in round.events if event.seat == seat and event.place is place]
    if blows := [_BLOWS[event.kind] for event in here if event.kind in _BLOWS]:
        return max(blows)
    position = round.position
    hunting, artemia = place in hazards.creature_places(position), place in position.tokens.artemia
    if hunting != hazards.is_caught(position, seat, place) or artemia != hazards.is_struck(
        position, seat, place
    ):
        return Fate.DODGED
    if any(event.kind is Happened.VISIT_SKIPPED and event.cause is Cause.CARD for event in here):
        return Fate.BLOCKED
    return Fate.UNSETTLED if hunting or artemia else Fate.SAFE


def _member(t: Translator, scene: Scene, round: Round, seat: int) -> Member:
    fate = max(_fate(round, seat, visit.place) for visit in round.summary.visits if visit.seat == seat)
    outcome = _LABELS["collapsed"] if round.all(Happened.COLLAPSED, seat) else _OUTCOMES.get(fate)
    name = legible(words.seat_name(t, scene, seat))
    return Member(seat, name, fate, t(outcome) if outcome else "", round.summary.will[seat - 1])
