"""Every time that the Creature or the Artemia token had a Hunted under it, and how that ended."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from game import Cause, EditionRules, Event, Happened, Place, Token, Tokens, hazards


class Ending(Enum):
    OPEN = auto()
    """The token has not struck yet, or the game ended before it could."""
    HIT = auto()
    EVADED = auto()
    SWAPPED = auto()
    LURED = auto()
    """The token was moved away."""
    MOVED = auto()
    """The Hunted was moved away."""
    TOO_LATE = auto()
    """The token came after the Hunted had finished Reckoning."""


class Encounter(Struct, frozen=True):
    seat: int
    token: Token
    place: Place
    brought_by: Event | None = None
    """The move that brought the two together. Without one, the Creature guessed right."""
    ending: Ending = Ending.OPEN
    saved_by: Event | None = None
    """The card or the move that got the Hunted out of it."""

    @property
    def catches(self) -> bool:
        return self.token is not Token.ARTEMIA


_ESCAPES = {
    Happened.CARD_PLAYED: Ending.EVADED,
    Happened.SWAPPED: Ending.SWAPPED,
    Happened.TOKEN_MOVED: Ending.LURED,
    Happened.VISIT_MOVED: Ending.MOVED,
}
_OWN_TURN = (Happened.POWER_USED, Happened.VISIT_DECLINED, Happened.VISIT_SKIPPED, Happened.TARGETED)
_BLOWS = (Happened.CAUGHT, Happened.STRUCK)


def encounters_of(facts: Sequence[Event], rules: EditionRules) -> Iterator[Encounter]:
    """Follow the pieces through a round. Escapes by a move come first, and then how things stand."""
    position = hazards.Position(Tokens())
    stands: list[tuple[int, Place]] = []
    cards: list[Event] = []
    current: list[Encounter] = []
    finished = 0  # In an edition that goes Hunted by Hunted, the seats up to this one are out of reach.
    for event in facts:
        seat = event.seat or 0
        if rules.hunted_by_hunted and (event.kind in (*_OWN_TURN, *_BLOWS) or event.cause is Cause.VISIT):
            finished = seat - 1
        match event:
            case Event(kind=Happened.CARD_PLAYED):
                cards.append(event)
                position = replace(position, played=hazards.position_after(cards).played)
            case Event(kind=Happened.TOKEN_PLACED, token=Token() as token):
                position = position.with_token(token, *event.places)
            case Event(kind=Happened.SWAPPED, places=(old, new)):
                fled = (
                    one for one in _under(position, [(seat, old)]) if new not in position.tokens.of(one.token)
                )
                yield from (_saved(one, event) for one in fled)
            case Event(kind=Happened.REVEALED):
                stands += [(seat, place) for place in event.places]
                current = _under(position, stands)
            case Event(kind=Happened.CAUGHT | Happened.STRUCK):
                blow = (seat, event.place, event.kind is Happened.CAUGHT)
                current = [
                    replace(e, ending=Ending.HIT) if (e.seat, e.place, e.catches) == blow else e
                    for e in current
                ]
            case Event(kind=Happened.TOKEN_MOVED | Happened.VISIT_MOVED, place=Place() as place):
                if event.token:
                    position = position.with_token(event.token, place)
                else:
                    stands[stands.index((seat, event.places[0]))] = (seat, place)
                now, before = _under(position, stands), [_bare(one) for one in current]
                gone = [one for one in current if _bare(one) not in now and one.seat > finished]
                yield from (_saved(one, _evasion(one, cards) or event) for one in gone)
                current = [one for one in current if one not in gone] + [
                    replace(
                        one, brought_by=event, ending=Ending.OPEN if one.seat > finished else Ending.TOO_LATE
                    )
                    for one in now
                    if one not in before
                ]
    for one in current:
        evasion = _evasion(one, cards) if one.ending is Ending.OPEN else None
        yield _saved(one, evasion) if evasion else one


def _under(position: hazards.Position, stands: Iterable[tuple[int, Place]]) -> list[Encounter]:
    tokens = (*hazards.creature_tokens(position), Token.ARTEMIA)
    return [
        Encounter(seat, token, place)
        for seat, place in dict.fromkeys(stands)
        for token in tokens
        if place in position.tokens.of(token)
    ]


def _bare(encounter: Encounter) -> Encounter:
    return Encounter(encounter.seat, encounter.token, encounter.place)


def _saved(encounter: Encounter, event: Event) -> Encounter:
    return replace(encounter, ending=_ESCAPES[event.kind], saved_by=event)


def _evasion(encounter: Encounter, cards: Iterable[Event]) -> Event | None:
    """The card with which the Hunted evades this token, if they have played one."""
    for event in cards:
        if event.seat == encounter.seat and event.card:
            own = event.card.rules.personal
            if own.evades_creature if encounter.catches else own.evades_artemia:
                return event
    return None
