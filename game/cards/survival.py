"""The 15 Survival cards, and the questions that they bring."""

from msgspec.structs import replace

from game import effects
from game.actions import Action, Verb
from game.cards import Card, hunt
from game.chance import shuffled
from game.events import Happened
from game.hazards import creature_places
from game.journal import tell, tell_veiled
from game.places import ADJACENT, Place, Places, Token, powers
from game.prompts import Ask
from game.state import CardRule, Game, Handler, Question, Seat, asks, by_card, filled


def may_play(game: Game, seat: Seat) -> bool:
    """Whether a Hunted could still play a card this round, for all that the table knows."""
    return bool(seat.cards) and not game.played_by(seat) and not game.in_effect(Card.DESPAIR)


def borrowed_powers(game: Game, seat: Seat, card: Card, place: Place) -> list[Action]:
    """What Drone or Gate would offer a visit that stands on `place`."""
    if card is Card.GATE:
        return powers.copies(game, seat, ADJACENT[place])
    return [] if place is Place.ROVER else powers.offers(game, seat, Place.ROVER)


def _strike_back(game: Game, seat: Seat) -> None:
    lost = shuffled(game, game.creature.cards)[:2]
    game.creature.cards = effects.without(game.creature.cards, lost)
    game.hunt_deck += lost
    tell(game, Happened.HUNT_CARDS_LOST, seat, by_card(Card.STRIKE_BACK), cards=lost, count=len(lost))


def _open_discards(game: Game, seat: Seat) -> Places:
    return tuple(place for place in seat.discards if place not in game.blocked)  # R11


def _swaps(game: Game, seat: Seat, question: Question) -> list[Action]:
    others = _open_discards(game, seat)
    return [Action(seat.number, Verb.SWAP, laid, other=other) for laid in seat.laid for other in others]


def _swap(game: Game, seat: Seat, question: Question, action: Action) -> None:
    old, new = filled(action.place), filled(action.other)
    seat.laid = tuple(new if place is old else place for place in seat.laid)
    seat.discards = effects.joined(effects.without(seat.discards, (new,)), (old,))
    tell_veiled(game, Happened.SWAPPED, seat, question.why, (old, new))


def _exposed(seat: Seat, places: Places) -> bool:
    return not seat.finished and any(visit.place in places for visit in seat.visits)


def _token_moves(game: Game, seat: Seat, question: Question) -> list[Action]:
    tokens: tuple[Token, ...] = (Token.ARTEMIA,)
    if question.why.card is Card.WRONG_TRACK:
        tokens = (Token.CREATURE, Token.TARGET) if game.in_effect(Card.CLONE) else (Token.CREATURE,)
    moves = []
    for token in tokens:
        covered = game.tokens.of(token)
        around = {place for one in covered for place in ADJACENT[one]}.difference(covered)  # R25
        moves += [Action(seat.number, Verb.MOVE_TOKEN, place, token=token) for place in sorted(around)]
    return moves


def _move_token(game: Game, seat: Seat, question: Question, action: Action) -> None:
    token, place = filled(action.token), filled(action.place)
    tell(
        game, Happened.TOKEN_MOVED, seat, question.why, token=token, places=game.tokens.of(token), place=place
    )
    game.tokens = replace(game.tokens, **{token.value: (place,)})


def _on_table(seat: Seat) -> Places:
    return tuple(visit.card for visit in seat.visits if not visit.returned)


def _double_back(game: Game, seat: Seat, question: Question, action: Action) -> None:
    effects.return_played(game, seat, filled(action.place), question.why)


RULES = {
    Card.ADRENALINE: CardRule(
        lambda game, seat: effects.heal(game, seat, seat, by_card(Card.ADRENALINE)),
        lambda _, seat: effects.can_heal(seat),
    ),
    Card.INGENUITY: CardRule(
        lambda game, seat: effects.place_marker(game, seat, by_card(Card.INGENUITY)),
        lambda game, _: not game.marker,
    ),
    Card.SACRIFICE: CardRule(
        lambda game, seat: effects.choose_to_discard(game, seat, 1, by_card(Card.SACRIFICE)),
        lambda game, seat: bool(seat.hand) and hunt.may_play(game),  # R9
    ),
    Card.SIXTH_SENSE: CardRule(
        lambda game, seat: effects.choose_to_take_back(game, seat, 2, by_card(Card.SIXTH_SENSE)),
        lambda _, seat: bool(seat.discards),
    ),
    Card.SMOKESCREEN: CardRule(),  # journal.py, secrecy.py
    Card.STRIKE_BACK: CardRule(_strike_back, lambda game, _: bool(game.creature.cards)),
    Card.VORTEX: CardRule(asks(Ask.SWAP, Card.VORTEX), lambda game, seat: bool(_open_discards(game, seat))),
    Card.DETECTOR: CardRule(useful=lambda game, seat: _exposed(seat, game.tokens.artemia)),  # hazards.py
    Card.DODGE: CardRule(useful=lambda game, seat: _exposed(seat, creature_places(game))),  # hazards.py
    Card.DRONE: CardRule(),  # `borrowed_powers`
    Card.GATE: CardRule(),  # `borrowed_powers`
    Card.HOLOGRAM: CardRule(asks(Ask.MOVE_TOKEN, Card.HOLOGRAM), lambda game, _: bool(game.tokens.artemia)),
    Card.WRONG_TRACK: CardRule(asks(Ask.MOVE_TOKEN, Card.WRONG_TRACK)),
    Card.AMPLIFIER: CardRule(
        lambda game, seat: effects.remove_marker(game, seat, by_card(Card.AMPLIFIER)),
        lambda game, _: game.marker,
    ),
    Card.DOUBLE_BACK: CardRule(
        asks(Ask.DOUBLE_BACK, Card.DOUBLE_BACK), lambda _, seat: bool(_on_table(seat))
    ),
}

HANDLERS = {
    Ask.SWAP: Handler(_swaps, _swap),
    Ask.MOVE_TOKEN: Handler(_token_moves, _move_token),
    Ask.DOUBLE_BACK: Handler(
        lambda _, seat, __: effects.each_place(seat, Verb.RETURN, _on_table(seat)), _double_back
    ),
}
