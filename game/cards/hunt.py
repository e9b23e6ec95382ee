"""The 20 Hunt cards, and the questions that they bring."""

from msgspec.structs import replace

from game import effects
from game.actions import Action, Verb
from game.cards import Card
from game.events import Happened, audience_of
from game.journal import tell, tell_the_rest
from game.options import CREATURE
from game.places import PAIRS, PLACES, Place, Token
from game.prompts import Ask
from game.state import CardRule, Game, Handler, Question, Seat, asks, by_card, filled

KEPT_PLACES = 2
"""Under Ascendancy and Phobia."""


def plays_left(game: Game) -> int:
    return 0 if game.in_effect(Card.SACRIFICE) else game.hunt_limit - len(game.played_by(game.creature))


def may_play(game: Game) -> bool:
    """Whether the Creature could still play a card this round, for all that the table knows."""
    return bool(game.creature.cards) and plays_left(game) > 0


def acts_as(game: Game, card: Card) -> Card | None:
    """The card itself, or what Flashback would copy, if anything (R29)."""
    if card is not Card.FLASHBACK:
        return card
    return game.hunt_discards[-1] if game.hunt_discards else None


def _note_choice(game: Game, card: Card, **choice: int | None) -> None:
    game.played = tuple(replace(one, **choice) if one.effect is card else one for one in game.played)


def _return_laid_cards(game: Game, card: Card) -> None:
    """R7. The counter moves even if nothing was laid, since a half-made choice is secret."""
    for seat in game.hunted:
        seat.hand, seat.laid, seat.ready = effects.joined(seat.hand, seat.laid), (), False
    game.exploration += 1
    tell(game, Happened.LAID_CARDS_RETURNED, why=by_card(card))


def _force_field_pairs(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(CREATURE, Verb.PLACE, one, token=Token.TARGET, other=other) for one, other in PAIRS]


def _raise_force_field(game: Game, seat: Seat, question: Question, action: Action) -> None:
    game.blocked = (filled(action.place), filled(action.other))
    game.tokens = replace(game.tokens, target=game.blocked)
    tell(game, Happened.TOKEN_PLACED, why=question.why, token=Token.TARGET, places=game.blocked)
    _return_laid_cards(game, Card.FORCE_FIELD)


def _with_spare_cards(game: Game) -> list[Seat]:
    return [seat for seat in game.hunted if len(seat.hand) > KEPT_PLACES]


def _phobia(game: Game, seat: Seat) -> None:
    if _with_spare_cards(game):
        seat.ask(Question(Ask.NAME_HUNTED, by_card(Card.PHOBIA)))


def _names(game: Game, seat: Seat, question: Question) -> list[Action]:
    named = game.hunted if question.why.card is Card.ANTICIPATION else _with_spare_cards(game)
    return [Action(CREATURE, Verb.NAME, target=hunted.number) for hunted in named]


def _name_hunted(game: Game, seat: Seat, question: Question, action: Action) -> None:
    named, card = game.seats[filled(action.target)], filled(question.why.card)
    _note_choice(game, card, target=named.number)
    tell(game, Happened.HUNTED_NAMED, named, question.why)
    if card is not Card.ANTICIPATION:
        named.ask(Question(Ask.KEEP_PLACES, question.why, KEPT_PLACES))


def _places_to_keep(game: Game, seat: Seat, question: Question) -> list[Action]:
    return effects.each_place(seat, Verb.KEEP, effects.without(seat.hand, question.picked))


def _keep_place(game: Game, seat: Seat, question: Question, action: Action) -> None:
    picked = (*question.picked, filled(action.place))
    rest = effects.without(seat.hand, picked)
    if question.left > 1:
        seat.ask(replace(question, left=question.left - 1, picked=picked))
    elif question.why.card is Card.ASCENDANCY:
        effects.discard(game, seat, rest, question.why)
    else:
        both = audience_of(CREATURE) | audience_of(seat.number)
        tell(game, Happened.HAND_SHOWN, seat, question.why, places=rest, count=len(rest), audience=both)
        tell_the_rest(game)


def _forbidden_zone(game: Game, seat: Seat) -> None:
    for hunted in game.hunted:
        if hunted.hand:
            hunted.ask(Question(Ask.FORBIDDEN_ZONE, by_card(Card.FORBIDDEN_ZONE)))


def _choose_in_secret(game: Game, seat: Seat, question: Question, action: Action) -> None:
    seat.chosen = action.place
    if any(hunted.question for hunted in game.hunted):
        return
    for hunted in game.hunted:
        if hunted.chosen:
            effects.discard(game, hunted, (hunted.chosen,), question.why)
            hunted.chosen = None


def _name_place(game: Game, seat: Seat, question: Question, action: Action) -> None:
    _note_choice(game, Card.CATACLYSM, place=action.place)
    tell(game, Happened.PLACE_NAMED, why=question.why, place=action.place)


def is_anticipated(game: Game, seat: Seat) -> bool:
    return any(one.effect is Card.ANTICIPATION and one.target == seat.number for one in game.played)


def suffer(game: Game, seat: Seat, card: Card, place: Place) -> None:
    """Scream or Toxin strikes a Hunted under the Target."""
    seat.suffered += (card,)
    tell(game, Happened.TARGETED, seat, by_card(card), place=place)
    if card is Card.SCREAM:
        seat.ask(Question(Ask.SCREAM, by_card(card), left=2))
    elif seat.cards:
        seat.ask(Question(Ask.TOXIN, by_card(card)))


def _scream_choices(game: Game, seat: Seat, question: Question) -> list[Action]:
    enough = len(seat.hand) >= question.left  # R26
    return [
        *effects.each_place(seat, Verb.DISCARD, seat.hand if enough else ()),
        Action(seat.number, Verb.LOSE_WILL),
    ]


def _scream(game: Game, seat: Seat, question: Question, action: Action) -> None:
    if action.verb is Verb.LOSE_WILL:
        effects.lose_will(game, seat, question.why)
    else:
        effects.discard_one(game, seat, question, action)


def _toxin_choices(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(seat.number, Verb.DISCARD, card=card) for card in seat.cards]


def _toxin(game: Game, seat: Seat, question: Question, action: Action) -> None:
    lost = (filled(action.card),)
    seat.cards = effects.without(seat.cards, lost)
    effects.discard_survival(game, seat, lost, question.why)


# Flashback has no entry: `acts_as` turns it into one of these.
RULES = {
    Card.DESPAIR: CardRule(lambda game, _: _return_laid_cards(game, Card.DESPAIR)),
    Card.FORCE_FIELD: CardRule(asks(Ask.FORCE_FIELD, Card.FORCE_FIELD)),
    Card.ANTICIPATION: CardRule(asks(Ask.NAME_HUNTED, Card.ANTICIPATION)),
    Card.ASCENDANCY: CardRule(
        asks(Ask.NAME_HUNTED, Card.ASCENDANCY), lambda game, _: bool(_with_spare_cards(game))
    ),
    Card.FIERCENESS: CardRule(),  # reckoning.py
    Card.FORBIDDEN_ZONE: CardRule(_forbidden_zone, lambda game, _: any(seat.hand for seat in game.hunted)),
    Card.INTERFERENCE: CardRule(),  # hazards.py
    Card.PERSECUTION: CardRule(),  # powers.py
    Card.MUTATION: CardRule(),  # reckoning.py
    Card.PHOBIA: CardRule(_phobia),
    Card.VIRUS: CardRule(),  # hunting.py
    Card.CLONE: CardRule(),  # hazards.py
    Card.MIRAGE: CardRule(),  # hunting.py, hazards.py
    Card.SCREAM: CardRule(),  # `suffer`
    Card.TOXIN: CardRule(),  # `suffer`, hazards.py
    Card.CATACLYSM: CardRule(asks(Ask.NAME_PLACE, Card.CATACLYSM)),
    Card.DETOUR: CardRule(asks(Ask.MOVE_VISIT, Card.DETOUR)),
    Card.STASIS: CardRule(),  # round_end.py
    Card.TRACKING: CardRule(),  # round_end.py
}

HANDLERS = {
    Ask.FORCE_FIELD: Handler(_force_field_pairs, _raise_force_field),
    Ask.NAME_HUNTED: Handler(_names, _name_hunted),
    Ask.KEEP_PLACES: Handler(_places_to_keep, _keep_place),
    Ask.FORBIDDEN_ZONE: Handler(effects.discards_from_hand, _choose_in_secret),
    Ask.NAME_PLACE: Handler(lambda _, seat, __: effects.each_place(seat, Verb.NAME, PLACES), _name_place),
    Ask.SCREAM: Handler(_scream_choices, _scream),
    Ask.TOXIN: Handler(_toxin_choices, _toxin),
}
