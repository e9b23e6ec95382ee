"""Where each answer to a prompt leads, by the real rules.

A line runs until the model can take over: to the moment when cards are laid or the Creature's token is
placed, since that is a guess, or else to the start of the next round. On the way everyone gives their best
answer, and only the seat that is looking ahead plays cards.
"""

from collections.abc import Hashable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game import engine
from game.actions import Action, Verb
from game.ai.lookahead.imagine import has_hidden_cards, imagine, known_cards
from game.ai.model.network import Model
from game.ai.model.situation import situation_of
from game.cards import Cards, Phase
from game.cards.decks import HUNT_CARDS
from game.cards.playing import may_play
from game.effects import Victory
from game.options import CREATURE, Team
from game.phases import exploration, round_end
from game.prompts import Ask
from game.state import Game, Seat, Step, Task, copy, filled
from game.views import View

WORLDS = 4
"""How many guesses at the others' face-down cards are played out."""

_FELT_AT_ONCE = (
    *(Ask.VISIT, Ask.BORROW_POWER, Ask.SHELTER, Ask.TOXIN, Ask.DOUBLE_BACK),
    *(Ask.TAKE_BACK, Ask.DISCARD, Ask.FORBIDDEN_ZONE, Ask.KEEP_PLACES),
)
"""Within a line, these are answered by what they change at once. That is quicker than playing each out."""


class Line(Struct, frozen=True):
    action: Action
    chance: float
    """That the side which takes the action wins."""
    end: Game
    """Where the line stopped. Its journal has what happened on the way."""


def is_a_guess(view: View, action: Action) -> bool:
    """Whether it lays a card or places a token, where mixing is better than any one answer."""
    return action.verb is Verb.LAY or (action.verb is Verb.PLACE and view.phase is Phase.HUNTING)


def lines_of(view: View, model: Model, actions: Sequence[Action]) -> list[Line]:
    """A line for each action, the best first. All the guesses share one, under the first of them."""
    guesses = [action for action in actions if is_a_guess(view, action)]
    search = Search(model, view.seat, known_cards(view))
    worlds = [imagine(view, world) for world in range(WORLDS if has_hidden_cards(view) else 1)]
    lines = []
    for action in actions:
        if action not in guesses[1:]:
            tried = [search.line(game, action) for game in worlds]
            lines.append(replace(tried[0], chance=sum(line.chance for line in tried) / len(tried)))
    if wins := [line.chance for line in lines if line.end.winner and line.chance > 0.5 and len(worlds) == 1]:
        # The model can be too sure of a last round, and playing on is not better than winning in this one.
        lines = [
            line if line.end.winner else replace(line, chance=min(line.chance, 0.99 * max(wins)))
            for line in lines
        ]
    # Rounding keeps a tie from turning on how Python adds floats. A card is not played for nothing.
    return sorted(lines, key=lambda line: (-round(line.chance, 9), line.action.verb is Verb.PLAY))


def chance_of(view: View, model: Model) -> float:
    """That the Hunted win, for all that the viewer knows."""
    search = Search(model, view.seat, known_cards(view))
    if not view.tokens.creature:
        aiming = bool(view.draft) or any(one.effect.phase is Phase.HUNTING for one in view.played)
        return model.chance(situation_of(imagine(view), search.known, aiming=aiming))
    worlds = range(2 * WORLDS if has_hidden_cards(view) else 1)
    return sum(search.play_on(imagine(view, world)) for world in worlds) / len(worlds)


def _for_side(seat: int, chance: float) -> float:
    return 1 - chance if seat == CREATURE else chance


class Search:
    """One seat's look ahead. Its methods give the chance of the Hunted, unless they return a `Line`."""

    def __init__(self, model: Model, seat: int | None, cards: Cards, *, plays: bool = True) -> None:
        self.model, self.seat, self.playable = model, seat, cards if plays else ()
        self.known = {} if seat is None else {seat: cards}
        self.answers: dict[Hashable, Action] = {}
        """A question that comes up in several lines is worked out once."""

    def line(self, game: Game, action: Action) -> Line:
        game = copy(game)
        if not game.tokens.creature and game.phase is Phase.HUNTING and action.token:
            # The model takes over just before the Creature token is placed.
            game.creature.question = None
            return Line(action, _for_side(action.seat, self.play_on(game)), game)
        return Line(action, _for_side(action.seat, self.play_on(game, action)), game)

    def play_on(self, game: Game, action: Action | None = None) -> float:
        """Play the line to its end. This changes the game."""
        try:
            if action:
                engine.answer(game, action)
            while True:
                if seat := next((one for one in game.seats if engine.open_question(game, one)), None):
                    engine.answer(game, self._answer(game, seat))
                elif not game.tokens.creature:
                    return self._before_the_guess(game)
                elif game.agenda:
                    engine.settle(game)
                else:
                    return self._next_round(game)
        except Victory as victory:
            game.winner = victory.team
            return float(victory.team is Team.HUNTED)

    def _before_the_guess(self, game: Game) -> float:
        """The model's judgement if the seat now lays its card, or aims, and does nothing more first."""
        if self.seat is not None:
            own = game.seats[self.seat]
            if not own.ready:
                # The first of two cards goes back, or it would look like doing without the second.
                own.hand, own.laid = own.hand + own.laid, ()
                own.ready = self.seat == CREATURE or bool(exploration.playable(game, own))
        return self.model.chance(situation_of(game, self.known, aiming=game.phase is Phase.HUNTING))

    def _next_round(self, game: Game) -> float:
        try:
            round_end.end_round(game, Step(Task.END_ROUND))
        except Victory as victory:
            game.winner = victory.team
            held_up = self.model.chance(replace(situation_of(game, self.known), rescue_left=1))
            return 1 - self._chance_of_a_hold(game) * (1 - held_up)
        return self.model.chance(situation_of(game, self.known))

    def _chance_of_a_hold(self, game: Game) -> float:
        """That an unseen Hunt card stops the move with which Rescue would win."""
        if self.seat == CREATURE or not may_play(game, game.creature):
            return 0.0
        unseen = [card for card in HUNT_CARDS if card not in game.hunt_discards]
        effects = [card.rules.copies(game) if card.rules.copies else card for card in unseen]
        holding = sum(effect.rules.lasting.holds_rescue for effect in effects if effect)
        return min(1.0, holding * len(game.creature.cards) / len(unseen))

    def _answer(self, game: Game, seat: Seat) -> Action:
        kind = filled(seat.question).kind
        options = tuple(
            action
            for action in engine.options_of(game, seat)
            if not action.undoes
            and (action.verb is not Verb.PLAY or (seat.number == self.seat and action.card in self.playable))
        )
        if len(options) == 1:
            return options[0]
        key = kind, options, seat.visits, game.tokens, game.rescue_left
        if key not in self.answers:
            if kind in _FELT_AT_ONCE:
                chances = [_for_side(seat.number, self._at_once(game, action)) for action in options]
            else:
                chances = [self.line(game, action).chance for action in options]
            self.answers[key] = max(zip(options, chances, strict=True), key=lambda pair: round(pair[1], 9))[0]
        return self.answers[key]

    def _at_once(self, game: Game, action: Action) -> float:
        game = copy(game)
        seat = game.seats[action.seat]
        try:
            engine.answer(game, action)
            while seat.question and seat.question.kind in _FELT_AT_ONCE:
                engine.answer(game, self._answer(game, seat))
        except Victory as victory:
            return float(victory.team is Team.HUNTED)
        return self.model.chance(situation_of(game, self.known, aiming=game.phase is Phase.HUNTING))
