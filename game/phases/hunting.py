"""Phase 2: the Creature's card and tokens, Vortex, and the River's choice."""

from msgspec.structs import replace

from game import effects
from game.actions import Action, Verb
from game.cards import Phase, playing
from game.events import Happened, audience_of
from game.journal import tell
from game.options import CREATURE
from game.places import PAIRS, PLACES, Place, Token
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Step, filled


def begin(game: Game, step: Step) -> None:
    for seat in game.hunted:
        tell(game, Happened.LAID, seat, places=seat.laid, audience=audience_of(seat.number))
    game.phase = Phase.HUNTING
    tell(game, Happened.HUNTING_BEGAN, token=Token.ARTEMIA if artemia_free(game) else None)


def artemia_free(game: Game) -> bool:
    return game.options.side.frees_artemia(game.rescue_left)


def unplaced(game: Game) -> list[tuple[Token, int]]:
    """The tokens that do not yet cover as many places as they must, each with that number (ruling 11)."""
    sizes = {Token.CREATURE: 1, Token.ARTEMIA: int(artemia_free(game)), Token.TARGET: 0}
    for card in game.played_by(game.creature):
        if card.token:
            sizes[card.token] = max(sizes[card.token], card.rules.covers)
    tokens = game.draft or game.tokens
    return [(token, size) for token, size in sizes.items() if len(tokens.of(token)) < size]


def place_tokens(game: Game, step: Step) -> None:
    if missing := unplaced(game):
        game.creature.ask(Question(Ask.PLACE_TOKEN, left=len(missing)))
        game.do_next(step)
    elif game.draft:
        game.creature.ask(Question(Ask.CONFIRM_TOKENS))
        game.do_next(step)


def vortex_window(game: Game) -> bool:
    return playing.hold_window(game, Ask.VORTEX_WINDOW, game.hunted)


def after_vortex(game: Game) -> bool:
    """If a Hunted has played a card in this phase, let the Creature answer with one (ruling 10)."""
    answerable = any(one.seat != CREATURE and one.effect.phase is Phase.HUNTING for one in game.played)
    return answerable and playing.hold_window(game, Ask.AFTER_VORTEX, (game.creature,))


def river(game: Game, step: Step) -> None:
    for seat in game.hunted:
        if seat.lays_two is Place.RIVER and len(seat.laid) == 2:
            seat.ask(Question(Ask.RIVER))


def _placings(game: Game, seat: Seat, question: Question) -> list[Action]:
    token, size = unplaced(game)[0]
    if size == 1:
        actions = [Action(CREATURE, Verb.PLACE, place, token=token) for place in PLACES]
    else:
        # After Vortex a token that is already down stays, and only grows (ruling 10).
        pairs = [pair for pair in PAIRS if set(game.tokens.of(token)).issubset(pair)]
        actions = [Action(CREATURE, Verb.PLACE, one, token=token, other=other) for one, other in pairs]
    if game.draft:
        actions.append(Action(CREATURE, Verb.RESET))
    elif not game.tokens.creature:
        actions += playing.plays(game, seat, Phase.HUNTING)
    return actions


def _confirmations(game: Game, seat: Seat, question: Question) -> list[Action]:
    return [Action(CREATURE, Verb.CONFIRM), Action(CREATURE, Verb.RESET)]


def _answer_creature(game: Game, seat: Seat, question: Question, action: Action) -> None:
    match action.verb:
        case Verb.PLACE:
            places = tuple(place for place in (action.place, action.other) if place)
            game.draft = replace(game.draft or game.tokens, **{filled(action.token).value: places})
        case Verb.CONFIRM:
            before, game.tokens, game.draft = game.tokens, filled(game.draft), None
            for token in Token:
                if game.tokens.of(token) != before.of(token):
                    tell(game, Happened.TOKEN_PLACED, token=token, places=game.tokens.of(token))
        case Verb.RESET:
            game.draft = None
        case _:
            playing.play(game, seat, action)


def _keep_one(game: Game, seat: Seat, question: Question, action: Action) -> None:
    kept = (filled(action.place),)
    back = effects.without(seat.laid, kept)
    seat.laid, seat.hand = kept, effects.joined(seat.hand, back)
    tell(game, Happened.RIVER_RETURNED, seat, place=back[0], audience=audience_of(seat.number))


HANDLERS = {
    Ask.PLACE_TOKEN: Handler(_placings, _answer_creature),
    Ask.CONFIRM_TOKENS: Handler(_confirmations, _answer_creature),
    Ask.RIVER: Handler(lambda _, seat, __: effects.each_place(seat, Verb.KEEP, seat.laid), _keep_one),
}
