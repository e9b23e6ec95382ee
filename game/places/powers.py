"""The powers of the ten places: what each offers, and what it does."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game import effects
from game.actions import Action, Verb
from game.cards import Card
from game.cards.modifiers import in_force
from game.events import Happened, audience_of
from game.hazards import creature_places
from game.journal import tell
from game.places import Place, Visit
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Step, Task, Why, by_power, filled


class Power(NamedTuple):
    offers: Callable[[Game, Seat, Place], list[Action]]
    """The ways to use it, with the first pick folded in; none if it would do nothing (ruling 2)."""
    use: Callable[[Game, Seat, Visit, Action, Why], None]


def offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    return POWERS[power].offers(game, seat, power)


def copies(game: Game, seat: Seat, powers: Iterable[Place]) -> list[Action]:
    """The ways to use other places' powers, ineffective or not (ruling 19)."""
    copyable = [power for power in powers if power is not Place.ARTEFACT or game.rules.artefact_moves]
    return list(dict.fromkeys(action for power in copyable for action in offers(game, seat, power)))


def use(game: Game, seat: Seat, visit: Visit, action: Action, through: Card | None) -> None:
    power = filled(action.power)
    tell(game, Happened.POWER_USED, seat, Why(card=through, power=power), place=visit.place)
    POWERS[power].use(game, seat, visit, action, by_power(power))


def _picking(seat: Seat, power: Place, places: Iterable[Place]) -> list[Action]:
    return [Action(seat.number, Verb.POWER, place, power) for place in places]


def _only_if(possible: bool, seat: Seat, power: Place) -> list[Action]:
    return [Action(seat.number, Verb.POWER, power=power)] if possible else []


def _one_discard(seat: Seat) -> list[Action]:
    return effects.each_place(seat, Verb.TAKE_BACK, seat.discards)


def _lair_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    copied = copies(game, seat, (place for place in creature_places(game) if place is not Place.LAIR))
    if not game.rules.lair_takes_back_pile:
        return copied
    if in_force(game.played).one_card_back:
        return copied + _one_discard(seat)
    return copied + _only_if(bool(seat.discards), seat, power)


def _lair(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    effects.take_back(game, seat, seat.discards, why)


def _jungle_or_swamp_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    if in_force(game.played).one_card_back or not seat.discards:
        return _only_if(True, seat, power) + _one_discard(seat)
    return _picking(seat, power, seat.discards)


def _jungle_or_swamp(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    effects.return_played(game, seat, visit.card, why)
    if action.place:
        effects.take_back(game, seat, (action.place,), why)
        if action.power is Place.SWAMP:
            effects.choose_to_take_back(game, seat, 1, why)


def _two_cards_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    return _only_if(seat.pending is not power, seat, power)


def _two_cards(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    """The River and the `rulebook` Artefact; the later replaces the earlier (ruling 22)."""
    seat.pending = action.power


def _once_a_round(game: Game, seat: Seat, power: Place) -> list[Action]:
    return _only_if(power not in game.used, seat, power)


def _beach(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    game.used += (Place.BEACH,)
    (effects.remove_marker if game.marker else effects.place_marker)(game, seat, why)


def _wreck(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    game.used += (Place.WRECK,)
    effects.move_rescue(game, seat, why)


def _rover_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    return _picking(seat, power, sorted(set(game.reserve).difference(seat.owned)))


def _rover(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    gained = (filled(action.place),)
    game.reserve, seat.hand = effects.without(game.reserve, gained), effects.joined(seat.hand, gained)
    tell(game, Happened.PLACE_GAINED, seat, why, place=action.place)


def _shelter_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    return _only_if(effects.can_draw_survival(game), seat, power)


def _shelter(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    seat.ask(Question(Ask.SHELTER, why, drawn=effects.draw(game, seat, 2, why)))


def _keep_choices(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(seat.number, Verb.KEEP, card=card) for card in question.drawn]


def _keep(game: Game, seat: Seat, question: Question, action: Action) -> None:
    kept = filled(action.card)
    tell(game, Happened.KEPT, seat, Why(card=kept), audience=audience_of(seat.number))
    effects.discard_survival(game, seat, effects.without(question.drawn, (kept,)), question.why)
    _gain(game, seat, kept)


def _gain(game: Game, seat: Seat, card: Card) -> None:
    seat.cards += (card,)
    game.do_next(Step(Task.OFFER_DRAWN, seat.number, card))


def _source_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    hurt = [hunted.number for hunted in game.hunted if effects.can_heal(hunted)]
    healing = [Action(seat.number, Verb.POWER, power=power, target=number) for number in hurt]
    return healing + _only_if(effects.can_draw_survival(game), seat, power)


def _source(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    if action.target is None:
        _gain(game, seat, effects.draw(game, seat, 1, why)[0])
    else:
        effects.heal(game, game.seats[action.target], seat, why)


def _artefact_offers(game: Game, seat: Seat, power: Place) -> list[Action]:
    if game.rules.artefact_moves:
        return _picking(seat, power, seat.hand)
    return _two_cards_offers(game, seat, power)


def _artefact(game: Game, seat: Seat, visit: Visit, action: Action, why: Why) -> None:
    if game.rules.artefact_moves:
        effects.discard(game, seat, (filled(action.place),), why)
        seat.ask(Question(Ask.MOVE_VISIT, why))
    else:
        _two_cards(game, seat, visit, action, why)


POWERS = {
    Place.LAIR: Power(_lair_offers, _lair),
    Place.JUNGLE: Power(_jungle_or_swamp_offers, _jungle_or_swamp),
    Place.RIVER: Power(_two_cards_offers, _two_cards),
    Place.BEACH: Power(_once_a_round, _beach),
    Place.ROVER: Power(_rover_offers, _rover),
    Place.SWAMP: Power(_jungle_or_swamp_offers, _jungle_or_swamp),
    Place.SHELTER: Power(_shelter_offers, _shelter),
    Place.WRECK: Power(_once_a_round, _wreck),
    Place.SOURCE: Power(_source_offers, _source),
    Place.ARTEFACT: Power(_artefact_offers, _artefact),
}

HANDLERS = {Ask.SHELTER: Handler(_keep_choices, _keep)}
