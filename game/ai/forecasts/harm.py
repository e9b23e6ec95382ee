"""What the Creature can expect a token to cost the Hunted, before the cards turn up."""

from collections.abc import Callable

from game.ai.forecasts.payoffs import Forecast, Prospect
from game.ai.memory import shown_in_hand
from game.ai.values.judge import Judge
from game.cards import Played
from game.cards.modifiers import in_force
from game.places import PLACES, Place, Token


class Harm:
    """The expected loss on each place. If `informed`, cards shown in a hand count as not laid."""

    def __init__(self, judge: Judge, forecast: Forecast, *, informed: bool = True) -> None:
        self.judge = judge
        self.forecast = forecast
        self.shared = forecast.payoffs.shared
        self.visitors: dict[Place, list[tuple[float, Prospect]]] = {place: [] for place in PLACES}
        """Who may end up on each place, with what chance."""
        shower, shown = shown_in_hand(judge.view) if informed else (None, ())
        for explorer, mix in zip(forecast.payoffs.explorers, forecast.hunted, strict=True):
            chances = [
                (chance + 1e-3, prospect)
                for chance, prospect in zip(mix, explorer.prospects, strict=True)
                if explorer.seat != shower or prospect.place not in shown
            ]
            # After the River, a token finds somebody only if another covers their second card.
            scale = explorer.visits * (0.2 if explorer.has_river else 1.0)
            total = sum(chance for chance, _ in chances)
            for chance, prospect in chances:
                self.visitors[prospect.place].append((min(1.0, scale * chance / total), prospect))

    def presence(self, place: Place) -> float:
        """The chance that anybody is there."""
        empty = 1.0
        for chance, _ in self.visitors[place]:
            empty *= 1 - chance
        return (1 - empty) * self.forecast.spread[place - 1]

    def total(self, place: Place, loss: Callable[[Prospect], float]) -> float:
        return sum(chance * loss(prospect) for chance, prospect in self.visitors[place])

    def denying(self, place: Place) -> float:
        """The harm of making the place ineffective."""
        return self.total(place, lambda p: p.free - p.idle) + self.shared[place - 1] * self.presence(place)

    def catching(self, place: Place, played: tuple[Played, ...]) -> float:
        """The harm of catching whoever is on the place, with these cards in effect."""

        def loss(p: Prospect) -> float:
            extra = in_force(played, p.inventory.seat)
            caught = self.judge.caught(p.inventory, place, extra) if extra.catch_will else p.caught
            return p.idle - caught + extra.catch_assimilation

        return self.denying(place) + self.total(place, loss) + self.presence(place)

    def of(self, token: Token, place: Place, played: tuple[Played, ...]) -> float:
        """The harm of one token on one place, with these cards in effect."""
        judge, modifiers = self.judge, in_force(played)
        if token is Token.CREATURE:
            return self.catching(place, played)
        if token is Token.ARTEMIA:
            will = -modifiers.artemia_will
            loss = self.total(place, lambda p: p.idle - judge.worth(p.inventory, will=will, lose=1))
            return self.denying(place) + loss
        harm = self.total(place, lambda p: judge.under_target(p.inventory, played))
        if modifiers.target_catches:
            # Assimilation moves once for all catches, and the Creature token may well make one too.
            elsewhere = max(map(self.presence, PLACES))
            return harm + self.catching(place, played) - self.presence(place) * elsewhere
        return harm + self.denying(place) * modifiers.target_disables
