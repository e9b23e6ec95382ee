"""How a Reckoning will come out once the tokens are known, and how a card would change that."""

from msgspec import Struct
from msgspec.structs import replace

from game.actions import Action
from game.ai.values.judge import SHARED, Holding, Judge
from game.cards import Card
from game.places import ADJACENT, Place, Places, Token, Tokens, Visit


class Board(Struct, frozen=True):
    visits: tuple[Visit, ...]
    """Those that the tokens can still strike."""
    tokens: Tokens
    ineffective: Places
    dodging: tuple[int, ...]
    detecting: tuple[int, ...]

    def with_token(self, token: Token, place: Place) -> "Board":
        return replace(self, tokens=replace(self.tokens, **{token.value: (place,)}))

    def with_visit(self, seat: int | None, card: Place | None, place: Place, *, anew: bool) -> "Board":
        """The board after a visit is moved. `anew` lets it resolve again (R16)."""
        visits = tuple(
            replace(visit, place=place, resolved=visit.resolved and not anew)
            if (visit.seat, visit.card) == (seat, card)
            else visit
            for visit in self.visits
        )
        return replace(self, visits=visits)

    def with_ineffective(self, place: Place) -> "Board":
        return replace(self, ineffective=(*self.ineffective, place))

    def moves(self) -> list[tuple[Visit, Place]]:
        return [(visit, place) for visit in self.visits for place in ADJACENT[visit.place]]


def board_of(judge: Judge) -> Board:
    view = judge.view
    return Board(
        visits=tuple(
            v for hunted in view.hunted if not hunted.finished for v in hunted.visits if not v.caught
        ),
        tokens=view.tokens,
        ineffective=view.ineffective,
        dodging=tuple(played.seat for played in view.played if played.effect is Card.DODGE),
        detecting=tuple(played.seat for played in view.played if played.effect is Card.DETECTOR),
    )


def hunters(judge: Judge, board: Board) -> Places:
    """Where the Creature and its Clone stand."""
    return board.tokens.creature + (board.tokens.target if Card.CLONE in judge.effects else ())


def outcome(judge: Judge, board: Board, holding: Holding | None = None) -> float:
    """What the board's visits gain or lose the Hunted. `holding` stands in for its seat's usual one."""
    view, danger = judge.view, hunters(judge, board)
    named = [played.target for played in view.played if played.effect is Card.ANTICIPATION]
    counted = any(visit.caught for hunted in view.hunted for visit in hunted.visits)
    used = list(view.used)
    total = 0.0
    for visit in board.visits:
        own = holding if holding and holding.seat == visit.seat else judge.holdings[visit.seat]
        caught = visit.place in danger and visit.seat not in board.dodging
        struck = visit.place in board.tokens.artemia and visit.seat not in board.detecting
        if visit.place in board.tokens.target:
            total += _targeted(judge, own)
        if caught:
            total -= (not counted) + (visit.seat in named)
            counted = True
        if caught or struck:
            will = caught * (1 + (visit.place is Place.LAIR) + (Card.FIERCENESS in judge.effects))
            will += struck and Card.MUTATION in judge.effects
            total += judge.worth(own, will=-will, lose=struck) - judge.worth(own)
        elif not visit.resolved and visit.place not in board.ineffective:
            powers = danger if visit.place is Place.LAIR else ()
            total += best_use(judge, own, visit.card, (visit.place, *powers), used) - judge.worth(own)
    return total


def best_use(judge: Judge, holding: Holding, card: Place, powers: Places, used: list[Place]) -> float:
    """The worth after the best of these powers, or of taking back. Adds to `used` what it uses up."""
    worth, taken = max(judge.worth(holding), judge.taking_back(holding, 1)), None
    for power in powers:
        if power not in used and (power is powers[0] or judge.can_copy(power)):
            after = judge.power(holding, card, power)
            if after > worth:
                worth, taken = after, power
    if taken is not None and taken in SHARED:
        used.append(taken)
    return worth


def after_move(judge: Judge, board: Board, action: Action, *, anew: bool = False) -> float:
    """The outcome after a MOVE_TOKEN or MOVE_VISIT action."""
    assert action.place
    if action.token:
        return outcome(judge, board.with_token(action.token, action.place))
    return outcome(judge, board.with_visit(action.target, action.other, action.place, anew=anew))


def _targeted(judge: Judge, holding: Holding) -> float:
    loss = judge.screamed_at(holding) if Card.SCREAM in judge.effects else 0.0
    if Card.TOXIN in judge.effects and judge.view.of(holding.seat).survival_size:
        loss -= judge.survival_card
    return loss
