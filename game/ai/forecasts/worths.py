"""What the things that a round can bring are worth to the Hunted, in steps of Assimilation.

The solver needs some two hundred outcomes for a round, and as many again for each earlier round that it reads
habits from. That is too many to play out, so this module sketches what each power brings. The numbers all
come from the model.
"""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from game.ai.mixing import weighted_sum
from game.ai.model.network import Model, board_terms, dot, hunted_row
from game.ai.model.situation import FIRST_HAND, Inventory, Situation
from game.cards.decks import HUNT_CARDS
from game.options import HUNT_HAND, MAX_WILL
from game.places import PLACES, RESERVE_PLACES, Place

SHARED = (Place.BEACH, Place.WRECK)
"""The places whose power works once a round for the whole table."""
HELD_UP = HUNT_HAND / len(HUNT_CARDS)
"""The chance that the Creature holds the one card that stops Rescue's last move."""
BETTER_OF_TWO = 1.3
"""What the Shelter's pick is worth, in Survival cards drawn blind."""


class Worths:
    """For one round. Each worth is a change in the chance of winning from the next round on, over `unit`."""

    def __init__(self, model: Model, situation: Situation) -> None:
        self.model, self.situation, self.rules = model, situation, situation.options.edition.rules
        self.rested = tuple(replace(one, lays_two=None) for one in situation.hunted)
        free, caught, fallen = (self._chance(steps) for steps in range(3))
        self.unit = max(free - caught, (free - fallen) / 2, 1e-4)
        """One step of Assimilation as a chance of winning. It is the mean of two if the second is greater."""
        self.catch = max(0.05, (free - caught) / self.unit)
        self.collapse = max(0.0, (caught - fallen) / self.unit)
        """The worth of a second step in the round."""
        self.shared = {
            Place.WRECK: self._gain(free + caught, rescue_steps=1, marker=situation.marker),
            Place.BEACH: self._gain(free + caught, int(situation.marker), marker=not situation.marker),
        }
        slopes, rates = [], []
        for steps in range(min(2, situation.assimilation_left)):
            after = self._next(steps, situation.marker)
            chance = model.chance(after)
            goes_on = HELD_UP if situation.rescue_left == 1 else 1.0
            slopes.append(goes_on * chance * (1 - chance) / 2 / self.unit)
            rates.append(board_terms(model, replace(after, hunted=()))[0])
        self._rates = weighted_sum(slopes, rates)

    def _next(self, steps: int, marker: bool, rescue_steps: int = 0) -> Situation:
        now = self.situation
        rescue = max(1, now.rescue_left - rescue_steps - 1)
        return Situation(now.options, rescue, now.assimilation_left - steps, marker, self.rested)

    def _chance(self, steps: int, marker: bool | None = None, rescue_steps: int = 0) -> float:
        """The chance of the Hunted if this round moves the tracks so far, besides Rescue's own move."""
        rescue = self.situation.rescue_left - rescue_steps
        if not rescue or steps >= self.situation.assimilation_left:
            return float(not rescue)
        marker = self.situation.marker if marker is None else marker
        chance = self.model.chance(self._next(steps, marker, rescue_steps))
        return 1 - HELD_UP * (1 - chance) if rescue == 1 else chance

    def _gain(self, before: float, rescue_steps: int, marker: bool) -> float:
        """The mean of what it gains in a round with a catch, and in one without."""
        after = sum(self._chance(steps, marker, rescue_steps) for steps in range(2))
        return max(0.0, (after - before) / 2 / self.unit)

    def of(self, one: Inventory, *, will: int = 0, back: Iterable[Place] = (), lose: int = 0) -> float:
        """The worth of ending the round with this inventory, after a change of Will or of cards."""
        will, hand, fall = min(MAX_WILL, one.will + will), one.hand.union(back), 0.0
        owned = one.owned | hand
        if lose:
            hand = frozenset(self.best(hand, max(0, len(hand) - lose)))
        if will <= 0:
            hand = owned = FIRST_HAND if self.rules.collapse_loses_places else owned
            will, fall = MAX_WILL - self.situation.options.expert, self.collapse
        after = Inventory(will, hand, owned, one.lays_two, one.card_count, ())
        return dot(self._rates, hunted_row(self.model, after)) - fall

    @cached_property
    def _ranking(self) -> list[Place]:
        """The places, from the one that is best to have in hand."""
        owned = frozenset(PLACES)
        return sorted(
            PLACES, key=lambda place: round(self.of(Inventory(hand=owned - {place}, owned=owned)), 9)
        )

    def best(self, places: frozenset[Place], count: int) -> list[Place]:
        return [place for place in self._ranking if place in places][:count]

    @cached_property
    def _healing(self) -> float:
        return max(self.of(one, will=1) - self.of(one) for one in self.rested)

    @cached_property
    def _reserve(self) -> list[Place]:
        """The places left in the reserve, from the one that is best to gain."""
        copies = self.rules.reserve_copies[len(self.rested) - 1]
        left = [place for place in RESERVE_PLACES if sum(place in one.owned for one in self.rested) < copies]
        return sorted(left, key=lambda place: -round(self.of(Inventory(), back=(place,)), 9))

    def drawing(self, one: Inventory, count: int = 1) -> float:
        """What one Survival card more, or fewer, adds."""
        return self.of(replace(one, card_count=max(0, one.card_count + count))) - self.of(one)

    def taking_back(self, one: Inventory, card: Place, count: int, *also: Place) -> float:
        """The worth after taking back discards, at a visit made with `card`."""
        return self.of(one, back=(*self.best(one.owned - one.hand - {card}, count), *also))

    def using(self, one: Inventory, card: Place, power: Place) -> float:
        """The worth after the best use of a power at a visit made with `card`. Nothing is copied."""
        match power:
            case Place.LAIR if self.rules.lair_takes_back_pile:
                return self.taking_back(one, card, len(PLACES))
            case Place.JUNGLE | Place.SWAMP:
                return self.taking_back(one, card, 1 if power is Place.JUNGLE else 2, card)
            case Place.ROVER:
                return self.of(one, back=[place for place in self._reserve if place not in one.owned][:1])
            case Place.ARTEFACT if self.rules.artefact_moves:
                # Its user can always step to the Source next door, and may find a better use.
                return self.using(one, card, Place.SOURCE) + self.of(one, lose=1) - self.of(one)
            case Place.RIVER | Place.ARTEFACT:
                return self.of(replace(one, lays_two=power))
            case Place.SHELTER:
                return self.of(one) + BETTER_OF_TWO * self._draw(one)
            case Place.SOURCE:
                return self.of(one) + max(self._draw(one), self._healing)
        return self.of(one) + self.shared.get(power, 0.0)

    def _draw(self, one: Inventory) -> float:
        barred = any(card.rules.lasting.no_survival_cards for card in self.situation.in_force)
        return 0.0 if barred else self.drawing(one)
