"""The Survival cards. The declarations are at the end, after the functions that they use."""

from collections.abc import Callable

from msgspec.structs import replace

from game import effects, hazards
from game.actions import Action, Verb
from game.cards import playing
from game.cards.declaration import SurvivalCard, asks
from game.cards.modifiers import Modifiers
from game.cards.names import Card, Phase
from game.chance import shuffled
from game.events import Happened
from game.journal import tell, tell_veiled
from game.places import ADJACENT, Place, Places, Token, powers
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Why, filled


def _strike_back(game: Game, seat: Seat, why: Why) -> None:
    lost = shuffled(game, game.creature.cards)[:2]
    game.creature.cards = effects.without(game.creature.cards, lost)
    game.hunt_deck += lost
    tell(game, Happened.HUNT_CARDS_LOST, seat, why, cards=lost, count=len(lost))


def _open_discards(game: Game, seat: Seat) -> Places:
    """The discards that Vortex may lay. A blocked place stays blocked (ruling 11)."""
    return tuple(place for place in seat.discards if place not in game.blocked)


def _swaps(game: Game, seat: Seat, question: Question) -> list[Action]:
    others = _open_discards(game, seat)
    return [Action(seat.number, Verb.SWAP, laid, other=other) for laid in seat.laid for other in others]


def _swap(game: Game, seat: Seat, question: Question, action: Action) -> None:
    old, new = filled(action.place), filled(action.other)
    seat.laid = tuple(new if place is old else place for place in seat.laid)
    seat.discards = effects.joined(effects.without(seat.discards, (new,)), (old,))
    tell_veiled(game, Happened.SWAPPED, seat, question.why, (old, new))


def _exposed(seat: Seat, places: Places) -> bool:
    """Whether the Hunted stands on one of these places, and has yet to finish Reckoning."""
    return not seat.finished and any(visit.place in places for visit in seat.visits)


def _moving(tokens: Callable[[Game], tuple[Token, ...]]) -> Handler:
    """The question of where to move one of these tokens. One on a pair ends on one place (ruling 25)."""

    def options(game: Game, seat: Seat, question: Question) -> list[Action]:
        moves = []
        for token in tokens(game):
            covered = game.tokens.of(token)
            around = {place for one in covered for place in ADJACENT[one]}.difference(covered)
            moves += [Action(seat.number, Verb.MOVE_TOKEN, place, token=token) for place in sorted(around)]
        return moves

    return Handler(options, _move_token)


def _move_token(game: Game, seat: Seat, question: Question, action: Action) -> None:
    token, place = filled(action.token), filled(action.place)
    before = game.tokens.of(token)
    tell(game, Happened.TOKEN_MOVED, seat, question.why, token=token, places=before, place=place)
    game.tokens = replace(game.tokens, **{token.value: (place,)})


def _rover_from_afar(game: Game, seat: Seat, place: Place) -> list[Action]:
    return [] if place is Place.ROVER else powers.offers(game, seat, Place.ROVER)


def _adjacent_powers(game: Game, seat: Seat, place: Place) -> list[Action]:
    return powers.copies(game, seat, ADJACENT[place])


def _played_places(game: Game, seat: Seat, question: Question) -> list[Action]:
    return effects.each_place(seat, Verb.RETURN, seat.on_table)


def _double_back(game: Game, seat: Seat, question: Question, action: Action) -> None:
    effects.return_played(game, seat, filled(action.place), question.why)


CARDS = (
    SurvivalCard(
        Card.ADRENALINE,
        Phase.EXPLORATION,
        useful=lambda _, seat: effects.can_heal(seat),
        play=lambda game, seat, why: effects.heal(game, seat, seat, why),
    ),
    SurvivalCard(
        Card.INGENUITY, Phase.EXPLORATION, useful=lambda game, _: not game.marker, play=effects.place_marker
    ),
    SurvivalCard(
        Card.SACRIFICE,
        Phase.EXPLORATION,
        useful=lambda game, seat: bool(seat.hand) and playing.may_play(game, game.creature),
        play=lambda game, seat, why: effects.choose_to_discard(game, seat, 1, why),
        lasting=Modifiers(no_hunt_cards=True),
    ),
    SurvivalCard(
        Card.SIXTH_SENSE,
        Phase.EXPLORATION,
        useful=lambda _, seat: bool(seat.discards),
        play=lambda game, seat, why: effects.choose_to_take_back(game, seat, 2, why),
    ),
    SurvivalCard(Card.SMOKESCREEN, Phase.EXPLORATION, lasting=Modifiers(piles_hidden=True)),
    SurvivalCard(
        Card.STRIKE_BACK,
        Phase.EXPLORATION,
        useful=lambda game, _: bool(game.creature.cards),
        play=_strike_back,
    ),
    SurvivalCard(
        Card.VORTEX,
        Phase.HUNTING,
        useful=lambda game, seat: bool(_open_discards(game, seat)),
        play=asks(Ask.SWAP),
        questions={Ask.SWAP: Handler(_swaps, _swap)},
    ),
    SurvivalCard(
        Card.DETECTOR,
        Phase.RECKONING,
        useful=lambda game, seat: _exposed(seat, game.tokens.artemia),
        personal=Modifiers(evades_artemia=True),
    ),
    SurvivalCard(
        Card.DODGE,
        Phase.RECKONING,
        useful=lambda game, seat: _exposed(seat, hazards.creature_places(game)),
        personal=Modifiers(evades_creature=True),
    ),
    SurvivalCard(Card.DRONE, Phase.RECKONING, borrows=_rover_from_afar),
    SurvivalCard(Card.GATE, Phase.RECKONING, borrows=_adjacent_powers),
    SurvivalCard(
        Card.HOLOGRAM,
        Phase.RECKONING,
        useful=lambda game, _: bool(game.tokens.artemia),
        play=asks(Ask.MOVE_TOKEN),
        questions={Ask.MOVE_TOKEN: _moving(lambda _: (Token.ARTEMIA,))},
    ),
    SurvivalCard(
        Card.WRONG_TRACK,
        Phase.RECKONING,
        play=asks(Ask.MOVE_TOKEN),
        questions={Ask.MOVE_TOKEN: _moving(hazards.creature_tokens)},
    ),
    SurvivalCard(Card.AMPLIFIER, Phase.END, useful=lambda game, _: game.marker, play=effects.remove_marker),
    SurvivalCard(
        Card.DOUBLE_BACK,
        Phase.END,
        useful=lambda _, seat: bool(seat.on_table),
        play=asks(Ask.DOUBLE_BACK),
        questions={Ask.DOUBLE_BACK: Handler(_played_places, _double_back)},
    ),
)
