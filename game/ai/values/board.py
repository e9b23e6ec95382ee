"""How a Reckoning will come out once the tokens are known, and how a card would change that."""

from msgspec import Struct
from msgspec.structs import replace

from game import hazards
from game.actions import Action
from game.ai.values.judge import SHARED, Inventory, Judge
from game.ai.values.race import race
from game.cards import Card
from game.cards.modifiers import in_force
from game.effects import remove_marker
from game.hazards import Position
from game.places import ADJACENT, Place, Places, Token, Visit


class Board(Struct, frozen=True):
    visits: tuple[Visit, ...]
    """The visits that the tokens can still strike."""
    position: Position

    def with_token(self, token: Token, place: Place) -> "Board":
        return Board(self.visits, self.position.with_token(token, place))

    def with_card(self, card: Card, seat: int, place: Place | None = None) -> "Board":
        """The board with the card's lasting effects, and with `place` named for it."""
        return Board(self.visits, self.position.with_card(card, seat, place=place))

    def with_visit(self, seat: int | None, card: Place | None, place: Place, *, anew: bool) -> "Board":
        """The board after a visit is moved. `anew` lets it resolve again (ruling 16)."""
        visits = tuple(
            replace(visit, place=place, resolved=visit.resolved and not anew)
            if (visit.seat, visit.card) == (seat, card)
            else visit
            for visit in self.visits
        )
        return replace(self, visits=visits)

    def with_resolved(self, seat: int, card: Place) -> "Board":
        visits = (replace(v, resolved=True) if (v.seat, v.card) == (seat, card) else v for v in self.visits)
        return Board(tuple(visits), self.position)

    def moves(self) -> list[tuple[Visit, Place]]:
        return [(visit, place) for visit in self.visits for place in ADJACENT[visit.place]]


def board_of(judge: Judge) -> Board:
    view = judge.view
    visits = (v for hunted in view.hunted if not hunted.finished for v in hunted.visits if not v.caught)
    return Board(tuple(visits), Position(view.tokens, view.played))


def ending(judge: Judge, board: Board, *, using: Place | None = None, healed: int | None = None) -> float:
    """The worth of winning or losing the game on this board, for a judge that looks that far."""
    if not judge.sees_the_end:
        return 0.0
    view = judge.view
    may_play = not judge.modifiers.no_survival_cards and all(
        p.seat != view.seat for p in board.position.played
    )
    amplifying = may_play and any(card.rules.play is remove_marker for card in view.cards)
    return race(view, board.position, board.visits, using=using, healed=healed, amplifying=amplifying)


def frees_somebody(before: Board, after: Board) -> bool:
    """Whether some visit that was under a token is now under none."""
    return any(
        threats(before.position, old.seat, old.place) and not threats(after.position, new.seat, new.place)
        for old, new in zip(before.visits, after.visits, strict=True)
    )


def threats(position: hazards.AnyPosition, seat: int, place: Place) -> set[Token]:
    """The tokens that would act on this Hunted there, with any token that catches as the Creature's."""
    tests = (hazards.is_caught, hazards.is_struck, hazards.is_targeted)
    return {token for token, test in zip(Token, tests, strict=True) if test(position, seat, place)}


def outcome(judge: Judge, board: Board, inventory: Inventory | None = None) -> float:
    """What the board's visits gain or lose the Hunted. `inventory` stands in for its seat's usual one."""
    view, position = judge.view, board.position
    ineffective = hazards.ineffective(position)
    counted = any(visit.caught for hunted in view.hunted for visit in hunted.visits)
    used = list(view.used)
    total = ending(judge, board)
    for visit in board.visits:
        seat, place = visit.seat, visit.place
        own = inventory if inventory and inventory.seat == seat else judge.inventories[seat]
        modifiers = in_force(position.played, seat)
        caught, struck = hazards.is_caught(position, seat, place), hazards.is_struck(position, seat, place)
        if hazards.is_targeted(position, seat, place):
            total -= judge.under_target(own, position.played)
        if caught:
            total -= (not counted) + modifiers.catch_assimilation
            counted = True
        if caught or struck:
            will = caught * hazards.catch_cost(place, modifiers) + struck * modifiers.artemia_will
            total += judge.worth(own, will=-will, lose=struck) - judge.worth(own)
        elif not visit.resolved and place not in ineffective:
            copies = hazards.creature_places(position) if place is Place.LAIR else ()
            total += best_use(judge, own, visit.card, (place, *copies), used) - judge.worth(own)
    return total


def best_use(judge: Judge, inventory: Inventory, card: Place, powers: Places, used: list[Place]) -> float:
    """The worth after the best of these powers, or of taking back. Adds to `used` what it uses up."""
    worth, taken = max(judge.worth(inventory), judge.taking_back(inventory, 1)), None
    for power in powers:
        if power not in used and (power is powers[0] or judge.can_copy(power)):
            after = judge.power(inventory, card, power)
            if after > worth:
                worth, taken = after, power
    if taken is not None and taken in SHARED:
        used.append(taken)
    return worth


def after_move(board: Board, action: Action, *, anew: bool = False) -> Board:
    """The board after a MOVE_TOKEN or MOVE_VISIT action."""
    assert action.place
    if action.token:
        return board.with_token(action.token, action.place)
    return board.with_visit(action.target, action.other, action.place, anew=anew)
