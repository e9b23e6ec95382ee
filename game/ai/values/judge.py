"""Puts a number on outcomes, from the side of the Hunted. The Creature wants the same number low."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt

from msgspec import Struct

from game.ai.memory import FIRST_HAND, Hand, Memory, recall
from game.ai.values.weights import Plan, Values, plan
from game.cards import Played
from game.cards.modifiers import NO_MODIFIERS, Modifiers, in_force
from game.claims import Claim
from game.hazards import catch_cost
from game.options import MAX_WILL
from game.places import RESERVE_PLACES, Place
from game.prompts import Ask
from game.views import HuntedView, View

SHARED = (Place.BEACH, Place.WRECK)
"""The places whose power works once a round for the whole table."""


class Inventory(Struct, frozen=True):
    """What one Hunted has. A card that is owned but neither in hand nor in the pile is on the table."""

    seat: int
    will: int
    hand: Hand
    pile: Hand
    owned: Hand

    def without(self, *places: Place) -> "Inventory":
        return Inventory(self.seat, self.will, self.hand.difference(places), self.pile, self.owned)


class Judge:
    """One view of the game, weighed with one set of values."""

    def __init__(
        self, view: View, values: Values, claims: Sequence[Claim] = (), *, sees_the_end: bool = False
    ) -> None:
        self.view = view
        self.claims = claims
        self.sees_the_end = sees_the_end
        """Whether a board's outcome includes who would win the game in this round."""
        self.values = values
        self.rules = view.options.edition.rules
        self.modifiers = in_force(view.played)
        rescue, assimilation = view.rescue_left, view.assimilation_left
        usual = view.options.assimilation_start / view.options.rescue_start
        self.step = sqrt(usual * assimilation / rescue) if rescue > 1 else 3.0
        """The worth of moving Rescue. A step counts for more on the track that is nearer its end."""
        self.horizon = min(1.0, max(0.1, (rescue - 1) / 4), (assimilation + 1) / 4)
        """How much of the future is left to count: Will and cards are no use once the game is over."""
        self.marker = self.horizon * self.step * min(0.75, max(0.25, values.marker / usual))
        self.survival_card = self.horizon * values.survival_card

    @cached_property
    def inventories(self) -> dict[int, Inventory]:
        """By seat. Face-down cards count as in hand."""
        return {hunted.seat: self._inventory(hunted) for hunted in self.view.hunted}

    @cached_property
    def own(self) -> Inventory:
        """The viewer's inventory, with only the cards that are really in hand."""
        inventory = self._inventory(self.view.of(self.view.seat or 0))
        return Inventory(
            inventory.seat, inventory.will, frozenset(self.view.hand), inventory.pile, inventory.owned
        )

    @cached_property
    def memory(self) -> Memory:
        return recall(self.view)

    def _inventory(self, hunted: HuntedView) -> Inventory:
        owned = frozenset(hunted.owned)
        if hunted.discards is None:
            # While the pile is hidden, assume that the cards taken back were the best ones.
            pile = owned & self.memory.piles[hunted.seat]
            pile = pile.difference(self.values.best_places(pile, max(0, len(pile) - hunted.pile_size)))
        else:
            pile = frozenset(hunted.discards)
        on_table = [visit.card for visit in hunted.visits if not visit.returned]
        return Inventory(hunted.seat, hunted.will, owned.difference(pile, on_table), pile, owned)

    def plan(self, will: int, hand: Hand, owned: Hand) -> Plan:
        return plan(self.values, will, hand, owned, self.rules.collapse_loses_places)

    def worth(
        self, inventory: Inventory, *, will: int = 0, back: tuple[Place, ...] = (), lose: int = 0
    ) -> float:
        """The worth of ending the round with this inventory, after a change of Will or of cards."""
        will = min(MAX_WILL, inventory.will + will)
        if will <= 0:
            fresh = FIRST_HAND if self.rules.collapse_loses_places else inventory.owned
            return self.horizon * self.plan(MAX_WILL - self.view.options.expert, fresh, fresh).worth - 1
        hand, owned = inventory.hand, inventory.owned
        if back:
            hand, owned = hand.union(back), owned.union(back)
        if lose:
            hand = frozenset(self.values.best_places(hand, max(0, len(hand) - lose)))
        return self.horizon * plan(self.values, will, hand, owned, self.rules.collapse_loses_places).worth

    def taking_back(self, inventory: Inventory, count: int, *also: Place) -> float:
        return self.worth(inventory, back=(*self.values.best_places(inventory.pile, count), *also))

    def shared_gain(self, power: Place) -> float:
        if power is Place.WRECK:
            return self.step
        return self.step - self.marker if self.view.marker else self.marker

    def healing(self, inventory: Inventory) -> float:
        return self.worth(inventory, will=1) - self.worth(inventory) if inventory.will else 0.0

    @cached_property
    def _best_healing(self) -> float:
        return max(self.healing(inventory) for inventory in self.inventories.values())

    @cached_property
    def _reserve(self) -> list[Place]:
        """The places left in the reserve, best first."""
        held, owned = self.values.held, self.values.owned
        left = [place for place in RESERVE_PLACES if place in self.view.reserve]
        return sorted(left, key=lambda place: -held[place - 1] - owned[place - 1])

    def power(self, inventory: Inventory, card: Place, power: Place) -> float:
        """The worth after the best use of a power at a visit made with `card`. Nothing is copied."""
        hampered = self.modifiers.one_card_back
        draw = 0.0 if self.modifiers.no_survival_cards else self.survival_card
        match power:
            case Place.LAIR if self.rules.lair_takes_back_pile:
                return self.taking_back(inventory, 1 if hampered else len(inventory.pile))
            case Place.JUNGLE | Place.SWAMP:
                return self.taking_back(inventory, 0 if hampered else 1 if power is Place.JUNGLE else 2, card)
            case Place.ROVER:
                return self.worth(
                    inventory, back=tuple(p for p in self._reserve if p not in inventory.owned)[:1]
                )
            case Place.ARTEFACT if self.rules.artefact_moves:
                # Its user can always step to the Source next door, and may find a better use.
                return self.worth(inventory, lose=1) + max(draw, self._best_healing) * bool(inventory.hand)
            case Place.RIVER | Place.ARTEFACT:
                gain = self.values.river if power is Place.RIVER else self.values.two_visits
                if len(inventory.hand) < 2:
                    gain = min(gain, 0.0) if self.rules.second_card_optional else -0.1
                return self.worth(inventory) + self.horizon * gain
            case Place.BEACH | Place.WRECK:
                return self.worth(inventory) + self.shared_gain(power)
            case Place.SHELTER:
                return self.worth(inventory) + 1.3 * draw
            case Place.SOURCE:
                return self.worth(inventory) + max(draw, self._best_healing)
        return self.worth(inventory)

    def can_copy(self, power: Place) -> bool:
        return power is not Place.ARTEFACT or self.rules.artefact_moves

    def caught(self, inventory: Inventory, place: Place, modifiers: Modifiers = NO_MODIFIERS) -> float:
        """The worth after a catch, leaving aside the step of Assimilation that all catches share."""
        return self.worth(inventory, will=-catch_cost(place, modifiers))

    def under_target(self, inventory: Inventory, played: tuple[Played, ...]) -> float:
        """What this Hunted loses by the questions that these cards ask of anyone under the Target."""
        questions = {kind for one in played for kind in one.effect.rules.questions}
        loss = 0.0
        if Ask.SCREAM in questions:
            worth = self.worth(inventory, will=-1)
            if len(inventory.hand) >= 2:
                worth = max(worth, self.worth(inventory, lose=2))
            loss += self.worth(inventory) - worth
        if Ask.TOXIN in questions and self.view.of(inventory.seat).survival_size:
            loss += self.survival_card
        return loss
