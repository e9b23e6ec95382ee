"""What the Creature can expect a token to cost the Hunted, before the cards turn up."""

from collections.abc import Callable, Collection

from game.ai.forecasts.payoffs import Forecast, Prospect
from game.ai.memory import shown_in_hand
from game.ai.values.judge import Judge
from game.cards import Card
from game.places import PLACES, Place, Token


class Harm:
    """The expected loss on each place. If `informed`, cards shown in a hand count as not laid."""

    def __init__(self, judge: Judge, forecast: Forecast, *, informed: bool = True) -> None:
        self.judge = judge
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
        return 1 - empty

    def total(self, place: Place, loss: Callable[[Prospect], float]) -> float:
        return sum(chance * loss(prospect) for chance, prospect in self.visitors[place])

    def denying(self, place: Place) -> float:
        """The harm of making the place ineffective."""
        return self.total(place, lambda p: p.free - p.idle) + self.shared[place - 1] * self.presence(place)

    def catching(self, place: Place, effects: Collection[Card], named: Collection[int | None] = ()) -> float:
        judge, fierce = self.judge, Card.FIERCENESS in effects

        def loss(p: Prospect) -> float:
            return (
                p.idle
                - (judge.caught(p.holding, place, 1) if fierce else p.caught)
                + (p.holding.seat in named)
            )

        return self.denying(place) + self.total(place, loss) + self.presence(place)

    def of(self, token: Token, place: Place, effects: Collection[Card]) -> float:
        """The harm of one token on one place, with these cards in effect."""
        judge = self.judge
        named = [played.target for played in judge.view.played if played.effect is Card.ANTICIPATION]
        if token is Token.CREATURE:
            return self.catching(place, effects, named if Card.ANTICIPATION in effects else ())
        if token is Token.ARTEMIA:
            if Card.MUTATION in effects:
                loss = self.total(place, lambda p: p.idle - judge.worth(p.holding, will=-1, lose=1))
            else:
                loss = self.total(place, lambda p: p.idle - p.struck)
            return self.denying(place) + loss
        harm = 0.0
        if Card.CLONE in effects:
            # Two catches move Assimilation once.
            harm += self.catching(place, effects, named) - self.presence(place) * max(
                map(self.presence, PLACES)
            )
        elif Card.MIRAGE in effects or Card.TOXIN in effects:
            harm += self.denying(place)
        if Card.SCREAM in effects:
            harm -= self.total(place, lambda p: judge.screamed_at(p.holding))
        if Card.TOXIN in effects:
            holders = [hunted.seat for hunted in judge.view.hunted if hunted.survival_size]
            harm += self.total(place, lambda p: judge.survival_card * (p.holding.seat in holders))
        return harm
