"""What the Creature can expect a token to cost the Hunted, before the cards turn up."""

from collections.abc import Callable, Container
from math import prod

from game.ai.forecasts.payoffs import Forecast, Prospect
from game.cards import Played
from game.cards.modifiers import in_force
from game.hazards import catch_cost
from game.places import PLACES, Place, Token
from game.prompts import Ask

RIVER_FOUND = 0.2
"""How often a token finds somebody after the River, which takes another token on their second card."""


class Harm:
    """The expected loss on each place with these cards played. `possible` says where a seat can still be."""

    def __init__(
        self,
        forecast: Forecast,
        played: tuple[Played, ...] = (),
        possible: Callable[[int], Container[Place]] = lambda seat: PLACES,
    ) -> None:
        self.forecast, self.played, self.worths = forecast, played, forecast.payoffs.worths
        self.visitors: dict[Place, list[tuple[float, int, Prospect]]] = {place: [] for place in PLACES}
        """Who may end up on each place: the chance, the seat, and what they have there."""
        has_two = forecast.payoffs.second_token == 1 or any(one.effect.token for one in played)
        for explorer, mix in zip(forecast.payoffs.explorers, forecast.hunted, strict=True):
            places = possible(explorer.seat)
            chances = [
                (x + 1e-3, p) for x, p in zip(mix, explorer.prospects, strict=True) if p.place in places
            ]
            scale = explorer.visits * (RIVER_FOUND * has_two if explorer.has_river else 1.0)
            total = sum(chance for chance, _ in chances)
            for chance, prospect in chances:
                self.visitors[prospect.place].append(
                    (min(1.0, scale * chance / total), explorer.seat, prospect)
                )

    def presence(self, *places: Place) -> float:
        """The chance that anybody is on one of these places."""
        by_seat: dict[int, float] = {}
        for place in places:
            for chance, seat, _ in self.visitors[place]:
                by_seat[seat] = min(1.0, by_seat.get(seat, 0.0) + chance)
        spread = sum(self.forecast.spread[place - 1] for place in places) / len(places)
        return (1 - prod(1 - chance for chance in by_seat.values())) * spread

    def will_of_a_catch(self, place: Place) -> float:
        """What the Will that a catch on this place takes is worth, on average over the Hunted."""
        team, cost = self.worths.rested, catch_cost(place)
        return sum(self.worths.of(one) - self.worths.of(one, will=-cost) for one in team) / len(team)

    def of(self, token: Token, place: Place) -> float:
        """The harm of one token on one place."""
        modifiers = in_force(self.played)
        if token is Token.CREATURE:
            return self._catching(place)
        if token is Token.ARTEMIA:
            will = -modifiers.artemia_will
            struck = self._total(place, lambda _, p: p.idle - self.worths.of(p.inventory, will=will, lose=1))
            return self.denying(place) + struck
        harm = self._total(place, lambda _, prospect: self.under_target(prospect))
        if modifiers.target_catches:
            # Assimilation moves once for all catches, and the Creature token may well make one too.
            twice = self.presence(place) * max(map(self.presence, PLACES))
            return harm + self._catching(place) - self.worths.catch * twice
        return harm + self.denying(place) * modifiers.target_disables

    def under_target(self, prospect: Prospect) -> float:
        """What a Hunted loses by the questions that the cards ask of anyone under the Target."""
        questions = {kind for one in self.played for kind in one.effect.rules.questions}
        one, loss = prospect.inventory, 0.0
        if Ask.SCREAM in questions:
            discarding = [self.worths.of(one, lose=2)] if len(one.hand) >= 2 else []
            loss += prospect.idle - max([self.worths.of(one, will=-1), *discarding])
        return loss - self.worths.drawing(one, -1) if Ask.TOXIN in questions else loss

    def _total(self, place: Place, loss: Callable[[int, Prospect], float]) -> float:
        return sum(chance * loss(seat, prospect) for chance, seat, prospect in self.visitors[place])

    def denying(self, place: Place) -> float:
        """The harm of making the place ineffective."""
        shared = self.forecast.payoffs.shared[place - 1] * self.presence(place)
        return shared + self._total(place, lambda _, p: p.free - p.idle)

    def _catching(self, place: Place) -> float:
        def loss(seat: int, p: Prospect) -> float:
            extra = in_force(self.played, seat)
            caught = self.worths.of(p.inventory, will=-catch_cost(place, extra))
            return p.idle - caught + extra.catch_assimilation * self.worths.collapse

        return self.denying(place) + self._total(place, loss) + self.worths.catch * self.presence(place)
