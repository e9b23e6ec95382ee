"""What sets one computer player apart from another."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from game.actions import Action
from game.ai.forecasts.payoffs import Forecast
from game.ai.judge import Judge
from game.ai.lookahead.search import Line
from game.ai.mixing import draw
from game.ai.model.network import Model, trained


def best_line(lines: Sequence[Line], rng: Random) -> Line:
    return lines[0]


class Style(Struct, frozen=True, kw_only=True):
    forecast: Callable[[Judge], Forecast]
    """How it works out where everyone will go."""
    model: Callable[[], Model] = trained
    counts_on_cards: bool = False
    """It lets the cards that it still holds change where it goes."""
    aims_cards: bool = False
    """It also judges a Hunt card by where it expects the Hunted to be."""
    overlooks: float = 0.0
    """The chance that it does not think of its cards, or of Resisting."""
    follow: Callable[[Sequence[Line], Random], Line] = best_line
    """Which of the lines it takes. They come with the best first."""
    pick: Callable[[Sequence[Action], Sequence[float], Random], Action] = draw
    """How it takes a place from its mix."""
