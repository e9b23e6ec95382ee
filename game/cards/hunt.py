"""The Hunt cards. The declarations are at the end, after the functions that they use."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game import effects
from game.actions import Action, Verb
from game.cards.declaration import HuntCard, asks
from game.cards.modifiers import Modifiers
from game.cards.names import Card, Phase
from game.events import Happened, audience_of
from game.journal import tell, tell_the_rest
from game.options import CREATURE
from game.places import PAIRS, PLACES, Place, Places, Token
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Why, filled

KEPT_PLACES = 2
"""How many Place cards a Hunted keeps from Ascendancy, or hides from Phobia."""


def _note_choice(game: Game, why: Why, **choice: int | None) -> None:
    """Record with the played card whom, or which place, the Creature named for it."""
    game.played = tuple(replace(one, **choice) if one.effect is why.card else one for one in game.played)


def _return_laid_cards(game: Game, creature: Seat, why: Why) -> None:
    """Have everyone lay again (ruling 7), also if nothing was laid, since a half-made choice is secret."""
    for seat in game.hunted:
        seat.hand, seat.laid, seat.ready = effects.joined(seat.hand, seat.laid), (), False
    game.exploration += 1
    tell(game, Happened.LAID_CARDS_RETURNED, why=why)


def _force_field_pairs(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(CREATURE, Verb.PLACE, one, token=Token.TARGET, other=other) for one, other in PAIRS]


def _raise_force_field(game: Game, seat: Seat, question: Question, action: Action) -> None:
    game.blocked = (filled(action.place), filled(action.other))
    game.tokens = replace(game.tokens, target=game.blocked)
    tell(game, Happened.TOKEN_PLACED, why=question.why, token=Token.TARGET, places=game.blocked)
    _return_laid_cards(game, seat, question.why)


def _naming(candidates: Callable[[Game], Sequence[Seat]], then: Ask | None = None) -> Handler:
    """The question of which Hunted to name. The named Hunted is `then` asked which places they keep."""

    def options(game: Game, seat: Seat, question: Question) -> list[Action]:
        return [Action(CREATURE, Verb.NAME, target=hunted.number) for hunted in candidates(game)]

    def answer(game: Game, seat: Seat, question: Question, action: Action) -> None:
        named = game.seats[filled(action.target)]
        _note_choice(game, question.why, target=named.number)
        tell(game, Happened.HUNTED_NAMED, named, question.why)
        if then:
            named.ask(Question(then, question.why, KEPT_PLACES))

    return Handler(options, answer)


def _with_spare_cards(game: Game) -> list[Seat]:
    return [seat for seat in game.hunted if len(seat.hand) > KEPT_PLACES]


def _name_one_with_spare_cards(game: Game, seat: Seat, why: Why) -> None:
    if _with_spare_cards(game):
        seat.ask(Question(Ask.NAME_HUNTED, why))


def _keeping_two(with_the_rest: Callable[[Game, Seat, Places, Why], None]) -> dict[Ask, Handler]:
    """The questions of a card that names a Hunted, lets them keep two Place cards, and acts on the rest."""

    def options(game: Game, seat: Seat, question: Question) -> list[Action]:
        return effects.each_place(seat, Verb.KEEP, effects.without(seat.hand, question.picked))

    def answer(game: Game, seat: Seat, question: Question, action: Action) -> None:
        picked = (*question.picked, filled(action.place))
        if question.left > 1:
            seat.ask(replace(question, left=question.left - 1, picked=picked))
        else:
            with_the_rest(game, seat, effects.without(seat.hand, picked), question.why)

    return {
        Ask.NAME_HUNTED: _naming(_with_spare_cards, then=Ask.KEEP_PLACES),
        Ask.KEEP_PLACES: Handler(options, answer),
    }


def _show_the_creature(game: Game, seat: Seat, places: Places, why: Why) -> None:
    both = audience_of(CREATURE) | audience_of(seat.number)
    tell(game, Happened.HAND_SHOWN, seat, why, places=places, count=len(places), audience=both)
    tell_the_rest(game)


def _everyone_discards(game: Game, seat: Seat, why: Why) -> None:
    for hunted in game.hunted:
        if hunted.hand:
            hunted.ask(Question(Ask.FORBIDDEN_ZONE, why))


def _choose_in_secret(game: Game, seat: Seat, question: Question, action: Action) -> None:
    """Hold each choice back until the last is made, and then discard them all at once."""
    seat.chosen = action.place
    if any(hunted.question for hunted in game.hunted):
        return
    for hunted in game.hunted:
        if hunted.chosen:
            effects.discard(game, hunted, (hunted.chosen,), question.why)
            hunted.chosen = None


def _any_place(game: Game, seat: Seat, question: Question) -> list[Action]:
    return effects.each_place(seat, Verb.NAME, PLACES)


def _name_place(game: Game, seat: Seat, question: Question, action: Action) -> None:
    _note_choice(game, question.why, place=action.place)
    tell(game, Happened.PLACE_NAMED, why=question.why, place=action.place)


def _scream_choices(game: Game, seat: Seat, question: Question) -> list[Action]:
    """A Hunted who cannot discard both cards must lose the Will (ruling 26)."""
    places = seat.hand if len(seat.hand) >= question.left else ()
    return [*effects.each_place(seat, Verb.DISCARD, places), Action(seat.number, Verb.LOSE_WILL)]


def _answer_scream(game: Game, seat: Seat, question: Question, action: Action) -> None:
    if action.verb is Verb.LOSE_WILL:
        effects.lose_will(game, seat, question.why)
    else:
        effects.discard_one(game, seat, question, action)


def _poison(game: Game, seat: Seat, why: Why) -> None:
    if seat.cards:
        seat.ask(Question(Ask.TOXIN, why))


def _toxin_choices(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(seat.number, Verb.DISCARD, card=card) for card in seat.cards]


def _answer_toxin(game: Game, seat: Seat, question: Question, action: Action) -> None:
    lost = (filled(action.card),)
    seat.cards = effects.without(seat.cards, lost)
    effects.discard_survival(game, seat, lost, question.why)


def _last_discarded(game: Game) -> Card | None:
    """The top of the Hunt discards, which is never a card of this round (ruling 29)."""
    return game.hunt_discards[-1] if game.hunt_discards else None


CARDS = (
    HuntCard(
        Card.DESPAIR,
        Phase.EXPLORATION,
        token=Token.ARTEMIA,
        play=_return_laid_cards,
        lasting=Modifiers(no_survival_cards=True),
    ),
    HuntCard(
        Card.FORCE_FIELD,
        Phase.EXPLORATION,
        token=Token.TARGET,
        covers=2,
        play=asks(Ask.FORCE_FIELD),
        questions={Ask.FORCE_FIELD: Handler(_force_field_pairs, _raise_force_field)},
    ),
    HuntCard(
        Card.ANTICIPATION,
        Phase.HUNTING,
        play=asks(Ask.NAME_HUNTED),
        questions={Ask.NAME_HUNTED: _naming(lambda game: game.hunted)},
        personal=Modifiers(catch_assimilation=1),
    ),
    HuntCard(
        Card.ASCENDANCY,
        Phase.HUNTING,
        useful=lambda game, _: bool(_with_spare_cards(game)),
        play=_name_one_with_spare_cards,
        questions=_keeping_two(effects.discard),
    ),
    HuntCard(Card.FIERCENESS, Phase.HUNTING, lasting=Modifiers(catch_will=1)),
    HuntCard(
        Card.FORBIDDEN_ZONE,
        Phase.HUNTING,
        useful=lambda game, _: any(seat.hand for seat in game.hunted),
        play=_everyone_discards,
        questions={Ask.FORBIDDEN_ZONE: Handler(effects.discards_from_hand, _choose_in_secret)},
    ),
    HuntCard(Card.INTERFERENCE, Phase.HUNTING, lasting=Modifiers(disables=(Place.BEACH, Place.WRECK))),
    HuntCard(Card.PERSECUTION, Phase.HUNTING, lasting=Modifiers(one_card_back=True)),
    HuntCard(Card.MUTATION, Phase.HUNTING, token=Token.ARTEMIA, lasting=Modifiers(artemia_will=1)),
    HuntCard(
        Card.PHOBIA,
        Phase.HUNTING,
        token=Token.ARTEMIA,
        play=_name_one_with_spare_cards,
        questions=_keeping_two(_show_the_creature),
    ),
    HuntCard(Card.VIRUS, Phase.HUNTING, token=Token.ARTEMIA, covers=2),
    HuntCard(Card.CLONE, Phase.HUNTING, token=Token.TARGET, lasting=Modifiers(target_catches=True)),
    HuntCard(
        Card.MIRAGE, Phase.HUNTING, token=Token.TARGET, covers=2, lasting=Modifiers(target_disables=True)
    ),
    HuntCard(
        Card.SCREAM,
        Phase.HUNTING,
        token=Token.TARGET,
        under_target=asks(Ask.SCREAM, left=2),
        questions={Ask.SCREAM: Handler(_scream_choices, _answer_scream)},
    ),
    HuntCard(
        Card.TOXIN,
        Phase.HUNTING,
        token=Token.TARGET,
        under_target=_poison,
        questions={Ask.TOXIN: Handler(_toxin_choices, _answer_toxin)},
        lasting=Modifiers(target_disables=True),
    ),
    HuntCard(
        Card.CATACLYSM,
        Phase.RECKONING,
        play=asks(Ask.NAME_PLACE),
        questions={Ask.NAME_PLACE: Handler(_any_place, _name_place)},
        lasting=Modifiers(disables_named=True),
    ),
    HuntCard(Card.DETOUR, Phase.RECKONING, play=asks(Ask.MOVE_VISIT)),
    HuntCard(Card.STASIS, Phase.END, lasting=Modifiers(holds_rescue=True)),
    HuntCard(Card.TRACKING, Phase.END, lasting=Modifiers(next_hunt_cards=1)),
    HuntCard(Card.FLASHBACK, phase=None, copies=_last_discarded),
)
